import assert from "node:assert/strict";
import {
  BACKGROUND,
  browser,
  button,
  expectStageLikeRender,
  expectText,
  previewTest,
} from "./view.mjs";

/** Finds the middle of each cell on the screen, by reading the coordinates under the pointer. */
async function cellFinder(page, [width, height]) {
  const box = await page.locator("#sheet-image").boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const pixelAt = async (across) => {
    await page.mouse.move(x + across, y);
    const text = await page.locator("#coordinates").innerText();
    return text
      .match(/pixel (\d+),(\d+)/)
      .slice(1)
      .map(Number);
  };
  const [middle, aside] = [await pixelAt(0), await pixelAt(120)];
  const zoom = 120 / (aside[0] - middle[0]);
  return (column, row) => [
    x + ((column + 0.5) * width - middle[0]) * zoom,
    y + ((row + 0.5) * height - middle[1]) * zoom,
  ];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

previewTest(
  "a plain sheet is cut by eye, and the options to copy give the same frames",
  async (preview) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const hash = `#sprite=coin&at=0.15&background=${BACKGROUND}`;
    const page = await preview.open(browser, ["art/coin.png"], hash, { permissions });
    const result = page.locator("#skim-text");
    await expectText(page.locator("#findings"), /no-grid/);
    await page.getByLabel("Width", { exact: true }).fill("16");
    await page.getByLabel("Height", { exact: true }).fill("16");
    await expectText(result, /^--size 16x16 --include 0,0..3,1$/);

    const cell = await cellFinder(page, [16, 16]);
    await drag(page, cell(1, 0), cell(2, 0));
    await expectText(page.locator("#coordinates"), /cell 2,0/);
    await expectText(result, /--include 0,0..3,1 --exclude 1,0..2,0$/);
    await drag(page, cell(1, 0), cell(1, 0));
    await button(page, "Columns right to left, each top to bottom").click();
    await expectText(result, /--exclude 2,0 --direction c,b,f$/);
    await expectText(page.locator("#frame"), /of 7/);

    await button(page, "Copy").click();
    await expectText(page.locator("#toasts"), /Copied/);
    const options = (await page.evaluate(() => navigator.clipboard.readText())).split(" ");
    await expectStageLikeRender(preview, ["art/coin.png", ...options, "--at", "0.15"]);
  },
);

previewTest("the Lua for a skim plays in the mod as it did in the preview", async (preview) => {
  const page = await preview.open(browser, ["balatro", "-s", "moth"]);
  await expectText(page.locator("#coordinates"), /4 × 3 cells/);
  await button(page, "soul_pos").click();
  const cell = await cellFinder(page, [71, 95]);
  await drag(page, cell(0, 1), cell(0, 2));
  await button(page, "Rows top to bottom, each right to left").click();
  await expectText(page.locator("#skim-text"), /soul_pos = [\s\S]*"backward"/);

  const lua = await page.locator("#skim-text").innerText();
  preview.edit("balatro/main.lua", /animation = \{[\s\S]*?\n {2}\},/, lua);
  const { layers } = JSON.parse(preview.kineo("frames", "balatro", "-s", "moth", "--json"));
  const { frames } = layers.find(({ name }) => name === "soul_pos");
  const played = frames.map(({ source: [x, y, w, h], duration }) => [x / w, y / h, duration]);
  assert.deepEqual(played, [
    [3, 1, 0.2],
    [2, 1, 0.1],
    [1, 1, 0.1],
    [2, 2, 0.1],
    [1, 2, 0.1],
  ]);

  await page.keyboard.press("Escape");
  await page.locator("#skim-result").waitFor({ state: "hidden" });
});
