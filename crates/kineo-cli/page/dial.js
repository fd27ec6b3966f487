// The dial that turns the sprite.

import { byId, makeSvg, onDrag } from "./dom.js";
import { state, update, watch } from "./state.js";

const SOUTH = 180;
const RADIUS = 40;
/** Degrees for one key press, on a sprite that follows any bearing. */
const FREE_STEP = 15;

/** @param {number} degrees */
const wrapped = (degrees) => ((degrees % 360) + 360) % 360;

/** @param {number} way 1 for the next facing clockwise, -1 for the one before. */
export function stepFacing(way) {
  const take = state.reel?.take;
  if (!take) return;
  if (take.turns) return update({ facing: wrapped((state.facing ?? SOUTH) + way * FREE_STEP) });
  const now = take.facings[take.facing].bearing;
  point((bearing) => wrapped(way * (bearing - now)) || 360);
}

/** @param {(bearing: number) => number} distance Turns to the facing for which this is least. */
function point(distance) {
  const bearings = state.reel?.take.facings.map(({ bearing }) => bearing) ?? [SOUTH];
  const best = bearings.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  update({ facing: wrapped(Number(best.toFixed(3))) });
}

export function mountDial() {
  const dial = byId("dial");
  const move = (/** @type {PointerEvent} */ event) => {
    const { left, top, width, height } = dial.getBoundingClientRect();
    const [x, y] = [event.clientX - left - width / 2, event.clientY - top - height / 2];
    const aim = wrapped(Math.round((Math.atan2(x, -y) * 180) / Math.PI));
    if (state.reel?.take.turns) update({ facing: aim });
    else point((bearing) => Math.min(wrapped(bearing - aim), wrapped(aim - bearing)));
  };
  onDrag(dial, () => ({ move }));
  dial.onkeydown = (event) => {
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    stepFacing(way);
  };

  watch(["reel"], () => {
    const take = state.reel?.take;
    byId("facing").hidden = !take || (take.facings.length < 2 && !take.turns);
    if (!take) return;
    const chosen = take.facings[take.facing];
    const bearing = wrapped(Math.round(take.turns ? (state.facing ?? SOUTH) : chosen.bearing));
    const size = Math.min(3.5, 70 / take.facings.length);
    const dots = take.facings.map((facing) => {
      const lit = facing === chosen && !take.turns;
      const place = { cy: -RADIUS, transform: `rotate(${facing.bearing})` };
      return makeSvg("circle", { ...place, r: lit ? 5 : size, class: lit ? "lit" : "" });
    });
    byId("dial-dots", SVGElement).replaceChildren(...dots);
    byId("needle", SVGElement).setAttribute("transform", `rotate(${bearing})`);
    const point =
      /^[a-z]/.test(chosen.name) && !take.turns ? `${chosen.name.toUpperCase()} · ` : "";
    byId("bearing").textContent = dial.ariaValueText = `${point}${bearing}°`;
    dial.ariaValueNow = `${bearing}`;
  });
}
