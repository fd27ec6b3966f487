//! Plays `*.kineo.toml` and Aseprite files in [Bevy](https://bevy.org).
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_kineo::{KineoEvent, KineoMessage, KineoPlayer, KineoPlugin};
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(KineoPlayer::new(assets.load("knight.kineo.toml")).playing("walk"));
//! }
//!
//! fn listen(mut messages: MessageReader<KineoMessage>) {
//!     for message in messages.read() {
//!         if let KineoEvent::Named(name) = &message.event {
//!             info!("{} raised {name}", message.entity);
//!         }
//!     }
//! }
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, KineoPlugin))
//!     .add_systems(Startup, spawn)
//!     .add_systems(Update, listen)
//!     .run();
//! ```
//!
//! The crate asks Bevy for no renderer. A game adds Bevy's `2d` feature to draw, and `file_watcher`
//! to see a file change as it is saved.

mod animate;
mod asset;
mod message;
mod paint;
mod player;

use bevy::app::AnimationSystems;
use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

pub use asset::KineoSprite;
pub use kineo;
pub use message::{KineoEvent, KineoMessage};
pub use paint::KineoDraw;
pub use player::KineoPlayer;

/// Loads [`KineoSprite`]s and plays every [`KineoPlayer`]. Add it after Bevy's own plugins.
#[derive(Debug, Default)]
pub struct KineoPlugin;

/// The systems that advance players, in `PostUpdate`. What a game asks for during `Update` is
/// therefore drawn in the same frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct KineoSystems;

impl Plugin for KineoPlugin {
    fn build(&self, app: &mut App) {
        let when = KineoSystems
            .in_set(AnimationSystems)
            .after(AssetEventSystems)
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::CalculateBounds)
            .before(VisibilitySystems::VisibilityPropagate);
        app.init_asset::<KineoSprite>()
            .register_asset_loader(asset::Loader)
            .add_message::<KineoMessage>()
            .configure_sets(PostUpdate, when)
            .add_systems(
                PostUpdate,
                (animate::animate, paint::tint_draws).chain().in_set(KineoSystems),
            )
            .add_observer(paint::despawn_draws);
    }
}
