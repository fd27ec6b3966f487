//! Recording a player as a list of poses.

use kineo::{Draw, ImageId, Picture, Player, Pose, Rect, Time, Vec3};

use crate::Error;

/// The longest common period of a sprite's layers that is recorded whole.
pub const LONGEST_PERIOD: Time = Time::from_millis(60_000);

/// The most poses that a film holds.
pub const MAX_SHOTS: usize = 100_000;

/// The most draws and boxes in all the poses of a film.
pub const MAX_DRAWS: usize = 2_000_000;

/// A change of animation at a set moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The name of the animation to change to.
    pub animation: String,
    /// When, from the start of the film.
    pub at: Time,
}

/// What happens during a film.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Changes of animation, in any order.
    pub switches: Vec<Switch>,
    /// How long to record. The default ends with a seamless loop of the last animation.
    pub duration: Option<Time>,
}

impl Script {
    /// A copy of `player` that has followed the script up to `time`.
    pub fn play(&self, player: &Player, time: Time) -> Result<Player, Error> {
        let (mut player, mut now) = (player.clone(), Time::ZERO);
        for switch in self.in_order().into_iter().take_while(|switch| switch.at <= time) {
            player.advance(switch.at - now);
            player.switch(switch.animation.as_str())?;
            now = switch.at;
        }
        player.advance(time - now);
        Ok(player)
    }

    fn in_order(&self) -> Vec<&Switch> {
        let mut switches: Vec<_> = self.switches.iter().collect();
        switches.sort_by_key(|switch| switch.at);
        switches
    }
}

/// One pose of a film.
#[derive(Clone, Debug)]
pub struct Shot {
    /// What is shown.
    pub pose: Pose,
    /// The kind of collision of each of the pose's boxes.
    pub collisions: Vec<String>,
    /// How long it is shown.
    pub duration: Time,
}

/// Poses with their durations, and the area that holds them all.
#[derive(Clone, Debug)]
pub struct Film {
    /// One for each change of frame, so neighbours may look alike. There is at least one.
    pub shots: Vec<Shot>,
    /// The union of all draws, from the origin of the sprite. It has at least one pixel.
    pub canvas: Rect,
    /// The point from which anchors are measured.
    pub foot: Vec3,
    /// Whether the last animation loops.
    pub loops: bool,
    /// The length of a seamless loop, if that is over [`LONGEST_PERIOD`] and was not recorded.
    pub unseamless: Option<Time>,
    /// Whether the shots at the end that draw only transparent pixels are left out as the film is
    /// painted. The first shot always stays.
    pub drop_blank_tail: bool,
}

impl Film {
    /// Records what `player`, which should run at normal speed, shows as it follows `script`.
    pub fn record(player: &Player, script: &Script) -> Result<Self, Error> {
        let last_switch = script.switches.iter().map(|switch| switch.at).max().unwrap_or_default();
        let last = script.play(player, last_switch)?;
        let (cycle, loops) = (last.cycle(), last.animation().beats.repeat().loops());
        let too_long = loops && cycle.seamless() > LONGEST_PERIOD.max(cycle.longest);
        let natural = match loops && !too_long {
            true => cycle.seamless(),
            false => cycle.longest.max(cycle.settled),
        };
        let mut film = Self {
            shots: Vec::new(),
            canvas: Rect::default(),
            foot: player.sprite().foot(),
            loops,
            unseamless: (too_long && script.duration.is_none()).then(|| cycle.seamless()),
            drop_blank_tail: false,
        };

        let end = script.duration.unwrap_or(last_switch + natural).max(Time::from_ticks(1));
        let mut switches = script.in_order().into_iter().peekable();
        let (mut player, mut now, mut draws) = (player.clone(), Time::ZERO, 0);
        while now < end {
            while let Some(switch) = switches.next_if(|switch| switch.at <= now) {
                player.switch(switch.animation.as_str())?;
            }
            for (count, limit, what) in
                [(film.shots.len(), MAX_SHOTS, "frames"), (draws, MAX_DRAWS, "draws and boxes")]
            {
                if count >= limit {
                    let problem = format!("{end} of this animation is more than {limit} {what}");
                    return Err(Error::TooLarge(problem));
                }
            }
            let stop = switches.peek().map_or(end, |switch| switch.at.min(end));
            let duration = player.until_change().unwrap_or(Time::MAX).min(stop - now);
            film.shoot(&player, duration);
            draws +=
                film.shots.last().map_or(0, |shot| shot.pose.draws.len() + shot.pose.boxes.len());
            player.advance(duration);
            now += duration;
        }
        if film.canvas.is_empty() {
            film.canvas = Rect::new(0, 0, 1, 1);
        }
        Ok(film)
    }

    /// The single pose at `time`, on the canvas of the whole film so that stills line up.
    pub fn still(player: &Player, script: &Script, time: Time) -> Result<Self, Error> {
        let mut film =
            Self { shots: Vec::new(), unseamless: None, ..Self::record(player, script)? };
        film.shoot(&script.play(player, time)?, Time::SECOND);
        Ok(film)
    }

    /// A still of the whole of the first image, which has this size.
    pub fn of_image(width: u32, height: u32) -> Self {
        let canvas = Rect::new(0, 0, width, height);
        let mut pose = Pose::default();
        pose.draws.push(Draw { part: 0, layer: 0, picture: Picture::new(ImageId(0), canvas) });
        let shots = vec![Shot { pose, collisions: Vec::new(), duration: Time::SECOND }];
        Self {
            shots,
            canvas,
            foot: Vec3::ZERO,
            loops: false,
            unseamless: None,
            drop_blank_tail: false,
        }
    }

    /// How long the film lasts.
    pub fn duration(&self) -> Time {
        self.shots.iter().map(|shot| shot.duration).sum()
    }

    fn shoot(&mut self, player: &Player, duration: Time) {
        let pose = player.pose();
        let least = player.animation().canvas.unwrap_or_default();
        self.canvas = self.canvas.union(least).union(pose.bounds());
        let collisions = pose.boxes.iter().map(|b| player.collision(b.part).to_owned()).collect();
        self.shots.push(Shot { pose, collisions, duration });
    }
}
