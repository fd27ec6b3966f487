// The selection in the address, so that a reload, a link or the back button brings it back.

import { openSprite, SELECTION, state, watch } from "./state.js";

const OVERLAYS = /** @type {const} */ (["boxes", "anchor", "onion"]);
/** Browsers refuse to change the address as often as a scrub changes the time. */
const SETTLE_MILLISECONDS = 150;

/** @param {string} sprite */
export function linkTo(sprite) {
  return `#${new URLSearchParams({ sprite })}`;
}

function write() {
  if (state.sprite === null) return "#gallery";
  const query = new URLSearchParams({ sprite: state.sprite });
  if (state.animation !== null) query.set("animation", state.animation);
  for (const [name, seconds] of state.after) query.append("after", `${name}@${seconds}`);
  if (state.facing !== null) query.set("facing", `${state.facing}`);
  if (!state.playing) query.set("at", `${state.cue ?? state.clock}`);
  for (const key of state.hidden) query.append("hide", key);
  if (state.solo !== null) query.set("solo", state.solo);
  for (const overlay of OVERLAYS) if (state[overlay]) query.append("show", overlay);
  if (state.background) query.set("background", state.background.slice(1));
  return `#${query}`;
}

/** @param {string | null} text */
function number(text) {
  return text && Number.isFinite(Number(text)) ? Number(text) : null;
}

function read() {
  const query = new URLSearchParams(location.hash.slice(1));
  const at = number(query.get("at"));
  const background = query.get("background")?.match(/^[0-9a-f]{6}$/i);
  const after = query.getAll("after").map((text) => {
    const split = text.lastIndexOf("@");
    return /** @type {[string, number]} */ ([
      text.slice(0, split),
      number(text.slice(split + 1)) ?? 0,
    ]);
  });
  const shown = OVERLAYS.filter((overlay) => query.getAll("show").includes(overlay));
  openSprite(query.get("sprite"), {
    animation: query.get("animation"),
    after,
    facing: number(query.get("facing")),
    hidden: query.getAll("hide"),
    solo: query.get("solo"),
    ...(at !== null && { playing: false, cue: Math.max(0, at) }),
    ...(background && { background: `#${background[0]}` }),
    ...Object.fromEntries(shown.map((overlay) => [overlay, true])),
  });
}

/** @param {import("./types.js").Catalogue["opening"]} opening For an address that selects nothing. */
export function followAddress({ sprite, ...choices }) {
  if (location.hash) read();
  else openSprite(sprite, choices);
  addEventListener("hashchange", read);

  let timer = 0;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", write()), SETTLE_MILLISECONDS);
  };
  watch([...SELECTION, "playing", ...OVERLAYS], later);
  watch(["clock"], () => state.playing || later());
}
