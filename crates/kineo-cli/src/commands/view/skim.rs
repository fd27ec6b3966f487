//! Turning the cells that were picked on the sheet into a skim, and into text that says the same.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kineo::{
    Area, Cell, Direction, Frame, Grid, Layer, Picture, Rect, Repeat, Skim, Sprite, Time, Timeline,
    Timing,
};
use kineo_formats::{Diagnostic, Options, Place, limits, rules};
use serde::{Deserialize, Serialize};

use super::snapshot::Shown;
use super::take::used_image;
use crate::values;

/// The state of the sheet panel.
#[derive(Deserialize)]
pub(super) struct Selection {
    image: String,
    /// The name of the layer that it is meant for.
    layer: String,
    first: (u16, u16, u16, u16),
    spacing: u16,
    /// `None` for every cell of the sheet.
    cells: Option<Vec<(u16, u16)>>,
    #[serde(flatten)]
    pace: Pace,
}

/// The order and timing of a skim, spelt as on the command line.
#[derive(Deserialize, Serialize)]
pub(super) struct Pace {
    direction: String,
    timing: String,
    periodic: bool,
    fps: String,
}

impl Pace {
    /// The pace at which a skim of the cells of `layer` plays as the layer does, if a skim can.
    /// `unit` is the time that its definition counts holds in.
    pub(super) fn of(layer: &Layer, grid: Option<Grid>, unit: Option<Time>) -> Self {
        let cells: Vec<_> = layer.pictures().flat_map(|own| Some(grid?.cell(own.source))).collect();
        let mut skim =
            Skim { include: cells.iter().map(|&cell| cell.into()).collect(), ..Skim::default() };
        let fitting = Direction::all().find(|&direction| {
            skim.direction = direction;
            skim.cells(cells.len()).is_ok_and(|ordered| ordered == cells)
        });
        let durations = layer.frames.iter().map(|(_, duration)| duration);
        let shortest = durations.clone().min().filter(|_| durations.len() > 1);
        let unit = unit.or(shortest).unwrap_or(Options::DEFAULT_FRAME_TIME).seconds();
        let rounded = |value: f64| (value * 1e3).round() / 1e3;
        let holds = (1..).zip(durations.map(|duration| rounded(duration.seconds() / unit)));
        let holds =
            holds.filter(|&(_, hold)| hold != 1.0 && fitting.is_some() && shortest.is_some());
        Self {
            direction: initials(fitting.unwrap_or_default()),
            timing: holds
                .map(|(frame, hold)| format!("{frame}={hold}"))
                .collect::<Vec<_>>()
                .join(","),
            periodic: false,
            fps: rounded(1.0 / unit).to_string(),
        }
    }
}

fn initials(direction: Direction) -> String {
    direction.words().map(|word| &word[..1]).join(",")
}

/// What a selection comes to.
pub(super) struct Skimmed {
    pub(super) sprite: Arc<Sprite>,
    pub(super) grid: Grid,
    /// Cardanim's `skim` macro.
    pub(super) lua: String,
    /// `None` where the grid starts at a point that `--margin` cannot name.
    pub(super) options: Option<String>,
}

impl Selection {
    pub(super) fn skim(&self, shown: &Shown) -> Result<Skimmed, Diagnostic> {
        let (x, y, width, height) = self.first;
        let first = Rect::new(x.into(), y.into(), width.into(), height.into());
        let grid = Grid { first, spacing: self.spacing.into() };
        let (image, (sheet_width, sheet_height)) = used_image(shown, &self.image)?;
        let (columns, rows) = grid.tiles(sheet_width, sheet_height);
        if first.is_empty() || columns == 0 || rows == 0 {
            let sheet = format!("{sheet_width}x{sheet_height}");
            return Err(invalid(format!("no cell of {width}x{height} fits in this {sheet} sheet")));
        }
        let (include, exclude) = match &self.cells {
            Some(cells) if cells.is_empty() => return Err(invalid("no cell is included")),
            Some(cells) => shortest(&cells.iter().map(|&(x, y)| (y.into(), x.into())).collect()),
            None => {
                let last = Cell::new(columns as i32 - 1, rows as i32 - 1);
                (vec![Area::new(Cell::default(), last)], Vec::new())
            }
        };
        let holds = optional(&self.pace.timing, values::holds)?.unwrap_or_default();
        let timing = Timing { periodic: self.pace.periodic && !holds.is_empty(), holds };
        let direction = values::direction(&self.pace.direction).map_err(invalid)?;
        let skim = Skim { include, exclude, direction, timing };
        let each =
            optional(&self.pace.fps, values::frame_rate)?.unwrap_or(Options::DEFAULT_FRAME_TIME);

        let frame = |(cell, hold): (Cell, f64)| {
            let duration = Time::from_ticks((each.ticks() as f64 * hold).round() as u64);
            (Frame::from(Picture::new(image, grid.rect(cell))), duration)
        };
        let sprite = skim
            .frames(limits::LAYER_FRAMES)
            .and_then(|frames| Timeline::new(frames.map(frame), Repeat::LOOP))
            .and_then(|frames| Sprite::plain([("skim", vec![Layer::new(&self.layer, frames)])]))
            .map_err(invalid)?;
        let options = (x == y).then(|| self.options(&skim, each));
        Ok(Skimmed { sprite: sprite.into(), grid, lua: lua(&self.layer, &skim), options })
    }

    fn options(&self, skim: &Skim, each: Time) -> String {
        let (margin, _, width, height) = self.first;
        let area = |area: &Area| match (area.min(), area.max()) {
            (min, max) if min == max => format!("{},{}", min.x, min.y),
            (min, max) => format!("{},{}..{},{}", min.x, min.y, max.x, max.y),
        };
        let mut words = vec![format!("--size {width}x{height}")];
        words.extend((margin > 0).then(|| format!("--margin {margin}")));
        words.extend((self.spacing > 0).then(|| format!("--spacing {}", self.spacing)));
        words.extend(skim.include.iter().map(|own| format!("--include {}", area(own))));
        words.extend(skim.exclude.iter().map(|own| format!("--exclude {}", area(own))));
        if skim.direction != Direction::default() {
            words.push(format!("--direction {}", initials(skim.direction)));
        }
        if !skim.timing.holds.is_empty() {
            words.push(format!("--timing {}", self.pace.timing.replace(char::is_whitespace, "")));
        }
        words.extend(skim.timing.periodic.then(|| "--periodic".to_owned()));
        words.extend(
            (each != Options::DEFAULT_FRAME_TIME)
                .then(|| format!("--fps {}", self.pace.fps.trim())),
        );
        words.join(" ")
    }
}

fn invalid(problem: impl ToString) -> Diagnostic {
    rules::INVALID_VALUE.at(Place::Nowhere, problem.to_string())
}

fn optional<T>(text: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, Diagnostic> {
    (!text.trim().is_empty()).then(|| parse(text)).transpose().map_err(invalid)
}

fn lua(layer: &str, skim: &Skim) -> String {
    let list = |items: Vec<String>| format!("{{ {} }}", items.join(", "));
    let area = |area: &Area| match (area.min(), area.max()) {
        (min, max) if min == max => format!("{{ x = {}, y = {} }}", min.x, min.y),
        (min, max) => {
            format!("{{ x1 = {}, x2 = {}, y1 = {}, y2 = {} }}", min.x, max.x, min.y, max.y)
        }
    };
    let areas = |areas: &[Area]| match areas {
        [only] => list(vec![area(only)]),
        _ => format!(
            "{{\n{}    }}",
            areas.iter().map(|own| format!("      {},\n", area(own))).collect::<String>()
        ),
    };
    let Skim { include, exclude, direction, timing } = skim;
    let mut fields = vec![("include", areas(include))];
    fields.extend((!exclude.is_empty()).then(|| ("exclude", areas(exclude))));
    if *direction != Direction::default() {
        fields
            .push(("direction", list(direction.words().map(|word| format!("\"{word}\"")).into())));
    }
    if !timing.holds.is_empty() {
        let holds = timing.holds.iter().map(|(frame, hold)| format!("[{frame}] = {hold}"));
        fields.push(("timing", list(holds.collect())));
    }
    fields.extend(timing.periodic.then(|| ("is_periodic", "true".to_owned())));
    let fields: String =
        fields.iter().map(|(name, value)| format!("    {name} = {value},\n")).collect();
    let layer = if ["soul_pos", "soul_pos_extra"].contains(&layer) { layer } else { "pos" };
    format!("animation = {{ macro = {{\n  type = \"skim\",\n  {layer} = {{\n{fields}  }},\n}} }},")
}

/// Cells as (row, column), so that they sort in reading order.
type Cells = BTreeSet<(i32, i32)>;

/// The areas to include and to exclude for `cells`, of which there is at least one: either blocks
/// that add up to them, or one block with holes, whichever takes fewer.
fn shortest(cells: &Cells) -> (Vec<Area>, Vec<Area>) {
    let added = blocks(cells);
    let corners = added.iter().flat_map(|block| [block.min(), block.max()]);
    let (min, max) = corners.fold((added[0].min(), added[0].max()), |(min, max), corner| {
        (Area::new(min, corner).min(), Area::new(max, corner).max())
    });
    // Holes that far outnumber the cells would cost more to find than they could save.
    let area = (max.x - min.x + 1) as u64 * (max.y - min.y + 1) as u64;
    if area <= 4 * cells.len() as u64 {
        let all = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| (y, x)));
        let holes = blocks(&all.filter(|cell| !cells.contains(cell)).collect());
        if holes.len() < added.len() {
            return (vec![Area::new(min, max)], holes);
        }
    }
    (added, Vec::new())
}

/// Joins cells into runs along each row, and equal runs of neighbouring rows into blocks.
fn blocks(cells: &Cells) -> Vec<Area> {
    let cells: Vec<_> = cells.iter().map(|&(y, x)| Cell::new(x, y)).collect();
    let (mut blocks, mut lowest) = (Vec::<Area>::new(), BTreeMap::new());
    for run in cells.chunk_by(|left, right| Cell::new(left.x + 1, left.y) == *right) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let index = match lowest.remove(&(first.x, last.x, first.y - 1)) {
            Some(above) => above,
            None => {
                blocks.push(first.into());
                blocks.len() - 1
            }
        };
        blocks[index] = Area::new(blocks[index].min(), last);
        lowest.insert((first.x, last.x, first.y), index);
    }
    blocks
}
