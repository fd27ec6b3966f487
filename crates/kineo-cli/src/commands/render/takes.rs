//! Working out which films an output pattern asks for.

use kineo::Player;
use kineo_formats::{Diagnostic, Document, Entry, facings};

use super::pattern::{Pattern, Placeholder};
use crate::args::Choice;
use crate::report::{self, Failure};

/// One animation of one sprite in one facing, and where it goes.
pub(super) struct Take<'a> {
    pub(super) entry: &'a Entry,
    pub(super) player: Player,
    /// Only `{frame}` is still open.
    pub(super) pattern: Pattern,
}

/// Every take that `pattern` and `choice` ask for. A sprite that cannot be played gives its
/// reason, and does not keep the others from being rendered.
pub(super) fn list<'a>(
    document: &'a Document,
    choice: &Choice,
    pattern: &Pattern,
) -> Result<Vec<Result<Take<'a>, Diagnostic>>, Failure> {
    let mut entries: Vec<_> = document.listed().collect();
    if choice.sprite.is_some() || !pattern.has(Placeholder::Sprite) || entries.len() < 2 {
        entries = vec![choice.entry(document)?];
    }
    // Asking all sprites for one animation means all that have it.
    let has_animation = |entry: &&Entry| entry.sprite.is_err() || choice.player(entry).is_ok();
    if entries.iter().any(has_animation) {
        entries.retain(has_animation);
    }
    if entries.len() > 1 {
        let findings: Vec<_> = entries.iter().flat_map(|entry| entry.diagnostics.clone()).collect();
        report::in_passing(&findings, false)?;
    }
    let takes = entries.into_iter().flat_map(|entry| match of_sprite(entry, choice, pattern) {
        Ok(takes) => takes.into_iter().map(Ok).collect(),
        Err(broken) => vec![Err(broken)],
    });
    Ok(takes.collect())
}

fn of_sprite<'a>(
    entry: &'a Entry,
    choice: &Choice,
    pattern: &Pattern,
) -> Result<Vec<Take<'a>>, Diagnostic> {
    let chosen = choice.player(entry)?;
    let players = match pattern.has(Placeholder::Animation) && choice.animation.is_none() {
        true => {
            let all = 0..chosen.sprite().animations().len();
            all.flat_map(|index| Player::starting(chosen.sprite().clone(), index)).collect()
        }
        false => vec![chosen.clone()],
    };
    let mut takes = Vec::new();
    for mut player in players {
        let animation = player.animation();
        let pattern = pattern
            .fill(Placeholder::Sprite, &entry.id)
            .fill(Placeholder::Animation, &animation.name);
        let mut directions = facings(animation);
        if !pattern.has(Placeholder::Facing) || choice.facing.is_some() {
            let (name, _) = directions.swap_remove(animation.compass.pick(chosen.direction()));
            directions = vec![(name, chosen.direction())];
        }
        for (name, direction) in directions {
            player.face(direction);
            takes.push(Take {
                entry,
                player: player.clone(),
                pattern: pattern.fill(Placeholder::Facing, &name),
            });
        }
    }
    Ok(takes)
}
