// The bar at the top: where the user is, and whether the page is live.

import { linkTo } from "./address.js";
import { byId } from "./dom.js";
import { currentSprite, state, watch } from "./state.js";

const NEWS_MILLISECONDS = 1500;

function listed() {
  return state.catalogue?.sprites.filter((sprite) => sprite.listed).map(({ id }) => id) ?? [];
}

/** @param {number} way */
function stepSprite(way) {
  const ids = listed();
  location.hash = linkTo(ids[(ids.indexOf(state.sprite ?? "") + way + ids.length) % ids.length]);
}

export function mountHeader() {
  byId("sprite-before").onclick = () => stepSprite(-1);
  byId("sprite-after").onclick = () => stepSprite(1);
  watch(["catalogue", "sprite"], () => {
    const [input, name] = [state.catalogue?.name, currentSprite()?.name];
    document.body.dataset.view = state.sprite === null ? "gallery" : "sprite";
    document.title = [state.sprite, input, "kineo"].filter(Boolean).join(" · ");
    byId("input-name").textContent = input ?? "";
    byId("sprite-id").textContent = state.sprite;
    byId("sprite-name").textContent = name === state.sprite ? "" : (name ?? "");
    byId("neighbours").hidden = listed().length < 2;
  });

  let [timer, version] = [0, state.catalogue?.version];
  const show = (/** @type {string} */ text) => {
    byId("status").textContent = text;
    byId("status").className = text.toLowerCase();
  };
  watch(["catalogue", "connected"], () => {
    clearTimeout(timer);
    const reloaded = state.catalogue?.version !== version;
    version = state.catalogue?.version;
    show(state.connected ? (reloaded ? "Reloaded" : "Watching") : "Disconnected");
    if (state.connected) timer = setTimeout(show, NEWS_MILLISECONDS, "Watching");
  });
}
