// Measures the time from saving a file to its picture, and the gallery's frames with 500 sprites.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "./chromium.mjs";
import { Preview } from "./preview.mjs";

const SAVES = 20;
const TORTOISE = "crosscode/assets/data/animations/enemies/tortoise.json";

const replaced = (old, replacement) => (preview, file) =>
  preview.read(file, "utf8").replace(old, replacement);

/** The sprite, the input, the file that is saved, and its other content. */
const CASES = [
  ["enemies.tortoise", ["crosscode"], TORTOISE, replaced('"offY": 38', '"offY": 40')],
  [
    "j_ex_moth",
    ["balatro"],
    "balatro/main.lua",
    replaced("x1 = 0, x2 = 3, y1 = 1", "x1 = 2, x2 = 3, y1 = 1"),
  ],
  [
    "spin-3000",
    ["nova/skiff.kdl"],
    "nova/skiff.kdl",
    replaced("sprites = #3000", "sprites = #3001"),
  ],
  [
    "coin",
    ["art/coin.png", "--size", "16x16"],
    "art/coin.png",
    (preview) => preview.read("crosscode/assets/media/entity/enemy/tortoise.png"),
  ],
];

/** Runs in the page. Sets `changed` to when the stage first shows other pixels than it does now. */
function awaitChange() {
  const canvas = document.getElementById("picture");
  const probe = new OffscreenCanvas(48, 48).getContext("2d", { willReadFrequently: true });
  const pixels = () => {
    probe.reset();
    probe.drawImage(canvas, 0, 0, 48, 48);
    return probe.getImageData(0, 0, 48, 48).data.join();
  };
  const before = pixels();
  globalThis.changed = new Promise((resolve) => {
    const look = () => (pixels() === before ? requestAnimationFrame(look) : resolve(Date.now()));
    look();
  });
}

/** Runs in the page. The milliseconds between frames, while scrolling this many pixels in each. */
async function frameGaps(speed) {
  const times = [];
  while (times.length <= 300) {
    times.push(await new Promise(requestAnimationFrame));
    document.getElementById("gallery").scrollBy(0, speed);
  }
  return times.slice(1).map((time, at) => time - times[at]);
}

function report(name, milliseconds) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  console.log(`| ${name} | ${at(0.5)} | ${at(0.95)} | ${at(1)} |`);
}

function heading(title) {
  console.log(
    `\n| ${title}, ms | Median | 95th percentile | Worst |\n| --- | ---: | ---: | ---: |`,
  );
}

const browser = await launch();

heading("Save to picture");
for (const [sprite, input, file, other] of CASES) {
  const preview = new Preview();
  const contents = [other(preview, file), preview.read(file)];
  const page = await preview.open(browser, input, `#sprite=${sprite}&at=0.25`);
  await page.getByRole("img", { name: /frame/ }).waitFor();
  const delays = [];
  for (let save = 0; save < SAVES; save++) {
    await sleep(300);
    await page.evaluate(awaitChange);
    const saved = Date.now();
    preview.save(file, contents[save % 2]);
    delays.push((await page.evaluate(() => globalThis.changed)) - saved);
  }
  report(file.split("/").at(-1), delays);
  await preview.close();
}

heading("Between frames of the gallery");
const preview = new Preview();
const herd = "crosscode/assets/data/animations/herd";
mkdirSync(join(preview.folder, herd));
for (let number = 1; number < 500; number++)
  preview.save(`${herd}/${number}.json`, preview.read(TORTOISE));
const page = await preview.open(browser, ["crosscode"]);
await page.getByText("500 sprites").waitFor();
await sleep(2000);
report("500 sprites", await page.evaluate(frameGaps, 0));
report("500 sprites, scrolling", await page.evaluate(frameGaps, 20));
await preview.close();
await browser.close();
