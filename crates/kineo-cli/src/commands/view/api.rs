//! What the page can ask. Each question is a JSON object; `page/types.js` spells out the answers.
//!
//! Pixels travel as plain RGBA, since on loopback that is quicker than any compression.

use std::sync::Arc;
use std::time::Duration;

use image::RgbaImage;
use image::imageops::thumbnail;
use kineo_formats::{Diagnostic, Place, rules};
use kineo_render::{Effort, Encoding, Format, Look, MAX_CANVAS_PIXELS, Script};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::server::Reply;
use super::snapshot::{Latest, Snapshot, Subject};
use super::take::{Take, Wish, used_image};
use super::{catalogue, timeline};

/// How long a question about the next save is kept waiting, before it must be asked again.
const PATIENCE: Duration = Duration::from_secs(30);
const BYTES: &str = "application/octet-stream";

pub(super) struct Api<'a> {
    pub(super) subject: &'a Subject,
    pub(super) latest: &'a Latest,
    /// What the command line chose.
    pub(super) opening: Value,
}

/// Why a question has no answer.
enum Refusal {
    Malformed(serde_json::Error),
    /// It is about a snapshot that has been replaced, which the page is about to learn.
    Outdated,
    Fault(Diagnostic),
}

impl<T: Into<Diagnostic>> From<T> for Refusal {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into())
    }
}

type Answer = Result<Reply, Refusal>;

/// Every question names the snapshot that the page knows.
#[derive(Deserialize)]
struct Known {
    version: u64,
}

#[derive(Deserialize)]
struct Pictures {
    wish: Wish,
    first: usize,
    count: usize,
    /// The width and height to which each is shrunk, if it is larger.
    size: (u32, u32),
}

#[derive(Deserialize)]
struct Sheet {
    sprite: String,
    image: String,
}

#[derive(Deserialize)]
struct Download {
    wish: Wish,
    format: FileKind,
    scale: std::num::NonZeroU32,
    boxes: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FileKind {
    Gif,
    Webp,
}

impl Api<'_> {
    /// `None` if there is no such topic.
    pub(super) fn answer(&self, topic: &str, question: &[u8]) -> Option<Reply> {
        let answer = match topic {
            "catalogue" => self.catalogue(question),
            "take" => self.about_current(question, take),
            "pictures" => self.about_current(question, pictures),
            "sheet" => self.about_current(question, sheet),
            "download" => self.about_current(question, download),
            _ => return None,
        };
        Some(answer.unwrap_or_else(|refusal| match refusal {
            Refusal::Malformed(error) => Reply::refusal(400, &error.to_string()),
            Refusal::Outdated => Reply::refusal(409, "The files have changed since."),
            Refusal::Fault(fault) => {
                Reply { status: 422, ..Reply::json(&catalogue::finding(&fault)) }
            }
        }))
    }

    /// The sprites and findings, as soon as they are not those that the page knows; else null.
    fn catalogue(&self, question: &[u8]) -> Answer {
        let Known { version } = parse(question)?;
        let describe = |new: Arc<Snapshot>| catalogue::describe(self.subject, &new, &self.opening);
        Ok(Reply::json(&self.latest.after(version, PATIENCE).map_or(Value::Null, describe)))
    }

    fn about_current<Q: DeserializeOwned>(
        &self,
        question: &[u8],
        answer: fn(&Snapshot, Q) -> Answer,
    ) -> Answer {
        let (Known { version }, snapshot) = (parse(question)?, self.latest.get());
        if version != snapshot.version {
            return Err(Refusal::Outdated);
        }
        answer(&snapshot, parse(question)?)
    }
}

fn parse<Q: DeserializeOwned>(question: &[u8]) -> Result<Q, Refusal> {
    serde_json::from_slice(question).map_err(Refusal::Malformed)
}

/// The shots and layers of an animation.
fn take(snapshot: &Snapshot, wish: Wish) -> Answer {
    Ok(Reply::json(&timeline::describe(&Take::new(snapshot, &wish)?)?))
}

/// The pixels of some neighbouring shots, one below the other.
fn pictures(snapshot: &Snapshot, asked: Pictures) -> Answer {
    let take = Take::new(snapshot, &asked.wish)?;
    let (mut film, _) = take.endless_film()?;
    film.shots = film.shots.into_iter().skip(asked.first).take(asked.count).collect();
    if film.shots.is_empty() {
        let message = format!("the animation has no frame {}", asked.first);
        return Err(rules::INVALID_VALUE.at(Place::Nowhere, message).into());
    }
    within_limit(film.canvas.area().saturating_mul(film.shots.len() as u64))?;
    let whole = (film.canvas.width, film.canvas.height);
    let size = (asked.size.0.clamp(1, whole.0), asked.size.1.clamp(1, whole.1));
    let shrink = |_, picture: RgbaImage| match size == whole {
        true => picture.into_raw(),
        false => thumbnail(&picture, size.0, size.1).into_raw(),
    };
    Ok(Reply::new(BYTES, film.draw(&take.shown.images(), &take.look(), shrink)?.concat()))
}

/// The pixels of an image that a sprite uses.
fn sheet(snapshot: &Snapshot, asked: Sheet) -> Answer {
    let shown = snapshot.sprite(&asked.sprite)?;
    let (image, (width, height)) = used_image(shown, &asked.image)?;
    within_limit(u64::from(width) * u64::from(height))?;
    Ok(Reply::new(BYTES, shown.images().get(image)?.as_raw().as_slice()))
}

/// The file that `render` would make.
fn download(snapshot: &Snapshot, asked: Download) -> Answer {
    let take = Take::new(snapshot, &asked.wish)?;
    let film = take.film(&Script::default())?;
    let (format, kind) = match asked.format {
        FileKind::Gif => (Format::Gif, "image/gif"),
        FileKind::Webp => (Format::WebP, "image/webp"),
    };
    let look = Look { scale: asked.scale.get(), boxes: asked.boxes, ..take.look() };
    let encoding = Encoding { format, effort: Effort::Fast, plays: u32::from(!film.loops) };
    let encoded = film.encode(&take.shown.images(), &look, &encoding, &|| ())?;
    let notices: Vec<_> = encoded.notices.iter().map(ToString::to_string).collect();
    let notice = (!notices.is_empty()).then(|| notices.join("; "));
    Ok(Reply { notice, ..Reply::new(kind, encoded.bytes) })
}

fn within_limit(pixels: u64) -> Result<(), Diagnostic> {
    if pixels <= MAX_CANVAS_PIXELS {
        return Ok(());
    }
    let message = format!("{pixels} pixels is over the preview's limit of {MAX_CANVAS_PIXELS}");
    Err(rules::TOO_LARGE.at(Place::Nowhere, message))
}
