// What the tests of the preview share: one browser, and ways to ask what the page shows.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./chromium.mjs";
import { Preview } from "./preview.mjs";

export const TORTOISE = "crosscode/assets/data/animations/enemies/tortoise.json";
/** The colour behind the sprite wherever pixels are compared. */
export const BACKGROUND = "204060";

export const browser = await launch();
after(() => browser.close());

/** A test with a preview of its own, which also fails on any exception in the page. */
export function previewTest(name, body) {
  test(name, async (context) => {
    const preview = new Preview();
    context.after(() => preview.close());
    await body(preview);
    assert.deepEqual(preview.errors, []);
  });
}

/** Repeats a check until it passes, since the page answers to a change a moment later. */
export async function eventually(check) {
  const deadline = Date.now() + 20_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

export function expectText(locator, pattern) {
  return eventually(async () => assert.match(await locator.innerText(), pattern));
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** The fields of the address, once it has caught up with the page and holds `field`. */
export function addressWith(page, field) {
  return eventually(() => {
    const fields = new URLSearchParams(new URL(page.url()).hash.slice(1));
    assert.ok(fields.has(field));
    return fields;
  });
}

/** The size and a digest of an opaque PNG, enlarged by `scale` and cut down to its subject. */
function subjectOf(page, png, scale) {
  const measure = async ([base64, scale]) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([bytes]));
    // The border gives the background, even if the subject fills the picture.
    const [width, height] = [bitmap.width * scale + 2, bitmap.height * scale + 2];
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.fillStyle = document.getElementById("stage").style.backgroundColor;
    context.fillRect(0, 0, width, height);
    context.imageSmoothingEnabled = false;
    context.drawImage(bitmap, 1, 1, width - 2, height - 2);
    const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
    let [left, top, right, bottom] = [width, height, 0, 0];
    pixels.forEach((pixel, at) => {
      if (pixel === pixels[0]) return;
      const [x, y] = [at % width, Math.floor(at / width)];
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)];
    });
    if (right === 0) return { size: [0, 0] };
    const subject = context.getImageData(left, top, right - left, bottom - top);
    const digest = await crypto.subtle.digest("SHA-1", subject.data);
    return { size: [subject.width, subject.height], digest: new Uint32Array(digest).join() };
  };
  return page.evaluate(measure, [png.toString("base64"), scale]);
}

/** What is on the screen where the stage is, without the controls that float over it. */
export async function stage(page) {
  const show = (visibility) =>
    page.locator("#stage .floating").evaluateAll((controls, visibility) => {
      for (const control of controls) control.style.visibility = visibility;
    }, visibility);
  await show("hidden");
  const { x, y, width, height } = await page.locator("#picture").boundingBox();
  const clip = { x: x + 2, y: y + 2, width: width - 4, height: height - 4 };
  const png = await page.screenshot({ clip });
  await show("");
  return subjectOf(page, png, 1);
}

/** Waits for the stage to have exactly the pixels that `kineo render` makes of `words`. */
export async function expectStageLikeRender(preview, words) {
  const { page } = preview;
  preview.kineo("render", ...words, "--background", `#${BACKGROUND}`, "-o", ".still.png");
  await eventually(async () => {
    const zoom = Number.parseInt(await page.locator("#zoom-fit").innerText(), 10) / 100;
    const scale = zoom * (await page.evaluate(() => devicePixelRatio));
    const rendered = await subjectOf(page, preview.read(".still.png"), scale);
    assert.ok(rendered.digest, "the still is blank");
    assert.deepEqual(await stage(page), rendered);
  });
}
