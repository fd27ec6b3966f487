//! Layers, and what they show.

use crate::{Effect, Rect, Timeline, Vec2, Vec3};

/// The number of an image. The model holds no pixels; whoever built it keeps the images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(pub u32);

/// How a picture is combined with what lies beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// It covers what lies beneath, as far as it is opaque.
    #[default]
    Normal,
    /// Its light is added.
    Add,
}

/// A piece of an image, and how to paint it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    /// The image to take the pixels from.
    pub image: ImageId,
    /// The pixels to take. Those outside the image are transparent.
    pub source: Rect,
    /// The top left corner before rotation: in a frame, from the position of its part; in a
    /// [`Draw`](crate::Draw), in whole pixels from the origin of the sprite.
    pub position: Vec2,
    /// Whether left and right change places within the rectangle.
    pub flip_x: bool,
    /// Whether top and bottom change places within the rectangle.
    pub flip_y: bool,
    /// Opacity, from 0 to 1.
    pub alpha: f64,
    /// Degrees clockwise about `pivot`, applied after flipping.
    pub angle: f64,
    /// The centre of rotation, from the top left corner.
    pub pivot: Vec2,
    /// How it is combined with what lies beneath.
    pub blend: Blend,
}

impl Picture {
    /// `source` as it is, with its corner at the origin and its pivot in the middle.
    pub fn new(image: ImageId, source: Rect) -> Self {
        Self {
            image,
            source,
            position: Vec2::ZERO,
            flip_x: false,
            flip_y: false,
            alpha: 1.0,
            angle: 0.0,
            pivot: Vec2::new(f64::from(source.width) / 2.0, f64::from(source.height) / 2.0),
            blend: Blend::Normal,
        }
    }

    /// The smallest rectangle that holds the picture once it is rotated.
    pub fn bounds(&self) -> Rect {
        /// Keeps a quarter turn, whose sine is not quite exact, from gaining a pixel.
        const SLACK: f64 = 1e-6;
        let Rect { width, height, .. } = self.source;
        if self.angle == 0.0 {
            let [x, y] = self.position.round();
            return Rect::new(x, y, width, height);
        }
        let (sin, cos) = self.angle.to_radians().sin_cos();
        let corners = [(0, 0), (width, 0), (0, height), (width, height)].map(|(x, y)| {
            let Vec2 { x, y } = Vec2::new(x.into(), y.into()) - self.pivot;
            self.position + self.pivot + Vec2::new(x * cos - y * sin, x * sin + y * cos)
        });
        let span = |values: [f64; 4]| {
            let min = (values.into_iter().fold(f64::MAX, f64::min) + SLACK).floor();
            let max = (values.into_iter().fold(f64::MIN, f64::max) - SLACK).ceil();
            (min as i32, (max - min) as u32)
        };
        let ((x, width), (y, height)) = (span(corners.map(|c| c.x)), span(corners.map(|c| c.y)));
        Rect::new(x, y, width, height)
    }
}

/// The box that a picture fills in a world seen from above at a slant, which decides the order of
/// painting.
///
/// The upper rows of the picture are the box's top face and the rest are its front face. The two
/// are sorted apart, so that one thing can stand on another while a third lies under it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Solid {
    /// The back, left, bottom corner, from the position of the part.
    pub position: Vec3,
    /// Width, depth and height. The picture has as many rows as depth and height together.
    pub size: Vec3,
    /// How much of the depth, at the front, is painted with the front face.
    pub wall: f64,
    /// Whether the whole picture is front face, like a figure cut from card.
    pub upright: bool,
    /// The share of its height that is added to its base when asking whether it is on a surface.
    pub lift: f64,
    /// Whether it is painted over everything else, the lowest first.
    pub overlay: bool,
}

/// What one layer shows for a span of time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The picture, or `None` to show nothing.
    pub picture: Option<Picture>,
    /// Its place in depth. Pictures without one are overlays: they stack in the order of their
    /// parts and layers. Boxed because most sprites have none.
    pub solid: Option<Box<Solid>>,
}

impl From<Picture> for Frame {
    fn from(picture: Picture) -> Self {
        Self { picture: Some(picture), solid: None }
    }
}

/// Frames that play in order. Layers stack, and each loops on its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// A name for people, which may be empty.
    pub name: String,
    /// What it shows, and when.
    pub frames: Timeline<Frame>,
    /// Gradual changes, applied in order to whichever frame is showing.
    pub effects: Vec<Effect>,
    /// Whether it follows a clock that no switch of animation sets back.
    pub world_clock: bool,
    /// Whether the bearing of the sprite's direction is added to the angle of each picture.
    pub turns: bool,
}

impl Layer {
    /// A layer that shows `frames` and does nothing more.
    pub fn new(name: impl Into<String>, frames: Timeline<Frame>) -> Self {
        Self { name: name.into(), frames, effects: Vec::new(), world_clock: false, turns: false }
    }

    /// The pictures of all frames that have one.
    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.frames.items().iter().filter_map(|frame| frame.picture.as_ref())
    }
}
