import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { browser, eventually, expectText, previewTest, TORTOISE } from "./view.mjs";

function expectMotion(tile) {
  const pictures = new Set();
  return eventually(async () => {
    pictures.add(await tile.locator("canvas").evaluate((canvas) => canvas.toDataURL()));
    assert.ok(pictures.size > 2);
  });
}

previewTest(
  "every sprite plays, and search, Enter and the back button lead around",
  async (preview) => {
    const page = await preview.open(browser, ["balatro"]);
    await expectText(page.locator("#sprite-count"), /^2 sprites$/);
    for (const tile of await page.locator(".tile").all()) await expectMotion(tile);

    await page.keyboard.press("/");
    await page.keyboard.type("JELLY");
    await expectText(page.locator("#sprite-count"), /^1 of 2 sprites$/);
    await page.keyboard.press("Enter");
    await page.getByRole("img", { name: /^j_ex_jelly/ }).waitFor();
    await page.keyboard.press("]");
    await page.getByRole("img", { name: /^j_ex_moth/ }).waitFor();
    await page.goBack();
    await page.goBack();
    await page.getByRole("link", { name: /j_ex_jelly/ }).waitFor();
  },
);

previewTest("of 500 sprites, only those on the screen are loaded", async (preview) => {
  const folder = "crosscode/assets/data/animations/herd";
  mkdirSync(join(preview.folder, folder));
  for (let number = 1; number < 500; number++) {
    preview.save(`${folder}/t${String(number).padStart(3, "0")}.json`, preview.read(TORTOISE));
  }
  const page = await preview.open(browser, ["crosscode"]);
  await expectText(page.locator("#sprite-count"), /^500 sprites$/);
  await expectMotion(page.locator(".tile").first());
  const last = page.locator(".tile").last();
  await last.scrollIntoViewIfNeeded();
  await expectMotion(last);

  const takes = () =>
    performance.getEntriesByType("resource").filter(({ name }) => name.endsWith("/take")).length;
  assert.ok((await page.evaluate(takes)) < 100);
  const first = page.locator(".tile canvas").first();
  assert.equal(await first.evaluate((canvas) => canvas.width), 0);
});

previewTest("a sprite that is saved into the mod appears", async (preview) => {
  const page = await preview.open(browser, ["crosscode"], "#gallery");
  await expectText(page.locator("#sprite-count"), /^1 sprite$/);
  preview.save(TORTOISE.replace("tortoise", "turtle"), preview.read(TORTOISE));
  await expectMotion(page.getByRole("link", { name: /enemies.turtle/ }));
});
