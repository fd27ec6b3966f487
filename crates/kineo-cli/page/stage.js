// The picture of one sprite, with the controls that float over it.

import { Camera } from "./camera.js";
import { byId, make } from "./dom.js";
import { findingBody } from "./findings.js";
import { drawAnchor, drawBoxes, drawOnionSkin, extent } from "./overlays.js";
import { currentSprite, state, update, watch } from "./state.js";

export function mountStage() {
  const canvas = byId("picture", HTMLCanvasElement);
  const camera = new Camera(canvas, {
    margin: 52,
    wholeFrom: 1,
    buttons: [0, 1, 2],
    onChange: draw,
  });

  function draw() {
    const { reel } = state;
    byId("zoom-fit").textContent = `${Math.round(camera.zoom * 100)}%`;
    const context = camera.begin();
    if (!reel) return;
    const { take } = reel;
    const shot = reel.seek(state.shot);
    const area = camera.place(take.canvas);
    if (state.onion) drawOnionSkin(context, reel, shot, area);
    reel.draw(context, shot, area);
    if (state.boxes) drawBoxes(context, camera, take.shots[shot], take.colours);
    const { anchor } = take.shots[shot];
    if (state.anchor && anchor) drawAnchor(context, camera, anchor);
    canvas.ariaLabel = `${reel.wish.sprite}, ${take.animation}, frame ${shot + 1}`;
  }

  let fitted = "";
  watch(["reel"], () => {
    const { reel } = state;
    const subject = JSON.stringify([reel?.wish.sprite, reel?.wish.skim?.first]);
    if (reel && subject === fitted) camera.follow(extent(reel.take));
    else if (reel) camera.fit(extent(reel.take));
    fitted = subject;
  });
  watch(["reel", "shot", "arrivals", "boxes", "anchor", "onion"], draw);

  byId("zoom-in").onclick = () => camera.step(1);
  byId("zoom-out").onclick = () => camera.step(-1);
  byId("zoom-fit").onclick = () => camera.fit();
  canvas.ondblclick = () => camera.fit();

  mountOverlayButtons();
  mountBackgrounds();
  watch(["reel", "boxes"], showLegend);
  watch(["reel", "fault", "catalogue"], showTrouble);
}

function mountOverlayButtons() {
  for (const overlay of /** @type {const} */ (["boxes", "anchor", "onion"])) {
    const button = byId(overlay, HTMLButtonElement);
    button.onclick = () => update({ [overlay]: !state[overlay] });
    watch([overlay, "reel"], () => {
      const shots = state.reel?.take.shots ?? [];
      button.disabled = !shots.some(
        (shot) => ({ boxes: shot.boxes.length, anchor: shot.anchor, onion: true })[overlay],
      );
      button.ariaPressed = `${state[overlay]}`;
    });
  }
}

function mountBackgrounds() {
  const picker = byId("colour", HTMLInputElement);
  const swatches = [...byId("backgrounds").querySelectorAll("button")];
  for (const swatch of swatches) {
    swatch.style.backgroundColor = swatch.value;
    swatch.onclick = () => update({ background: swatch.value || null });
  }
  picker.oninput = () => update({ background: picker.value });
  watch(["background"], () => {
    const colour = state.background ?? "";
    for (const swatch of swatches) swatch.ariaPressed = `${swatch.value === colour}`;
    byId("stage").classList.toggle("chequered", !colour);
    byId("stage").style.backgroundColor = colour;
  });
}

function showLegend() {
  const entries = Object.entries((state.boxes && state.reel?.take.colours) || {});
  const items = entries.map(([collision, colour]) => {
    const key = make("i");
    key.style.color = `rgb(${colour.join(" ")})`;
    return make("li", {}, key, collision || "box");
  });
  byId("legend").replaceChildren(...items);
}

/** Says why the picture is old, or why there is none. */
function showTrouble() {
  const errors = state.catalogue?.findings.filter(({ severity }) => severity === "error") ?? [];
  const cause = errors.find(({ sprites }) => sprites?.includes(state.sprite ?? "")) ?? errors[0];
  const sprite = currentSprite();
  const trouble = sprite?.stale ? cause : ((sprite ? null : cause) ?? state.fault);
  const panel = byId("trouble");
  panel.hidden = !trouble || state.sprite === null;
  panel.classList.toggle("alone", !state.reel);
  const title = state.reel ? "Showing the last good picture" : "This sprite cannot be shown";
  panel.title = trouble?.message ?? "";
  panel.replaceChildren(make("strong", {}, title), ...(trouble ? findingBody(trouble) : []));
}
