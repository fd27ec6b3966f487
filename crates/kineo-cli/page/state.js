// All that the page knows and the user has chosen. Panels watch the parts that they show.

/** @import { Catalogue, Finding, Skim } from "./types.js" */
/** @import { Reel } from "./reel.js" */

/** What starts afresh with each sprite. */
const UNCHOSEN = {
  animation: /** @type {string | null} */ (null),
  after: /** @type {[string, number][]} */ ([]),
  hidden: /** @type {string[]} */ ([]),
  solo: /** @type {string | null} */ (null),
  skim: /** @type {Skim | null} */ (null),
  /** The index of the row whose cells the sheet numbers; null for the one with the most. */
  row: /** @type {number | null} */ (null),
  reel: /** @type {Reel | null} */ (null),
  /** Why `reel` is not what was asked for. */
  fault: /** @type {Finding | null} */ (null),
  /** The time at which the next reel starts; null to carry on from `clock`. */
  cue: /** @type {number | null} */ (0),
};

export const state = {
  ...UNCHOSEN,
  catalogue: /** @type {Catalogue | null} */ (null),
  connected: true,
  theme: "",
  /** Null in the gallery. */
  sprite: /** @type {string | null} */ (null),
  facing: /** @type {number | null} */ (null),
  playing: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  /** Whether an animation that plays once is shown again and again. */
  replay: true,
  speed: 1,
  /** Seconds since the animation began. It runs on past the end of a loop. */
  clock: 0,
  /** The index of the shot that `clock` falls in. */
  shot: 0,
  /** Counts the batches of pictures that have arrived. */
  arrivals: 0,
  boxes: false,
  anchor: false,
  onion: false,
  /** A colour as `#rrggbb`, or null for a chequerboard. */
  background: /** @type {string | null} */ (null),
};

/** @typedef {typeof state} State */

/** The choices that decide what is played, and that the address holds. */
export const SELECTION = /** @type {const} */ ([
  "sprite",
  "animation",
  "after",
  "facing",
  "hidden",
  "solo",
  "background",
]);

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];

/**
 * Calls `react` now, and again whenever one of `keys` changes.
 * @param {(keyof State)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

/** @param {Partial<State>} change */
export function update(change) {
  const before = { ...state };
  Object.assign(state, change);
  state.shot = state.reel?.shotAt(state.clock) ?? 0;
  const due = watchers.filter(({ keys }) => keys.some((key) => state[key] !== before[key]));
  for (const { react } of due) react();
}

/**
 * Shows a sprite on the stage, or with null the gallery.
 * @param {string | null} sprite
 * @param {Partial<State>} choices
 */
export function openSprite(sprite, choices = {}) {
  update({ ...UNCHOSEN, sprite, ...choices });
}

export function currentSprite() {
  return state.catalogue?.sprites.find((sprite) => sprite.id === state.sprite);
}

/** The index of the row that the sheet panel is about. */
export function currentRow() {
  const { row, reel } = state;
  return row !== null && reel?.take.rows[row]?.frames.some(Boolean) ? row : (reel?.richestRow ?? 0);
}
