// Keyboard shortcuts, and the list of them.

import { stepFacing } from "./dial.js";
import { byId, make } from "./dom.js";
import { stepAnimation } from "./sidebar.js";
import { state, update } from "./state.js";

/** @param {string} id A button that is disabled ignores this, as it would a click. */
const press = (id) => () => byId(id).click();

/** @param {number} way */
const stepSpeed = (way) => () => {
  const speed = byId("speed", HTMLSelectElement);
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + way, speed.length - 1));
  update({ speed: Number(speed.value) });
};

function back() {
  if (state.skim) update({ skim: null });
  else location.hash = "gallery";
}

function search() {
  location.hash = "gallery";
  update({ sprite: null, reel: null });
  byId("search").focus();
}

/** @type {[what: string, keys: Record<string, () => void>][]} */
const ON_STAGE = [
  ["Play or pause", { " ": press("play") }],
  ["Step a frame", { ArrowLeft: press("step-back"), ArrowRight: press("step-on") }],
  ["Go to the start", { Home: press("rewind") }],
  ["Slower, faster", { ",": stepSpeed(-1), ".": stepSpeed(1) }],
  ["Change animation", { ArrowUp: () => stepAnimation(-1), ArrowDown: () => stepAnimation(1) }],
  ["Turn", { q: () => stepFacing(-1), e: () => stepFacing(1) }],
  ["Change sprite", { "[": press("sprite-before"), "]": press("sprite-after") }],
  ["Zoom to fit, out, in", { "-": press("zoom-out"), "+": press("zoom-in"), 0: press("zoom-fit") }],
  ["Boxes, anchor, onion skin", { b: press("boxes"), a: press("anchor"), o: press("onion") }],
  ["Widen the sheet", { w: press("widen") }],
  ["Download", { d: press("download") }],
  ["Leave a skim, or the stage", { Escape: back }],
];

/** @type {typeof ON_STAGE} */
const ANYWHERE = [
  ["Search", { "/": search }],
  ["Light or dark", { t: press("theme") }],
  ["These shortcuts", { "?": press("help") }],
];

/** @type {Record<string, string>} */
const CAPS = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

/** @param {KeyboardEvent} event Whether the focused control or the browser has a use for it. */
function taken(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (event.key === "Escape" && document.querySelector(":popover-open")) return true;
  return (
    event.target instanceof Element &&
    event.target.matches(event.key === " " ? "input, select, button" : "input, select")
  );
}

export function mountKeys() {
  const lines = [...ON_STAGE, ...ANYWHERE].flatMap(([what, keys]) => {
    const cap = (/** @type {string} */ key) =>
      CAPS[key] ?? key.replace(/^./, (first) => first.toUpperCase());
    return [
      make("dt", {}, what),
      make("dd", {}, ...Object.keys(keys).map((key) => make("kbd", {}, cap(key)))),
    ];
  });
  byId("shortcuts").append(...lines);

  addEventListener("keydown", (event) => {
    const key =
      event.key === "=" ? "+" : event.key.replace(/^.$/, (letter) => letter.toLowerCase());
    const table = state.sprite === null ? ANYWHERE : [...ON_STAGE, ...ANYWHERE];
    const action = table.map(([, keys]) => keys[key]).find(Boolean);
    if (!action || taken(event)) return;
    event.preventDefault();
    action();
  });
  // A button that was clicked with a pointer lets go of the focus, so that Space still plays.
  addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    if (detail > 0 && focused instanceof HTMLButtonElement) focused.blur();
  });
}
