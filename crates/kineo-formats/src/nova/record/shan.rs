//! `shän`: the layers of a ship. Each holds sets of frames, and a set is one clockwise turn.
//!
//! ```text
//! @0   base: image, mask, sets, width, height, transparency
//! @12  alternate: image, mask, sets, width, height
//! @22  glow  @30 lights  @38 weapon  @64 shield: image, mask, width, height
//! @46  flags  @48 ticks for each step through the sets  @52 frames per turn
//! ```

use super::{Layout, Record, Reference, Word};
use crate::Diagnostic;
use crate::nova::resource::{Code, Resource};

pub(crate) struct Shan<'a> {
    pub(crate) record: Record<'a>,
    pub(crate) base: ShipLayer,
    /// The other layers that it has, bottom first.
    pub(crate) overlays: Vec<ShipLayer>,
    /// From 0 for solid to 32 for invisible.
    pub(crate) transparency: Word,
    pub(crate) sets: Sets,
    pub(crate) step_ticks: Word,
    pub(crate) frames_per_turn: Word,
}

#[derive(Clone, Copy)]
pub(crate) struct ShipLayer {
    pub(crate) role: Role,
    pub(crate) reference: Reference,
    /// The number of its sets, which the lights share with the base.
    pub(crate) sets: Word,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Base,
    Alternate,
    Glow,
    Lights,
    Weapon,
    Shield,
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        ["base", "alternate", "glow", "lights", "weapon", "shield"][self as usize]
    }
}

/// What the sets of the base are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sets {
    Banking,
    Folding,
    Carrying,
    Cycling,
    Unused,
}

impl<'a> Shan<'a> {
    pub(crate) const LAYOUT: &'static Layout = &Layout {
        code: Code::SHAN,
        name: "ShipAnimation",
        fields: &[
            ("base", 6),
            ("alternate", 5),
            ("glow", 4),
            ("lights", 4),
            ("weapon", 4),
            ("flags", 1),
            ("step_ticks", 1),
            ("weapon_fade", 1),
            ("frames_per_turn", 1),
            ("blink", 5),
            ("shield", 4),
            ("exit_points", 52),
            ("unused", 8),
        ],
    };

    pub(crate) fn read(resource: &'a Resource) -> Result<Self, Diagnostic> {
        let record = Record::new(resource, Self::LAYOUT)?;
        let layer = |role, image: usize, sets: usize, size: usize| {
            let [image, mask, width, height, sets] =
                [image, image + 2, size, size + 2, sets].map(|at| record.word(at));
            ShipLayer { role, reference: Reference { image, mask, width, height }, sets }
        };
        let mut overlays = vec![
            layer(Role::Alternate, 12, 16, 18),
            layer(Role::Glow, 22, 4, 26),
            layer(Role::Lights, 30, 4, 34),
            layer(Role::Weapon, 38, 4, 42),
            layer(Role::Shield, 64, 4, 68),
        ];
        overlays.retain(|layer| layer.reference.image.value > 0);
        let flags = record.word(46).value;
        let meanings =
            [(1, Sets::Banking), (2, Sets::Folding), (4, Sets::Carrying), (8, Sets::Cycling)];
        let sets = meanings.into_iter().find(|(flag, _)| flags & flag != 0);
        Ok(Self {
            record,
            base: layer(Role::Base, 0, 4, 6),
            overlays,
            transparency: record.word(10),
            sets: sets.map_or(Sets::Unused, |(_, meaning)| meaning),
            step_ticks: record.word(48),
            frames_per_turn: record.word(52),
        })
    }

    /// The frames per turn, or the usual number if the record gives none that makes sense.
    pub(crate) fn headings(&self) -> u32 {
        if self.frames_per_turn.value > 0 { self.frames_per_turn.at_least_one() } else { 36 }
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = &ShipLayer> {
        std::iter::once(&self.base).chain(&self.overlays)
    }
}
