//! The system that lets time pass.

use bevy::prelude::*;
use kineo::{Player, Pose, Speed};

use crate::paint::{Canvas, Painter};
use crate::{KineoDraw, KineoMessage, KineoPlayer, KineoSprite};

pub(crate) fn animate(
    time: Res<Time>,
    sprites: Res<Assets<KineoSprite>>,
    mut asset_events: MessageReader<AssetEvent<KineoSprite>>,
    mut players: Query<(Entity, &mut KineoPlayer, Canvas), Without<KineoDraw>>,
    mut painter: Painter,
    mut messages: MessageWriter<KineoMessage>,
    mut pose: Local<Pose>,
) {
    let reloaded = asset_events.read().filter_map(|event| match event {
        AssetEvent::Modified { id } => Some(*id),
        _ => None,
    });
    let (reloaded, delta): (Vec<_>, _) = (reloaded.collect(), kineo::Time::from(time.delta()));

    for (entity, mut component, mut canvas) in &mut players {
        let (state, mut step) = (component.bypass_change_detection(), delta);
        let attaching = state.loaded.is_none() || reloaded.contains(&state.sprite().id());
        if attaching && let Some(sprite) = sprites.get(state.sprite()) {
            // The time that passed before a sprite appeared is not taken from its first frame.
            if state.loaded.is_none() {
                step = kineo::Time::ZERO;
            }
            state.attach(sprite);
            painter.clear(entity, &mut canvas);
        }
        let Some((player, shared)) = &mut state.loaded else { continue };
        if step < state.calm {
            state.calm = state.calm - step;
            player.advance(step);
            continue;
        }

        player.advance_with(step, |animation, event| {
            let index = shared.sprite.animations().element_offset(animation).unwrap_or_default();
            messages.write(KineoMessage {
                entity,
                animation: shared.names[index].clone(),
                event: event.into(),
            });
        });
        player.pose_into(&mut pose);
        painter.paint(entity, &mut canvas, &pose.draws, shared);
        state.calm = calm(player);
        component.set_changed();
    }
}

/// A time in which, at its speed, `player` is sure to reach no new picture and no new beat.
fn calm(player: &Player) -> kineo::Time {
    let next_beat = player.animation().beats.remaining(player.time());
    let next = player.until_change().into_iter().chain(next_beat).min();
    match (next, u64::from(player.speed().thousandths())) {
        (Some(next), speed @ 1..) if !player.is_paused() => {
            // Less than a tick may have been carried over from earlier steps.
            let ticks = (next.ticks() - 1).saturating_mul(Speed::NORMAL.thousandths().into());
            kineo::Time::from_ticks(ticks / speed)
        }
        _ => kineo::Time::MAX,
    }
}
