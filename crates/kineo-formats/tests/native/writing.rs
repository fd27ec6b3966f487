//! What `--to kineo` makes.

use std::path::Path;

use kineo::{Player, Vec2};
use kineo_formats::{Job, Location, Options, Output, Target};

use crate::{HEAD, VERSION_1, assert_same_poses, findings, png, read, reopen, sprite_of, write};

fn paths(output: &Output) -> Vec<&Path> {
    output.files.iter().map(|(path, _)| path.as_path()).collect()
}

fn target() -> &'static Target {
    Target::implied_by(Path::new("copy.kineo.toml")).unwrap()
}

#[test]
fn a_plain_sprite_is_written_as_a_person_would() {
    let rest = "[animations.walk]\nframes = [0, 1, 2]\ntiming = [3]\nevents = { 1 = 'step' }\n\
                [animations.'fall over']\nfps = 12\nrepeat = 'once'\nframes = [4, 'none']\npivot = [8, 16]";
    let document = read(format!("{HEAD}{rest}"));
    let output = write(&document, "kineo", "out/knight.kineo.toml");
    assert_eq!(paths(&output), ["out/knight.sheet.png", "out/knight.kineo.toml"]);
    insta::assert_snapshot!(String::from_utf8_lossy(&output.files[1].1));

    let copy = reopen(&output, "out/knight.kineo.toml");
    let image = kineo::ImageId(0);
    assert_eq!(copy.images.decode(image), document.images.decode(image));
}

#[test]
fn every_key_of_version_1_survives() {
    let document = read(VERSION_1);
    let output = write(&document, "kineo", "copy.kineo.toml");
    let copy = reopen(&output, "copy.kineo.toml");
    assert_eq!((output.diagnostics.len(), findings(&copy)), (0, vec![]));
    assert_same_poses((&document, &sprite_of(&document)), (&copy, &sprite_of(&copy)));
}

#[test]
fn one_animation_and_one_facing_can_be_chosen() {
    let (document, options, west) = (read(VERSION_1), Options::default(), Vec2::new(-1.0, 0.0));
    let whole = Job::new(&document, &options, Path::new("copy.kineo.toml"));
    let output =
        target().write(&Job { animation: Some("walk"), facing: Some(west), ..whole }).unwrap();
    let copy = sprite_of(&reopen(&output, "copy.kineo.toml"));
    assert_eq!((copy.animations().len(), copy.animations()[0].facings.len()), (1, 1));

    let mut original = Player::new(sprite_of(&document));
    original.face(west);
    assert_eq!(Player::new(copy).pose(), original.pose());
}

#[test]
fn several_sprites_go_to_a_folder_and_share_their_image() {
    let text = format!("{HEAD}[animations.a]").into_bytes();
    let files =
        [("a.kineo.toml", text.clone()), ("b.kineo.toml", text), ("knight.png", png(16, 16))];
    let options = Options::default();
    let document = kineo_formats::read(Location::in_memory(files), &options).unwrap();
    let output = write(&document, "kineo", "out");
    assert_eq!(paths(&output), ["out/a.knight.png", "out/a.kineo.toml", "out/b.kineo.toml"]);
    assert_eq!(findings(&reopen(&output, "out")), [""; 0]);

    let refusal = target().write(&Job::new(&document, &options, Path::new("one.kineo.toml")));
    assert_eq!(refusal.unwrap_err().message, "a file holds one sprite, but there are 2");
}
