//! Layers: which cells they show, as a list of frames or as a skim.

use kineo::{Area, Cell, Change, Direction, Effect, Frame, Grid, Layer, LayerId, Skim, Vec3};

use super::keys::SIDES;
use super::look::Look;
use super::motion::easing;
use super::node::{Node, Scope};
use super::pace::Pace;
use super::reader::Reader;
use super::rules;
use super::sheets::Sheet;
use crate::document::invalid;
use crate::{Diagnostic, Origin, Place, limits};

/// The keys by which a table shows that it has pictures of its own.
pub(super) const PICTURE_KEYS: [&str; 3] = ["frames", "include", "layers"];

/// A layer, with what else its tables tell.
pub(super) struct Written {
    pub(super) layer: Layer,
    pub(super) pace: Pace,
    /// The width of a cell, if the layer hangs from its corner for lack of a pivot; else zero.
    pub(super) loose_width: f64,
    origin: Origin,
}

impl<'a> Reader<'a, '_> {
    /// The layers of a clip or an animation, which is the innermost table of `scope`, as `view`
    /// changes them. `room` is the size of the box that they stand in.
    pub(super) fn layers(
        &mut self,
        scope: &Scope<'a>,
        view: Option<Node<'a>>,
        room: Vec3,
    ) -> Result<Vec<Written>, Diagnostic> {
        let scopes = match (view.and_then(|view| view.get("layers")), scope.get("layers")) {
            (Some(own), _) => own.items().map(|layer| scope.with(view).with([layer])).collect(),
            (_, Some(all)) => all.items().map(|layer| scope.with([layer]).with(view)).collect(),
            (None, None) => vec![scope.with(view)],
        };
        scopes.iter().map(|scope| self.layer(scope, room)).collect()
    }

    /// Notes where the layers of one view were written, and returns them.
    pub(super) fn keep(&mut self, part: usize, clip: usize, layers: Vec<Written>) -> Vec<Layer> {
        let keep = |(index, Written { layer, origin, .. })| {
            let id = LayerId { part, clip, layer: index };
            let known =
                self.origins.entry(id).or_insert_with(|| Origin { layer: id, ..origin.clone() });
            // The views of a layer share one origin, so it can only say what holds for all.
            if known.place != origin.place {
                known.frames.clear();
            }
            layer
        };
        layers.into_iter().enumerate().map(keep).collect()
    }

    fn layer(&mut self, scope: &Scope<'a>, room: Vec3) -> Result<Written, Diagnostic> {
        let cells = scope.either(&["frames", "include"]);
        let place = cells.or(scope.tables().next_back()).map(Place::from).unwrap_or_default();
        let name = scope.get("name").map_or("", Node::text);
        // Each layer pays for the lists that it inherits, since each works through them again.
        let lists =
            ["include", "exclude", "timing", "effects"].iter().flat_map(|key| scope.get(key));
        let inherited: usize = lists.map(|list| list.items().len() + list.members().count()).sum();
        self.document.budget.charge(inherited + name.len(), &place)?;

        let look = scope.tables().fold(Look::default(), Look::with);
        let listed = cells.filter(|cells| cells.key() == "frames");
        let mut items = Vec::new();
        let frames: Vec<_> = if let Some(list) = listed {
            self.document.budget.charge(list.items().len(), &place)?;
            items.extend(list.items());
            items
                .iter()
                .map(|&item| self.listed_frame(item, look, room))
                .collect::<Result<_, _>>()?
        } else {
            let cells = self.skim(scope, look, &place)?;
            let sheet = self.sheets.get(look.sheet, &place)?;
            let grid = sheet.grid(&self.document.images)?;
            cells.into_iter().map(|cell| cell_frame(look, sheet, grid, cell, room)).collect()
        };
        let pace = Pace::read(scope, frames.len(), |frame| items.get(frame).copied(), &place)?;
        self.document.budget.charge(pace.order.items().len() - frames.len(), &place)?;
        self.check_settings(scope, listed, frames.len());

        let sheet = self.sheets.get(look.sheet, &place).ok();
        let grid = sheet.and_then(|sheet| sheet.grid(&self.document.images).ok());
        let loose = grid.filter(|_| sheet.is_some_and(|sheet| look.pivot(sheet).is_none()));
        let effects = scope.get("effects").into_iter().flat_map(Node::items).map(effect);
        let layer = Layer {
            effects: effects.collect::<Result<_, _>>()?,
            world_clock: scope.flag("world_clock"),
            turns: scope.flag("turns"),
            ..Layer::new(name, pace.order.map(|&frame| frames[frame].clone()))
        };
        let places = pace.order.items().iter().filter_map(|&frame| items.get(frame));
        let frames = places.map(|&item| item.into()).collect();
        let origin = Origin { place, frames, grid, unit: Some(pace.usual), ..Origin::default() };
        Ok(Written {
            layer,
            pace,
            loose_width: loose.map_or(0.0, |grid| grid.first.width.into()),
            origin,
        })
    }

    fn listed_frame(
        &self,
        item: Node<'a>,
        look: Look<'a>,
        room: Vec3,
    ) -> Result<Frame, Diagnostic> {
        let shown = match item.value() {
            value if value.is_str() => None,
            value if value.is_table() => item.get("cell").or(item.get("rect")),
            _ => Some(item),
        };
        let Some(shown) = shown else { return Ok(Frame::default()) };
        let (look, images) = (look.with(item), &self.document.images);
        let sheet = self.sheets.get(look.sheet, &item.into())?;
        let cell = match shown.items().len() {
            1 => sheet.numbered(shown.whole() as u32, images)?,
            2 => cell(shown),
            _ => return Ok(look.frame(sheet, shown.rect()?, room)),
        };
        Ok(cell_frame(look, sheet, sheet.grid(images)?, cell, room))
    }

    fn skim(
        &mut self,
        scope: &Scope<'a>,
        look: Look<'a>,
        place: &Place,
    ) -> Result<Vec<Cell>, Diagnostic> {
        let areas = |list: Node<'a>| list.items().map(area).collect();
        let include = match scope.get("include") {
            Some(list) => areas(list),
            None => vec![self.sheets.get(look.sheet, place)?.everything(&self.document.images)?],
        };
        let skim = Skim {
            include,
            exclude: scope.get("exclude").map(areas).unwrap_or_default(),
            direction: scope.get("direction").map(direction).transpose()?.unwrap_or_default(),
            ..Skim::default()
        };
        let cells = skim.cells(limits::LAYER_FRAMES).map_err(|error| invalid(place, error))?;
        self.document.budget.charge(cells.len(), place)?;
        Ok(cells)
    }

    /// Warns of the settings in the table that chose a layer's cells that do nothing to them.
    fn check_settings(&mut self, scope: &Scope<'a>, listed: Option<Node<'a>>, frames: usize) {
        let chooser = scope.tables().rev().find(|table| table.has_any(&["frames", "include"]));
        let Some(table) = chooser.filter(|_| self.options.check) else { return };
        let mut idle = |value: Node<'_>, why: &str| {
            self.warn(rules::NO_EFFECT.at(value, format!("`{}` {why}", value.key())));
        };
        let skim_keys = ["exclude", "direction"].into_iter().filter_map(|key| table.get(key));
        for value in skim_keys.filter(|_| listed.is_some()) {
            idle(value, "does nothing to a list of `frames`; it works with `include`");
        }
        if let (Some(include), Some(exclude)) = (table.get("include"), table.get("exclude")) {
            let corners = |a: Area, b: Area| {
                let (low, high) = ([a.min(), b.min()], [a.max(), b.max()]);
                let min = Cell::new(low[0].x.min(low[1].x), low[0].y.min(low[1].y));
                Area::new(min, Cell::new(high[0].x.max(high[1].x), high[0].y.max(high[1].y)))
            };
            let reach = include.items().map(area).reduce(corners);
            let misses = |item: &Node<'_>| !reach.is_some_and(|reach| reach.overlaps(area(*item)));
            exclude
                .items()
                .filter(misses)
                .for_each(|item| idle(item, "names no included cell here"));
        }
        if let Some(timing) = table.get("timing") {
            let keyed = timing.members().filter_map(|hold| hold.key().parse().ok()).max();
            if keyed.unwrap_or(timing.items().len()) > frames {
                idle(timing, &format!("has holds for more frames than the {frames} here"));
            }
        }
        if let Some(intro) = table.get("intro")
            && table.get("repeat").is_some_and(|repeat| repeat.text() == "once")
        {
            idle(intro, "does nothing where no frame repeats");
        }
    }
}

fn cell_frame(look: Look<'_>, sheet: &Sheet<'_>, grid: Grid, cell: Cell, room: Vec3) -> Frame {
    let [x, y] = look.shift;
    look.frame(sheet, grid.rect(Cell::new(cell.x + x, cell.y + y)), room)
}

fn cell(pair: Node<'_>) -> Cell {
    let [x, y] = pair.pair();
    Cell::new(x, y)
}

fn area(item: Node<'_>) -> Area {
    let at = |key| item.get(key).map_or(0, |number| number.whole() as i32);
    match item.value().is_table() {
        true => Area::new(Cell::new(at("x1"), at("y1")), Cell::new(at("x2"), at("y2"))),
        false => cell(item).into(),
    }
}

fn direction(list: Node<'_>) -> Result<Direction, Diagnostic> {
    let words: Vec<_> = list.items().collect();
    Direction::from_words(std::array::from_fn(|place| words[place].text())).map_err(|place| {
        let ([one, other], word) = (Direction::WORDS[place], words[place]);
        word.invalid(format!(
            "`direction` has `{}` where it needs `{one}` or `{other}`",
            word.text()
        ))
    })
}

fn effect(table: Node<'_>) -> Result<Effect, Diagnostic> {
    let slide = table.get("slide").and_then(|side| side.word(&SIDES)).map(Change::Slide);
    let change = table.get("move").map(|distance| Change::Move(distance.vec3())).or(slide);
    let time = |key| table.get(key).map(Node::seconds).unwrap_or_default();
    Ok(Effect {
        change: change.ok_or_else(|| table.invalid("this effect has no `move` and no `slide`"))?,
        from: table.get("from").map_or(0.0, Node::number),
        to: table.get("to").map_or(1.0, Node::number),
        delay: time("delay"),
        duration: time("seconds"),
        easing: easing(table.get("ease")),
    })
}
