// Saving the current animation as the file that `kineo render` would make.

import { ask, faultOf } from "./api.js";
import { byId, make, toast } from "./dom.js";
import { rgba } from "./session.js";
import { state, watch } from "./state.js";

/** @param {string} format */
async function download(format) {
  const { reel } = state;
  if (!reel) return;
  const response = await ask("download", {
    version: state.catalogue?.version,
    wish: { ...reel.wish, background: rgba(state.background) },
    format,
    scale: Number(byId("download-scale", HTMLSelectElement).value),
    boxes: state.boxes,
  });
  const href = URL.createObjectURL(await response.blob());
  const name = `${reel.wish.sprite}-${reel.take.animation}.${format}`;
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const notice = response.headers.get("Kineo-Notice");
  if (notice) toast(`In ${name}, ${notice}.`);
}

export function mountDownload() {
  const menu = byId("download-menu");
  for (const button of menu.querySelectorAll("button")) {
    button.onclick = async () => {
      button.disabled = true;
      await download(button.value).catch((error) => {
        toast(faultOf(error)?.message ?? "The files changed meanwhile. Try again.");
      });
      button.disabled = false;
      menu.hidePopover();
    };
  }
  watch(["reel"], () => {
    byId("download", HTMLButtonElement).disabled = !state.reel;
  });
}
