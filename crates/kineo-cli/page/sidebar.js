// The sprite's animations, and the facts of its definition.

import { byId, icon, make, refill } from "./dom.js";
import { currentSprite, state, watch } from "./state.js";
import { chooseAnimation } from "./transport.js";

/** @param {number} way 1 for the next animation, -1 for the one before. */
export function stepAnimation(way) {
  const names = currentSprite()?.animations.map(({ name }) => name) ?? [];
  const at = Math.max(0, names.indexOf(state.animation ?? ""));
  if (names.length > 1) chooseAnimation(names[(at + way + names.length) % names.length]);
}

export function mountSidebar() {
  watch(["catalogue", "sprite", "animation", "skim"], () => {
    const animations = currentSprite()?.animations ?? [];
    const chosen = Math.max(
      0,
      animations.findIndex(({ name }) => name === state.animation),
    );
    const items = animations.map(({ name, duration, repeat }, index) => {
      const properties = {
        title: `${name}: ${repeat ? "loops" : "plays once"}`,
        ariaLabel: name,
        ariaCurrent: `${index === chosen && !state.skim}`,
        onclick: () => chooseAnimation(name),
      };
      const length = make("small", {}, `${duration.toFixed(2)} s`);
      const button = make(
        "button",
        properties,
        icon(repeat ? "loop" : "once"),
        make("span", {}, name),
        length,
      );
      return make("li", {}, button);
    });
    refill(byId("animations"), items);
    byId("animation-count").textContent = `${animations.length}`;
  });
  watch(["animation", "sprite"], () => {
    byId("animations").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  });

  watch(["catalogue", "sprite"], () => {
    const sprite = currentSprite();
    const facts = Object.entries(sprite ? { format: sprite.format, ...sprite.facts } : {});
    const cells = facts.flatMap(([label, fact]) => [make("dt", {}, label), make("dd", {}, fact)]);
    byId("facts").replaceChildren(...cells);
  });
}
