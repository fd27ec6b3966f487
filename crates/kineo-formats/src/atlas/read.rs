//! Reading the pages of an atlas into one sprite.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::PathBuf;

use kineo::Repeat;

use super::node::Node;
use super::{frame, page, rules};
use crate::options::Setting;
use crate::reel::{Reel, Run, Slice, SliceKey, Tag, runs_by_name};
use crate::{Diagnostic, Document, Images, Location, Options, Place, json, limits};

/// Adds the sprite of `file` and of the other pages that it names, all of which go into `seen`.
pub(super) fn add(
    file: &Location,
    seen: &mut HashSet<PathBuf>,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    let mut atlas = Atlas {
        options,
        reel: Reel::default(),
        names: Vec::new(),
        tags: Vec::new(),
        lists: Vec::new(),
        timed: false,
        untimed: false,
        pages: 0,
    };
    seen.insert(file.path().into());
    let mut pages = VecDeque::from([file.clone()]);
    while let Some(page) = pages.pop_front() {
        let related = atlas.read(&page, &mut document.images)?;
        pages.extend(related.into_iter().filter(|page| seen.insert(page.path().into())));
    }
    document.heeded.extend(atlas.untimed.then_some(Setting::FrameTime));
    let format = if atlas.timed { "Aseprite JSON" } else { "TexturePacker JSON" };
    let reel = Reel { place: file.into(), ..atlas.finish()? };
    let entry = reel.entry(file.stem(), format, document);
    document.add(entry);
    Ok(())
}

/// What the pages read so far hold.
struct Atlas<'a> {
    options: &'a Options,
    reel: Reel,
    /// The name of each frame.
    names: Vec<String>,
    tags: Vec<Tag>,
    /// Animations that list their frames by name, which may be on any page.
    lists: Vec<(String, Vec<(String, Place)>)>,
    /// Whether frames have durations, as Aseprite's do.
    timed: bool,
    /// Whether any frame has none.
    untimed: bool,
    /// How many images have been sought.
    pages: usize,
}

impl Atlas<'_> {
    /// Reads one JSON file, and returns the others that it names.
    fn read(&mut self, file: &Location, images: &mut Images) -> Result<Vec<Location>, Diagnostic> {
        let source = file.text()?;
        let value = json::parse(&source, &mut self.reel.diagnostics)?;
        let root = Node::root(&source, &value);
        let meta = root.get("meta");
        match root.get("textures") {
            Some(textures) => {
                for texture in textures.children()? {
                    self.frames(file, texture, Some(texture), images)?;
                }
            }
            None => self.frames(file, root, meta, images)?,
        }
        for animation in root.list("animations")? {
            let names = animation
                .children()?
                .into_iter()
                .map(|name| Ok((name.text()?.into(), name.place())));
            self.lists.push((animation.key.into(), names.collect::<Result<_, Diagnostic>>()?));
        }

        let Some(meta) = meta else { return Ok(Vec::new()) };
        for node in meta.list("frameTags")? {
            self.tags.push(tag(node)?);
        }
        for node in meta.list("slices")? {
            self.reel.slices.push(slice(node)?);
        }
        let (names, mut related) = (meta.list("related_multi_packs")?, Vec::new());
        limits::within(names.len(), limits::ATLAS_PAGES, "pages", file)?;
        for name in names {
            let written = name.text()?;
            match file.parent().and_then(|folder| folder.find(written)) {
                Some(page) => related.push(page),
                None => {
                    let message =
                        format!("the page `{written}` is missing, and its frames with it");
                    self.reel.diagnostics.push(crate::rules::UNREADABLE.at(name.place(), message));
                }
            }
        }
        Ok(related)
    }

    /// Adds the `frames` of `holder`, which lie on the image that `about` describes.
    fn frames(
        &mut self,
        file: &Location,
        holder: Node<'_>,
        about: Option<Node<'_>>,
        images: &mut Images,
    ) -> Result<(), Diagnostic> {
        let records = holder.need("frames")?.children()?;
        limits::within(self.names.len() + records.len(), limits::LAYER_FRAMES, "frames", file)?;
        self.pages += 1;
        limits::within(self.pages, limits::ATLAS_PAGES, "pages", file)?;
        let image = page::image(file, about, self.options, images, &mut self.reel.diagnostics)?;
        let usual = self.options.frame_time.unwrap_or(Options::DEFAULT_FRAME_TIME);
        for record in records {
            self.reel.frames.push(frame::read(record, image, usual)?);
            self.names.push(record.get("filename").map_or(Ok(record.key), Node::text)?.into());
            self.timed |= record.get("duration").is_some();
            self.untimed |= record.get("duration").is_none();
        }
        Ok(())
    }

    /// Takes the animations from the tags, else from the lists, else from the names of the frames.
    fn finish(mut self) -> Result<Reel, Diagnostic> {
        if !self.tags.is_empty() {
            self.reel.add_tags(self.tags, self.names.len())?;
        } else if !self.lists.is_empty() {
            self.add_lists();
        } else if !self.timed {
            self.reel.runs =
                runs_by_name(&self.names.iter().map(|name| stem(name)).collect::<Vec<_>>());
        }
        Ok(self.reel)
    }

    fn add_lists(&mut self) {
        /// Looking for the nearest name costs as much as there are frames.
        const MOST_SUGGESTIONS: usize = 20;
        let indices: HashMap<_, _> = self.names.iter().zip(0..).collect();
        for (name, list) in &self.lists {
            let mut frames = Vec::new();
            for (wanted, place) in list {
                if let Some(&index) = indices.get(wanted) {
                    frames.push(index);
                    continue;
                }
                let message = format!("`{name}` lists the frame `{wanted}`, which the atlas lacks");
                let candidates = self
                    .names
                    .iter()
                    .take_while(|_| self.reel.diagnostics.len() < MOST_SUGGESTIONS);
                let finding = rules::UNKNOWN_ATLAS_FRAME
                    .at(place, message)
                    .with_hint("pack that frame, or take it off the list")
                    .suggesting(wanted, candidates);
                self.reel.diagnostics.push(finding);
            }
            if !frames.is_empty() {
                self.reel.runs.push(Run { name: name.clone(), frames, repeat: Repeat::LOOP });
            }
        }
    }
}

/// The name of a frame without the extension of the file that it was packed from.
fn stem(name: &str) -> &str {
    let is_extension =
        |tail: &str| tail.len() <= 4 && tail.bytes().all(|byte| byte.is_ascii_alphabetic());
    name.rsplit_once('.').filter(|(_, tail)| is_extension(tail)).map_or(name, |(stem, _)| stem)
}

fn tag(node: Node<'_>) -> Result<Tag, Diagnostic> {
    let direction = node.get("direction").map(Node::text).transpose()?;
    Ok(Tag {
        name: node.need("name")?.text()?.into(),
        from: node.need("from")?.whole()?,
        to: node.need("to")?.whole()?,
        direction: Tag::DIRECTIONS.iter().position(|&known| Some(known) == direction).unwrap_or(0),
        passes: node.get("repeat").map_or(Ok(0), Node::whole)?,
        place: node.place(),
    })
}

fn slice(node: Node<'_>) -> Result<Slice, Diagnostic> {
    let key = |key: Node<'_>| {
        Ok(SliceKey {
            frame: key.need("frame")?.whole()?,
            bounds: key.need("bounds")?.rect()?,
            pivot: key.get("pivot").map(Node::point).transpose()?,
        })
    };
    let keys = node.list("keys")?.into_iter().map(key).collect::<Result<_, Diagnostic>>()?;
    Ok(Slice::new(node.need("name")?.text()?.into(), keys))
}
