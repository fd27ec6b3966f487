//! From the cells that a layer plays to a layer of the model.

use kineo::{
    Frame, Grid, ImageId, Layer, LayerId, Picture, Rect, Repeat, Sprite, Time, Timeline, Vec2,
};

use super::reader::Reader;
use super::{CARD_SIZE, rules};
use crate::document::invalid;
use crate::lua::{Span, Value};
use crate::{Diagnostic, Images, Location, Options, Origin};

/// The layers of a card, from the bottom up.
pub(super) const LAYERS: [&str; 3] = [FACE, EXTRA, SOUL];
pub(super) const FACE: &str = "pos";
pub(super) const EXTRA: &str = "soul_pos_extra";
pub(super) const SOUL: &str = "soul_pos";

/// A column and a row. The game does not insist that they are whole.
pub(super) type Position = [f64; 2];

/// One frame.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) cell: Position,
    pub(super) time: Time,
    /// What chose the cell.
    pub(super) span: Span,
}

/// What one layer plays.
#[derive(Clone)]
pub(super) struct Motion {
    pub(super) steps: Vec<Step>,
    pub(super) repeat: Repeat,
    /// Whether it is mirrored left to right, and top to bottom.
    pub(super) flips: [bool; 2],
    /// What its definition counts time in.
    pub(super) unit: Option<Time>,
    pub(super) span: Span,
}

impl Motion {
    pub(super) fn looping(steps: Vec<Step>, written: &Value) -> Self {
        Self { steps, repeat: Repeat::LOOP, flips: [false; 2], unit: None, span: written.span }
    }

    pub(super) fn still(cell: Position, written: &Value) -> Self {
        let time = Options::DEFAULT_FRAME_TIME;
        Self::looping(vec![Step { cell, time, span: written.span }], written)
    }
}

/// An image, and the size of its cells in its own pixels.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub(super) image: ImageId,
    pub(super) cell: [f64; 2],
}

impl Sheet {
    /// For an image that is not at hand: the one that the user gave, else one that says `why` not.
    pub(super) fn stand_in(
        cell: [f64; 2],
        why: &Diagnostic,
        options: &Options,
        input: &Location,
        images: &mut Images,
    ) -> Self {
        let image = match options.image.as_ref().map(|path| input.elsewhere(path)) {
            Some(file) => images.add_file(&file.name(), file),
            None => images.add("(no image)", why.clone()),
        };
        Self { image, cell }
    }

    /// The size of cells that no atlas gives.
    pub(super) fn usual_cell(options: &Options) -> [f64; 2] {
        <[u32; 2]>::from(options.cut.size.unwrap_or(CARD_SIZE)).map(f64::from)
    }

    fn rect(&self, [x, y]: Position) -> Rect {
        let [width, height] = self.cell;
        Rect::new((x * width) as i32, (y * height) as i32, width as u32, height as u32)
    }

    fn grid(&self) -> Option<Grid> {
        let [width, height] = self.cell;
        is_whole(self.cell).then(|| Grid::new(width as u32, height as u32))
    }
}

pub(super) fn is_whole(pair: [f64; 2]) -> bool {
    pair.iter().all(|number| number.fract() == 0.0)
}

/// The layers of one animation, from the bottom up.
pub(super) type Stack = Vec<(&'static str, Sheet, Motion)>;

/// Builds a sprite from named stacks of layers, and says where each layer was written.
pub(super) fn build(
    reader: &mut Reader<'_>,
    animations: Vec<(String, Stack)>,
    definition: &Value,
) -> Result<(Sprite, Vec<Origin>), Diagnostic> {
    let (mut built, mut origins) = (Vec::new(), Vec::new());
    for (clip, (name, stack)) in animations.into_iter().enumerate() {
        let mut layers = Vec::new();
        for (name, sheet, motion) in &stack {
            origins.push(Origin {
                layer: LayerId { part: 0, clip, layer: layers.len() },
                place: reader.files.place(motion.span),
                frames: motion.steps.iter().map(|step| reader.files.place(step.span)).collect(),
                grid: sheet.grid(),
                unit: motion.unit,
            });
            layers.push(Layer::new(*name, timeline(reader, sheet, motion, stack[0].1.cell)?));
        }
        built.push((name, layers));
    }
    let sprite = Sprite::plain(built).map_err(|error| invalid(reader.place(definition), error))?;
    Ok((sprite, origins))
}

/// The result of [`build`] as the two fields of an entry.
pub(super) fn split(
    built: Result<(Sprite, Vec<Origin>), Diagnostic>,
) -> (Result<Sprite, Diagnostic>, Vec<Origin>) {
    built.map_or_else(
        |failure| (Err(failure), Vec::new()),
        |(sprite, origins)| (Ok(sprite), origins),
    )
}

/// A layer whose cells are not the size of the `face` is centred on it.
fn timeline(
    reader: &mut Reader<'_>,
    sheet: &Sheet,
    motion: &Motion,
    face: [f64; 2],
) -> Result<Timeline<Frame>, Diagnostic> {
    if let Some(Step { cell: [x, y], span, .. }) = motion.steps.iter().find(|it| !is_whole(it.cell))
    {
        let message = format!("cell {x},{y} is not whole, so parts of two cells are drawn");
        let finding = rules::CELL_OFF_GRID.at(reader.files.place(*span), message);
        reader.add(finding.with_hint("cells are counted in whole columns and rows, from 0"));
    }
    let [x, y] = [0, 1].map(|axis| ((face[axis] - sheet.cell[axis]) / 2.0).trunc());
    let [flip_x, flip_y] = motion.flips;
    let frames = motion.steps.iter().map(|step| {
        let picture = Picture::new(sheet.image, sheet.rect(step.cell));
        (Picture { flip_x, flip_y, position: Vec2::new(x, y), ..picture }.into(), step.time)
    });
    Timeline::new(frames, motion.repeat)
        .map_err(|error| invalid(reader.files.place(motion.span), error))
}
