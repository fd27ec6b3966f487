import assert from "node:assert/strict";
import {
  BACKGROUND,
  browser,
  expectStageLikeRender,
  expectText,
  previewTest,
  stage,
  TORTOISE,
} from "./view.mjs";

/** For each format that is text: an edit that changes the picture, and one that breaks the file. */
const EDITS = [
  {
    input: ["crosscode", "-s", "enemies.tortoise", "-a", "walk"],
    file: TORTOISE,
    change: [
      '"name": "ahead", "time": 1.2, "frames": [0]',
      '"name": "ahead", "time": 1.2, "frames": [4]',
    ],
    breakage: ['"baseSize": {', '"baseSize": {{'],
  },
  {
    input: ["balatro", "-s", "j_ex_moth", "-a", "default"],
    file: "balatro/main.lua",
    change: ["x1 = 0, x2 = 3, y1 = 1, y2 = 2", "x1 = 2, x2 = 3, y1 = 1, y2 = 2"],
    breakage: ['type = "skim",', 'type = = "skim",'],
  },
  {
    input: ["nova/skiff.kdl", "-s", "spin-3000", "-a", "all"],
    file: "nova/skiff.kdl",
    change: ["sprites = #3000;", "sprites = #3001;"],
    breakage: ["size = 64 64;", "size = = 64 64;"],
  },
];

const paused = (sprite, animation) =>
  `#sprite=${sprite}&animation=${animation}&at=0.25&background=${BACKGROUND}`;

for (const { input, file, change, breakage } of EDITS) {
  previewTest(
    `saving ${file} shows the change, and breaking it shows the finding`,
    async (preview) => {
      const [path, , sprite, , animation] = input;
      const page = await preview.open(browser, [path], paused(sprite, animation));
      const still = [...input, "--at", "0.25"];
      await expectStageLikeRender(preview, still);
      const first = await stage(page);

      preview.edit(file, ...change);
      await expectStageLikeRender(preview, still);
      const changed = await stage(page);
      assert.notDeepEqual(changed, first);

      const line = preview.read(file, "utf8").split(breakage[0])[0].split("\n").length;
      preview.edit(file, ...breakage);
      await expectText(page.locator("#findings"), new RegExp(`${file.split("/").at(-1)}:${line}:`));
      await expectText(page.getByRole("alert"), /last good picture/);
      assert.deepEqual(await stage(page), changed);
      // The last good sprite is the server's, so it outlasts the page.
      await page.reload();
      await expectText(page.getByRole("alert"), /last good picture/);

      preview.edit(file, ...breakage.toReversed());
      await page.getByRole("alert").waitFor({ state: "hidden" });
      await expectStageLikeRender(preview, still);
      assert.equal(await page.locator("#time").innerText(), "0.250");
    },
  );
}

previewTest("a damaged image keeps the picture, and a new one replaces it", async (preview) => {
  const input = ["art/coin.png", "--tiles", "4x2"];
  const page = await preview.open(browser, input, paused("coin", "all"));
  await expectStageLikeRender(preview, [...input, "--at", "0.25"]);
  const coin = await stage(page);

  preview.save("art/coin.png", preview.read("art/coin.png").subarray(0, 200));
  await expectText(page.getByRole("alert"), /last good picture/);
  assert.deepEqual(await stage(page), coin);

  preview.save("art/coin.png", preview.read("balatro/assets/1x/moth.png"));
  await expectStageLikeRender(preview, [...input, "--at", "0.25"]);
});

previewTest("names from files are shown as text", async (preview) => {
  const markup = "<img src=x><b>bold</b>";
  preview.edit(TORTOISE, /"walk"/g, `"${markup}"`);
  preview.edit(TORTOISE, /"tail": \{ "anim|"tail": \{\n/g, (old) => old.replace("tail", markup));
  preview.edit(TORTOISE, '"sheet": "head"', `"sheet": "${markup}"`);
  const page = await preview.open(browser, ["crosscode"]);
  for (const panel of ["#animations", "#row-labels", "#findings"]) {
    await expectText(page.locator(panel), new RegExp(markup));
  }
  assert.equal(await page.locator("img[src=x], b:text-is('bold')").count(), 0);
});

previewTest("the page says so when the server has stopped", async (preview) => {
  const page = await preview.open(browser, ["crosscode"]);
  await expectText(page.locator("#status"), /Watching/);
  await preview.stopServer();
  await expectText(page.locator("#status"), /Disconnected/);
});
