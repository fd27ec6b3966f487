//! Showing draws with Bevy's sprites. kineo's y runs down and Bevy's runs up.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use kineo::{Draw, Picture};

use crate::KineoPlayer;
use crate::asset::Shared;

/// How far in front of one another the draws of a pose lie.
const DEPTH_STEP: f32 = 0.001;

/// Marks a child of a [`KineoPlayer`] that shows one draw. The plugin makes these as poses need
/// them, and hides those that are left over.
#[derive(Component, Debug)]
#[require(Shown)]
pub struct KineoDraw(());

/// What the plugin last put in the entity's [`Sprite`]. Only what differs from it is written, so
/// a game is free to tint, fade or flip the sprite.
#[derive(Component, Default)]
pub(crate) struct Shown(Option<Picture>);

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Canvas {
    sprite: &'static mut Sprite,
    anchor: &'static mut Anchor,
    shown: &'static mut Shown,
}

#[derive(SystemParam)]
pub(crate) struct Painter<'w, 's> {
    commands: Commands<'w, 's>,
    children: Query<'w, 's, &'static Children>,
    draws:
        Query<'w, 's, (Canvas, &'static mut Transform, &'static mut Visibility), With<KineoDraw>>,
}

/// A sprite that shows nothing. The default one is a white pixel.
pub(crate) fn blank() -> Sprite {
    Sprite { rect: Some(Rect::default()), ..default() }
}

impl Painter<'_, '_> {
    /// Forgets what was shown for another sprite, whose images had the same numbers.
    pub(crate) fn clear(&mut self, player: Entity, canvas: &mut CanvasItem) {
        canvas.forget();
        for &child in self.children.get(player).into_iter().flatten() {
            if let Ok((mut canvas, ..)) = self.draws.get_mut(child) {
                canvas.forget();
            }
        }
    }

    pub(crate) fn paint(
        &mut self,
        player: Entity,
        canvas: &mut CanvasItem,
        draws: &[Draw],
        shared: &Shared,
    ) {
        if shared.single {
            let picture = draws.first().map(|draw| &draw.picture);
            let origin = picture.map(|picture| kineo::Vec2::ZERO - picture.position);
            return canvas.show(picture.zip(origin), shared);
        }
        let mut pictures = draws.iter().map(|draw| &draw.picture).enumerate();
        for &child in self.children.get(player).into_iter().flatten() {
            let Ok((mut canvas, mut transform, mut visibility)) = self.draws.get_mut(child) else {
                continue;
            };
            let next = pictures.next();
            visibility.set_if_neq(if next.is_some() {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
            if let Some((index, picture)) = next {
                canvas.show(Some((picture, picture.pivot)), shared);
                transform.set_if_neq(placed(picture, index));
            }
        }
        for (index, picture) in pictures {
            let mut sprite = Sprite::default();
            write(&mut sprite, picture, None, shared);
            let looks = (
                sprite,
                anchor(picture, picture.pivot),
                placed(picture, index),
                Shown(Some(*picture)),
            );
            self.commands.spawn((KineoDraw(()), looks, ChildOf(player)));
        }
    }
}

impl CanvasItem<'_, '_> {
    fn forget(&mut self) {
        self.sprite.rect = blank().rect;
        if let Some(shown) = &mut self.shown.0 {
            (shown.image, shown.source) = (kineo::ImageId(u32::MAX), default());
        }
    }

    /// Shows a picture with the given point of it on the entity's translation, or else nothing.
    fn show(&mut self, picture: Option<(&Picture, kineo::Vec2)>, shared: &Shared) {
        let old = self.shown.0;
        let nothing = old.map(|old| Picture { source: default(), ..old });
        let Some(new) = picture.map(|(picture, _)| *picture).or(nothing) else { return };
        let looks = |it: Picture| (it.image, it.source, it.flip_x, it.flip_y, it.alpha);
        if old.map(looks) != Some(looks(new)) {
            write(&mut self.sprite, &new, old, shared);
        }
        if let Some((picture, point)) = picture {
            self.anchor.set_if_neq(anchor(picture, point));
        }
        self.shown.0 = Some(new);
    }
}

/// Changes in `sprite` what differs between `old` and `new`. With no `old`, its opacity and flips
/// are the game's, and stay unless `new` has its own.
fn write(sprite: &mut Sprite, new: &Picture, old: Option<Picture>, shared: &Shared) {
    if old.is_none_or(|old| old.image != new.image) {
        sprite.image = shared.images.get(new.image.0 as usize).cloned().unwrap_or_default();
    }
    let old = old.unwrap_or(Picture::new(new.image, new.source));
    let corner = Vec2::new(new.source.x as f32, new.source.y as f32);
    sprite.rect = Some(Rect { min: corner, max: corner + size(new) });
    sprite.flip_x ^= old.flip_x != new.flip_x;
    sprite.flip_y ^= old.flip_y != new.flip_y;
    if old.alpha != new.alpha {
        sprite.color.set_alpha(new.alpha as f32);
    }
}

fn size(picture: &Picture) -> Vec2 {
    Vec2::new(picture.source.width as f32, picture.source.height as f32)
}

/// The anchor at `point`, which is measured from the top left corner of `picture`.
fn anchor(picture: &Picture, point: kineo::Vec2) -> Anchor {
    let share = Vec2::new(point.x as f32, point.y as f32) / size(picture);
    Anchor(Vec2::new(share.x - 0.5, 0.5 - share.y))
}

/// Where the pivot of the draw at `index` lies, and how the draw is turned about it.
fn placed(picture: &Picture, index: usize) -> Transform {
    let pivot = picture.position + picture.pivot;
    Transform::from_xyz(pivot.x as f32, -pivot.y as f32, index as f32 * DEPTH_STEP)
        .with_rotation(Quat::from_rotation_z(-picture.angle.to_radians() as f32))
}

/// Gives draws the colour of their player's own sprite, so that a game tints every sprite alike.
pub(crate) fn tint_draws(
    mut draws: Query<(&ChildOf, &Shown, &mut Sprite), With<KineoDraw>>,
    players: Query<Ref<Sprite>, Without<KineoDraw>>,
) {
    for (child_of, Shown(shown), mut sprite) in &mut draws {
        let (Ok(own), Some(shown)) = (players.get(child_of.parent()), shown) else { continue };
        if own.is_changed() || sprite.is_changed() {
            let color = own.color.with_alpha(own.color.alpha() * shown.alpha as f32);
            sprite.reborrow().map_unchanged(|sprite| &mut sprite.color).set_if_neq(color);
        }
    }
}

pub(crate) fn despawn_draws(
    removal: On<Remove, KineoPlayer>,
    children: Query<&Children>,
    draws: Query<(), With<KineoDraw>>,
    mut commands: Commands,
) {
    for &child in children.get(removal.entity).into_iter().flatten() {
        if draws.contains(child) {
            commands.entity(child).try_despawn();
        }
    }
}
