// Keeping the catalogue in step with the files, and the stage's reel in step with the choices.

/** @import { Catalogue, Wish } from "./types.js" */
import { ask, faultOf } from "./api.js";
import { Reel } from "./reel.js";
import { currentSprite, SELECTION, state, update, watch } from "./state.js";

const STAGE_PIXELS = 1 << 25;
const RETRY_MILLISECONDS = 2000;

/**
 * Waits for a catalogue other than the one that the page has; null if none came in time.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Catalogue | null>}
 */
export async function nextCatalogue(signal) {
  const version = state.connected ? (state.catalogue?.version ?? 0) : 0;
  return (await ask("catalogue", { version }, signal)).json();
}

/** A hidden tab stops listening, because a browser allows only a few connections to one server. */
export function followSaves() {
  let listening = new AbortController();
  const listen = async () => {
    listening.abort();
    listening = new AbortController();
    const { signal } = listening;
    while (!signal.aborted && !document.hidden) {
      try {
        const catalogue = (await nextCatalogue(signal)) ?? state.catalogue;
        update({ catalogue, connected: true });
      } catch {
        if (signal.aborted) return;
        update({ connected: false });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  };
  document.addEventListener("visibilitychange", listen);
  listen();
}

/**
 * What the choices come to. An animation that a save took away stays chosen, in case the next
 * save brings it back, but is not asked for.
 * @param {string} sprite
 * @returns {Wish}
 */
function currentWish(sprite) {
  // An opaque picture would cover the onion skin beneath it.
  const background = state.onion ? undefined : rgba(state.background);
  if (state.skim) return { sprite, background, skim: state.skim };
  const names = new Set(currentSprite()?.animations.map(({ name }) => name));
  const animation = state.animation !== null && names.has(state.animation) ? state.animation : null;
  const after = state.after.filter(([name]) => names.has(name));
  const { facing, hidden, solo } = state;
  return { sprite, background, animation, after, facing, hidden, solo };
}

/** @param {string | null} colour As `#rrggbb`. */
export function rgba(colour) {
  const channels = colour?.match(/\w\w/g)?.map((pair) => Number.parseInt(pair, 16));
  return channels && [...channels, 255];
}

/** If a reel cannot be had, the last good one stays and the reason is shown with it. */
export function followChoices() {
  let loading = new AbortController();
  /** @param {unknown} error */
  const onError = (error) => update({ fault: faultOf(error) ?? state.fault });
  const load = () => {
    loading.abort();
    loading = new AbortController();
    if (state.sprite === null || !state.catalogue) return;
    const clock = () => state.cue ?? state.clock;
    Reel.load(currentWish(state.sprite), {
      version: state.catalogue.version,
      clock,
      budget: STAGE_PIXELS,
      signal: loading.signal,
      onArrival: () => update({ arrivals: state.arrivals + 1 }),
      onError,
    }).then((reel) => update({ reel, clock: clock(), cue: null, fault: null }), onError);
  };
  watch([...SELECTION, "catalogue", "skim", "onion"], load);
}
