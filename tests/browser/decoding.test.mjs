// Chromium plays each kind of file that kineo renders as the stills of the same animation.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

const example = (path) => join(import.meta.dirname, "../../examples", path);
const render = (...args) => execFileSync(process.env.KINEO, ["render", ...args], { stdio: "pipe" });

const TYPES = { gif: "image/gif", png: "image/png", webp: "image/webp" };

const folder = mkdtempSync(join(tmpdir(), "kineo-decoding-"));

/** A sheet of 32x32 cells with thousands of colours, among them black, and clear stripes. */
function shadedSheet() {
  const [width, height, path] = [160, 32, join(folder, "shaded.tga")];
  const pixels = Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const shade = y < height / 2 ? x % 32 : x;
    return [shade, 7 * y, (shade * y) % 256, (x + y) % 11 === 5 && y > height / 2 ? 0 : 255];
  });
  const header = [0, 0, 2, ...Array(9).fill(0), width, 0, height, 0, 32, 0x28];
  writeFileSync(path, Buffer.from([...header, ...pixels.flat()]));
  return path;
}

const SOURCES = {
  "a few colours": [["gif", "png", "webp"], example("art/coin.png"), "--size=16x16", "--scale=3"],
  "pixel art": [["gif", "png", "webp"], example("crosscode"), "-a", "walk", "--boxes"],
  "shaded art": [["png", "webp"], shadedSheet(), "--size=32x32"],
};

let browser;
let page;

before(async () => {
  browser = await launch();
  page = await browser.newPage();
  // A blank page has no ImageDecoder, but any local one does.
  await page.goto(pathToFileURL(folder).href);
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Every picture of the files in turn, without those that repeat the one before. */
async function pictures(paths, kind) {
  const decode = async ({ files, type }) => {
    const shown = [];
    for (const bytes of files) {
      const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      for (let index = 0; index < decoder.tracks.selectedTrack.frameCount; index++) {
        const { image } = await decoder.decode({ frameIndex: index });
        const { displayWidth: width, displayHeight: height } = image;
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(image, 0, 0);
        image.close();
        shown.push(context.getImageData(0, 0, width, height).data.join());
      }
    }
    return shown.filter((picture, index) => picture !== shown[index - 1]);
  };
  const files = paths.map((path) => [...readFileSync(path)]);
  return page.evaluate(decode, { files, type: TYPES[kind] });
}

for (const [name, [kinds, ...input]] of Object.entries(SOURCES)) {
  test(`Chromium plays ${name} exactly, in each format and at each effort`, async () => {
    const stills = join(folder, name);
    render(...input, "-o", join(stills, "{frame}.png"));
    const paths = readdirSync(stills).map((_, frame) => join(stills, `${frame}.png`));
    const wanted = await pictures(paths, "png");
    assert.ok(wanted.length > 3);
    for (const file of kinds.flatMap((kind) => [`fast.${kind}`, `max.${kind}`])) {
      const [effort, kind] = file.split(".");
      render(...input, "--effort", effort, "-o", join(folder, file));
      const shown = await pictures([join(folder, file)], kind);
      assert.ok(shown.join("\n") === wanted.join("\n"), file);
    }
  });
}
