//! The plugin in a headless app, on a manual clock, with its assets in memory.

mod drawing;
mod loading;
mod playing;

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy::image::{CompressedImageFormats, ImageLoader};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_kineo::{KineoDraw, KineoEvent, KineoMessage, KineoPlayer, KineoPlugin};

/// Animations of `coin.png`, which has 4 x 2 cells.
const COIN: &str = r#"
version = 1
sheets.coin = { image = "coin.png", size = [16, 16], pivot = [8, 16] }

[animations.spin]
frames = [0, 1, 2, 3]
events = { 2 = "glint" }
facings = { e = {}, w = { mirror = "e" } }

[animations.drop]
frames = [4, "none", 5]
repeat = "once"
"#;

fn example(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../examples/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Stands in for the file watcher, whose reports [`Game::save`] sends.
struct Watcher;
impl AssetWatcher for Watcher {}

type Report = Box<dyn Fn(AssetSourceEvent) + Send + Sync>;

struct Game {
    app: App,
    files: Dir,
    report: Arc<OnceLock<Report>>,
}

impl Game {
    /// A game whose assets are `coin.kineo.toml` and its image.
    fn new() -> Self {
        let (files, report) = (Dir::default(), Arc::new(OnceLock::<Report>::new()));
        files.insert_asset_text(Path::new("coin.kineo.toml"), COIN);
        files.insert_asset(Path::new("coin.png"), example("art/coin.png"));
        let (root, slot) = (files.clone(), report.clone());
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let source = source.with_watcher(move |sender| {
            _ = slot.set(Box::new(move |event| sender.try_send(event).unwrap()));
            Some(Box::new(Watcher))
        });

        let mut app = App::new();
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..default() };
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((MinimalPlugins, assets, ImagePlugin::default(), KineoPlugin))
            .register_asset_loader(ImageLoader::new(CompressedImageFormats::NONE));
        app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::MAX);
        Self { app, files, report }
    }

    /// Adds or changes a file.
    fn save(&self, path: &str, content: impl Into<Vec<u8>>) {
        self.files.insert_asset(Path::new(path), content.into());
        self.report.get().unwrap()(AssetSourceEvent::ModifiedAsset(path.into()));
    }

    fn assets(&self) -> &AssetServer {
        self.app.world().resource()
    }

    /// Spawns a player after `prepare` has given it orders, and waits for its sprite.
    fn spawn_with(&mut self, path: &'static str, prepare: impl FnOnce(&mut KineoPlayer)) -> Entity {
        let handle = self.assets().load(path);
        let mut player = KineoPlayer::new(handle.clone());
        prepare(&mut player);
        let entity = self.app.world_mut().spawn(player).id();
        self.wait_until(|game| game.get::<KineoPlayer>(entity).player().is_some());
        entity
    }

    fn spawn(&mut self, path: &'static str) -> Entity {
        self.spawn_with(path, |_| {})
    }

    /// Runs frames in which no time passes, while assets load.
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(30), "it never happened");
            self.run(0);
        }
    }

    fn run(&mut self, millis: u64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)));
        self.app.update();
    }

    fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app.world().get(entity).unwrap()
    }

    fn player(&mut self, entity: Entity) -> Mut<'_, KineoPlayer> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    /// The number of the cell of `coin.png` that is shown.
    fn cell(&self, entity: Entity) -> Option<u32> {
        let rect = self.get::<Sprite>(entity).rect.unwrap();
        (!rect.is_empty()).then_some((rect.min.x / 16.0 + rect.min.y / 4.0) as u32)
    }

    /// The children that show a draw.
    fn draws(&self, entity: Entity) -> Vec<Entity> {
        let world = self.app.world();
        let children = world.get::<Children>(entity).into_iter().flatten().copied();
        let shows = |&child: &Entity| {
            world.get::<KineoDraw>(child).is_some()
                && self.get::<Visibility>(child) != Visibility::Hidden
                && !self.get::<Sprite>(child).rect.unwrap().is_empty()
        };
        children.filter(shows).collect()
    }

    /// The messages since this was last asked.
    fn events(&mut self) -> Vec<(String, KineoEvent)> {
        let mut messages = self.app.world_mut().resource_mut::<Messages<KineoMessage>>();
        messages.drain().map(|message| (message.animation.to_string(), message.event)).collect()
    }
}
