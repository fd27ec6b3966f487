//! Choosing, ordering and timing the cells of a sheet.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::{Cell, Error};

/// The cells between two opposite corners, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    min: Cell,
    max: Cell,
}

impl Area {
    /// The area between two corners, given in any order.
    pub fn new(a: Cell, b: Cell) -> Self {
        Self {
            min: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            max: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The top left cell.
    pub fn min(self) -> Cell {
        self.min
    }

    /// The bottom right cell.
    pub fn max(self) -> Cell {
        self.max
    }

    /// Whether a cell lies in both.
    pub fn overlaps(self, other: Self) -> bool {
        let (a, b) = (self, other);
        a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self::new(cell, cell)
    }
}

/// One of the eight orders in which a sheet can be skimmed. The default is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Direction {
    /// Whether cells are grouped in columns rather than rows.
    pub columns: bool,
    /// Whether the last group comes first.
    pub groups_backward: bool,
    /// Whether the last cell of each group comes first.
    pub cells_backward: bool,
}

impl Direction {
    /// The words allowed in each of the three places. The first letter alone will do.
    pub const WORDS: [[&str; 2]; 3] =
        [["row", "col"], ["forward", "backward"], ["forward", "backward"]];

    /// All eight, reading order first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self::from_flags([4, 2, 1].map(|bit| bits & bit != 0)))
    }

    /// Reads three of [`Self::WORDS`]. The error is the index of the first word that is wrong.
    pub fn from_words(words: [&str; 3]) -> Result<Self, usize> {
        let flag = |place: usize| {
            let matches = |word: &&str| [*word, &word[..1]].contains(&words[place]);
            Self::WORDS[place].iter().position(matches).map(|choice| choice == 1).ok_or(place)
        };
        Ok(Self::from_flags([flag(0)?, flag(1)?, flag(2)?]))
    }

    /// The three words that spell this direction.
    pub fn words(self) -> [&'static str; 3] {
        let flags = [self.columns, self.groups_backward, self.cells_backward];
        std::array::from_fn(|place| Self::WORDS[place][usize::from(flags[place])])
    }

    fn from_flags([columns, groups_backward, cells_backward]: [bool; 3]) -> Self {
        Self { columns, groups_backward, cells_backward }
    }

    /// Where an area lies in play order: its groups, and its steps within a group.
    fn extent(self, area: Area) -> (Range<i64>, Range<i64>) {
        let along = |min: i32, max: i32, backward: bool| match backward {
            false => i64::from(min)..i64::from(max) + 1,
            true => -i64::from(max)..1 - i64::from(min),
        };
        let (min, max) = (self.transpose(area.min), self.transpose(area.max));
        (along(min.y, max.y, self.groups_backward), along(min.x, max.x, self.cells_backward))
    }

    /// The inverse of [`Self::extent`], for one cell.
    fn cell(self, group: i64, step: i64) -> Cell {
        let undo = |at: i64, backward: bool| (if backward { -at } else { at }) as i32;
        self.transpose(Cell::new(
            undo(step, self.cells_backward),
            undo(group, self.groups_backward),
        ))
    }

    fn transpose(self, cell: Cell) -> Cell {
        if self.columns { Cell::new(cell.y, cell.x) } else { cell }
    }
}

/// How long each frame of a skim is held, as a multiple of the normal time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timing {
    /// Holds by frame number, **counted from 1**. A frame that is not listed has a hold of 1.
    pub holds: BTreeMap<u64, f64>,
    /// Whether the holds repeat after the highest frame number listed.
    pub periodic: bool,
}

impl Timing {
    /// Holds for the first frames, in order.
    pub fn dense(holds: impl IntoIterator<Item = f64>, periodic: bool) -> Self {
        Self { holds: (1..).zip(holds).collect(), periodic }
    }

    /// The holds of the first `frames` frames.
    pub fn expand(&self, frames: usize) -> Vec<f64> {
        let period = match self.holds.last_key_value() {
            Some((&last, _)) if self.periodic => last.max(1).min(frames as u64) as usize,
            _ => frames,
        };
        let mut holds = Vec::with_capacity(frames);
        holds.resize(period, 1.0);
        for (&number, &hold) in self.holds.range(1..period as u64 + 1) {
            holds[number as usize - 1] = hold;
        }
        while holds.len() < frames {
            holds.extend_from_within(..holds.len().min(frames - holds.len()));
        }
        holds
    }
}

/// A set of cells, an order and a timing, which together give frames.
///
/// ```
/// use kineo::{Area, Cell, Skim};
///
/// let skim = Skim {
///     include: vec![Area::new(Cell::new(0, 0), Cell::new(1, 1))],
///     exclude: vec![Cell::new(1, 0).into()],
///     ..Skim::default()
/// };
/// assert_eq!(skim.cells(100)?, [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 1)]);
/// # Ok::<(), kineo::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skim {
    /// The cells to play. Their order does not matter, and a cell plays once however often listed.
    pub include: Vec<Area>,
    /// The cells to leave out.
    pub exclude: Vec<Area>,
    /// The order of play.
    pub direction: Direction,
    /// How long each frame is held.
    pub timing: Timing,
}

impl Skim {
    /// Each cell with its hold, in play order. Fails as [`Self::cells`] does.
    pub fn frames(&self, limit: usize) -> Result<impl Iterator<Item = (Cell, f64)> + use<>, Error> {
        let cells = self.cells(limit)?;
        let holds = self.timing.expand(cells.len());
        Ok(cells.into_iter().zip(holds))
    }

    /// The cells in play order, or an error if there are more than `limit`.
    ///
    /// The cost follows the number of areas and of cells returned, not the size of the areas.
    pub fn cells(&self, limit: usize) -> Result<Vec<Cell>, Error> {
        let mut edges = self.edges();
        edges.sort_unstable_by_key(|edge| edge.group);

        // Between two edges every group is alike, so its runs are worked out once.
        let (mut cells, mut cover) = (Vec::new(), Cover::default());
        for pair in edges.windows(2) {
            cover.apply(&pair[0]);
            let groups = pair[0].group..pair[1].group;
            let runs = if groups.is_empty() { Vec::new() } else { cover.runs() };
            if runs.is_empty() {
                continue;
            }
            let length = |range: &Range<i64>| range.end.abs_diff(range.start);
            let added = length(&groups).saturating_mul(runs.iter().map(length).sum());
            if added > (limit - cells.len()) as u64 {
                return Err(Error::TooManyCells { limit });
            }
            cells.reserve(added as usize);
            for group in groups {
                for run in &runs {
                    cells.extend(run.clone().map(|step| self.direction.cell(group, step)));
                }
            }
        }
        Ok(cells)
    }

    fn edges(&self) -> Vec<Edge> {
        let included = self.include.iter().map(|&area| (area, [1, 0]));
        let excluded = self.exclude.iter().map(|&area| (area, [0, 1]));
        let edges = included.chain(excluded).flat_map(|(area, change)| {
            let (groups, steps) = self.direction.extent(area);
            let opening = Edge { group: groups.start, steps: steps.clone(), change };
            [opening, Edge { group: groups.end, steps, change: change.map(|count| -count) }]
        });
        edges.collect()
    }
}

/// The group at which an area starts or stops covering some steps.
struct Edge {
    group: i64,
    steps: Range<i64>,
    /// The change in how many areas include, and how many exclude, those steps.
    change: [i64; 2],
}

/// The steps of one group at which the number of including or excluding areas changes.
#[derive(Default)]
struct Cover(BTreeMap<i64, [i64; 2]>);

impl Cover {
    fn apply(&mut self, edge: &Edge) {
        for (step, sign) in [(edge.steps.start, 1), (edge.steps.end, -1)] {
            let [include, exclude] = self.0.remove(&step).unwrap_or_default();
            let change = [include + sign * edge.change[0], exclude + sign * edge.change[1]];
            if change != [0, 0] {
                self.0.insert(step, change);
            }
        }
    }

    fn runs(&self) -> Vec<Range<i64>> {
        let (mut runs, mut from, mut including, mut excluding) = (Vec::new(), 0, 0, 0);
        for (&step, [include, exclude]) in &self.0 {
            if including > 0 && excluding == 0 {
                runs.push(from..step);
            }
            (from, including, excluding) = (step, including + include, excluding + exclude);
        }
        runs
    }
}
