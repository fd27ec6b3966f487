//! The asset, and loading it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext, RenderAssetUsages};
use bevy::prelude::*;
use kineo::{Frame, Layer};
use kineo_formats::rules::MISSING_IMAGE;
use kineo_formats::{Diagnostic, Document, Location, Options};

/// A sprite with its images, from a `*.kineo.toml` or an Aseprite file.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct KineoSprite {
    pub(crate) shared: Arc<Shared>,
    #[dependency]
    images: Vec<Handle<Image>>,
}

/// What the players of a sprite hold on to, so that a tick looks up no asset.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) sprite: Arc<kineo::Sprite>,
    pub(crate) images: Vec<Handle<Image>>,
    /// The names of the animations, ready to go into messages.
    pub(crate) names: Vec<Arc<str>>,
    /// Whether no pose needs more than the player's own [`Sprite`].
    pub(crate) single: bool,
}

impl KineoSprite {
    /// A sprite that was made in code. A [`kineo::ImageId`] is an index into `images`.
    pub fn new(sprite: impl Into<Arc<kineo::Sprite>>, images: Vec<Handle<Image>>) -> Self {
        let sprite = sprite.into();
        let names =
            sprite.animations().iter().map(|animation| animation.name.as_str().into()).collect();
        let shared = Shared { single: is_single(&sprite), sprite, images: images.clone(), names };
        Self { shared: Arc::new(shared), images }
    }

    /// Its parts and animations.
    pub fn sprite(&self) -> &Arc<kineo::Sprite> {
        &self.shared.sprite
    }

    /// Its images, by [`kineo::ImageId`].
    pub fn images(&self) -> &[Handle<Image>] {
        &self.images
    }
}

/// Turning needs a [`Transform`], and the player's own belongs to the game. A picture with depth may
/// be painted in two pieces, but only if it is upside down or another comes between them.
fn is_single(sprite: &kineo::Sprite) -> bool {
    let simple = |Frame { picture, solid }: &Frame| {
        picture.is_none_or(|picture| picture.angle == 0.0 && !(picture.flip_y && solid.is_some()))
    };
    let upright = |layer: &Layer| !layer.turns && layer.frames.items().iter().all(simple);
    let drawn_part = sprite.layers().next().map(|(id, _)| id.part);
    sprite
        .layers()
        .all(|(id, layer)| Some(id.part) == drawn_part && id.layer == 0 && upright(layer))
}

#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = KineoSprite;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<KineoSprite, BevyError> {
        let (path, mut bytes) = (context.path().clone(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let mut files = vec![(path.path().to_owned(), bytes)];
        let mut document = read(&files)?;

        // The first reading tells which images are files. Their sizes can decide which cells play,
        // so they are fetched and the file is read again, now and whenever one of them changes.
        let mut image_paths = HashMap::new();
        for image in document.images.ids() {
            let name = document.images.name(image);
            let is_file =
                document.images.size(image).is_err_and(|fault| *fault.rule == MISSING_IMAGE);
            if is_file && !image_paths.contains_key(name) {
                let image_path = path.resolve_embed_str(name)?;
                if image_path.is_unapproved() {
                    return Err(format!("the image `{name}` lies outside the assets").into());
                }
                files.push((
                    image_path.path().to_owned(),
                    context.read_asset_bytes(&image_path).await?,
                ));
                image_paths.insert(name.to_owned(), image_path);
            }
        }
        if !image_paths.is_empty() {
            document = read(&files)?;
        }

        let entry = document.entries.iter().find(|entry| entry.place.path() == Some(path.path()));
        let entry = entry.ok_or_else(|| {
            document.diagnostics.first().cloned().unwrap_or_else(|| document.emptiness())
        })?;
        let sprite = entry.sprite.clone()?;
        entry.check_images(&document.images).iter().for_each(|finding| warn!("{finding}"));

        let mut images = Vec::new();
        for id in document.images.ids() {
            let image_path = image_paths.get(document.images.name(id));
            // Bevy loads what it can, so that an image's own settings apply and it is shared.
            images.push(match image_path.filter(|path| path.get_extension() == Some("png")) {
                Some(png) => context.load(png.clone()),
                None => {
                    let pixels = document.images.decode(id)?.into();
                    let image = Image::from_dynamic(pixels, true, RenderAssetUsages::default());
                    context.add_labeled_asset(format!("image{}", id.0), image)
                }
            });
        }
        Ok(KineoSprite::new(sprite, images))
    }

    fn extensions(&self) -> &[&str] {
        &["kineo.toml", "aseprite", "ase"]
    }
}

/// Reads files, named by their asset paths, as one folder, so that a path may lead up within it.
fn read(files: &[(PathBuf, Vec<u8>)]) -> Result<Document, Diagnostic> {
    kineo_formats::read(Location::in_memory(files.iter().cloned()), &Options::default())
}
