// The clock, and the buttons that run it.

import { byId, icon } from "./dom.js";
import { state, update, watch } from "./state.js";

/** Seconds for which an animation that plays once rests on its end, before it is shown again. */
export const REST = 0.6;
/** Each switch is played again on the server for every request, so only so many are kept. */
const MOST_SWITCHES = 32;

/** @param {number} clock Where to stop. */
export function pauseAt(clock) {
  update({ playing: false, clock });
}

/**
 * While playing, changes animation as the game would: parts that are not reset run on.
 * While paused, starts it with nothing played before.
 * @param {string} animation
 */
export function chooseAnimation(animation) {
  const { reel, playing, clock, skim } = state;
  const switching = reel && playing && !skim && animation !== reel.take.animation;
  /** @type {[string, number][]} */
  const after = switching
    ? [...(reel.wish.after ?? []), [reel.take.animation, Number(clock.toFixed(3))]]
    : [];
  update({ animation, after: after.slice(-MOST_SWITCHES), skim: null, cue: 0 });
}

/** @param {number} way */
function step(way) {
  const shots = state.reel?.take.shots;
  if (shots) pauseAt(shots[(state.shot + way + shots.length) % shots.length].start);
}

function toggle() {
  const { reel, playing, clock } = state;
  if (!reel) return;
  const ended = reel.take.loopFrom === null && clock >= reel.take.duration;
  if (playing) pauseAt(reel.timeAt(clock));
  else update({ playing: true, clock: ended ? 0 : clock });
}

/** @param {number} seconds */
function advance(seconds) {
  if (!state.reel) return;
  const { duration, loopFrom } = state.reel.take;
  const clock = state.clock + seconds * state.speed;
  if (loopFrom !== null || clock < duration) update({ clock });
  else if (!state.replay) pauseAt(duration);
  else update({ clock: clock < duration + REST * state.speed ? clock : 0 });
}

/**
 * Calls `tick` before each frame of the screen, with the seconds since the last.
 * @param {(seconds: number) => void} tick
 */
export function everyFrame(tick) {
  /** No frames come while the tab is hidden, and that time does not count. */
  const LONGEST = 0.25;
  let before = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    tick(Math.min(Math.max(0, now - before) / 1000, LONGEST));
    before = now;
  });
}

export function mountTransport() {
  const speed = byId("speed", HTMLSelectElement);
  byId("play").onclick = toggle;
  byId("rewind").onclick = () => update({ clock: 0 });
  byId("step-back").onclick = () => step(-1);
  byId("step-on").onclick = () => step(1);
  byId("replay").onclick = () => update({ replay: !state.replay });
  byId("forget").onclick = () => update({ after: [], cue: 0 });
  speed.onchange = () => update({ speed: Number(speed.value) });
  everyFrame((seconds) => state.playing && advance(seconds));

  watch(["playing"], () => {
    byId("play").replaceChildren(icon(state.playing ? "pause" : "play"));
    byId("play").ariaLabel = state.playing ? "Pause" : "Play";
  });
  watch(["reel", "replay"], () => {
    const { reel } = state;
    byId("replay").ariaPressed = `${state.replay}`;
    byId("replay").hidden = reel?.take.loopFrom !== null;
    const [name, seconds] = reel?.wish.after?.at(-1) ?? [];
    byId("switched").hidden = name === undefined;
    byId("switched-from").textContent = `after ${seconds?.toFixed(2)} s of ${name}`;
  });
  watch(["reel", "clock"], () => {
    const { reel, clock, shot } = state;
    byId("time").textContent = (reel?.timeAt(clock) ?? 0).toFixed(3);
    byId("length").textContent = ` / ${(reel?.take.duration ?? 0).toFixed(3)} s`;
    byId("frame").textContent = reel ? `frame ${shot + 1} of ${reel.take.shots.length}` : "";
  });
}
