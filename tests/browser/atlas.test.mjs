// PixiJS and Phaser draw an atlas that kineo wrote as kineo draws the file that it came from.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { after, before, test } from "node:test";
import { launch } from "./chromium.mjs";

const here = (path) => join(import.meta.dirname, path);
const kineo = (...args) => execFileSync(process.env.KINEO, args, { stdio: "pipe" });

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json" };

const SOURCES = [
  // Trimmed frames, a tag and a pivot.
  { atlas: "campfire", animation: "flare", input: [here("../../examples/art/campfire.aseprite")] },
  // No pivot.
  { atlas: "coin", animation: "all", input: [here("../../examples/art/coin.png"), "--size=16x16"] },
];

const site = mkdtempSync(join(tmpdir(), "kineo-atlas-"));
const server = createServer(async (request, response) => {
  const body = await readFile(join(site, basename(request.url))).catch(() => null);
  const type = TYPES[extname(request.url)] ?? "image/png";
  response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
});
let browser;

before(async () => {
  copyFileSync(here("atlas.html"), join(site, "atlas.html"));
  copyFileSync(here("node_modules/pixi.js/dist/pixi.min.js"), join(site, "pixi.js"));
  copyFileSync(here("node_modules/phaser/dist/phaser.min.js"), join(site, "phaser.js"));
  for (const { atlas, animation, input } of SOURCES) {
    kineo("convert", ...input, "-o", join(site, `${atlas}.json`));
    kineo("render", ...input, "-a", animation, "-o", join(site, `${atlas}-{frame}.png`));
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await launch(["--disable-gpu", "--enable-unsafe-swiftshader"]);
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(site, { recursive: true });
});

for (const engine of ["pixi", "phaser"]) {
  for (const { atlas, animation, input } of SOURCES) {
    test(`${engine} draws each frame of ${atlas} for its time`, { timeout: 120_000 }, async (t) => {
      const report = (...args) => JSON.parse(kineo(...args, ...input, "-a", animation, "--json"));
      const { frames } = report("frames").layers[0];
      const [x, y] = report("pose", "--at=0").anchor ?? [0, 0];
      const { w, h } = JSON.parse(readFileSync(join(site, `${atlas}.json`))).frames[0].sourceSize;

      const page = await browser.newPage();
      t.after(() => page.close());
      await page.goto(`http://127.0.0.1:${server.address().port}/atlas.html`);
      const job = { engine, atlas, animation, width: w, height: h, x, y };
      const shots = await page.evaluate((job) => window[job.engine](job), job);

      assert.deepEqual(
        shots.map((shot) => shot.millis),
        frames.map((frame) => Math.round(frame.duration * 1000)),
      );
      for (const [index, { pixels }] of shots.entries()) {
        const expected = await page.evaluate((url) => window.still(url), `${atlas}-${index}.png`);
        assert.equal(pixels.length, expected.length);
        // Blending in WebGL and on a 2D canvas may round soft edges differently.
        const wrong = pixels.filter((value, at) => Math.abs(value - expected[at]) > 1);
        assert.equal(wrong.length, 0, `frame ${index} differs in ${wrong.length} channels`);
      }
    });
  }
}
