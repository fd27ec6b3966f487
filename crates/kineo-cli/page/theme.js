// Light and dark, and the theme's colours for drawing on a canvas.

import { byId } from "./dom.js";
import { state, update } from "./state.js";

const ROW_HUES = [262, 175, 60, 330, 215, 135, 20, 295, 95];

/** @type {Map<string, string>} */
const known = new Map();

export function mountTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const theme = localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
    document.documentElement.dataset.theme = theme;
    known.clear();
    update({ theme });
  };
  system.addEventListener("change", apply);
  byId("theme").onclick = () => {
    localStorage.setItem("theme", state.theme === "dark" ? "light" : "dark");
    apply();
  };
  apply();
}

/** @param {string} name A custom property of theme.css, without its dashes. */
export function token(name) {
  if (!known.has(name)) {
    known.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`));
  }
  return known.get(name) ?? "";
}

/**
 * The colour that ties a row of the timeline to its cells on the sheet.
 * @param {number} row
 */
export function rowColour(row, alpha = 1) {
  return `oklch(${token("row-tone")} ${ROW_HUES[row % ROW_HUES.length]} / ${alpha})`;
}

/** @param {number} size In pixels of the canvas. */
export function font(size, weight = 500) {
  return `${weight} ${size}px ${token("sans")}`;
}
