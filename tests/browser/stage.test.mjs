import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  addressWith,
  BACKGROUND,
  browser,
  button,
  eventually,
  expectStageLikeRender,
  expectText,
  previewTest,
  stage,
  TORTOISE,
} from "./view.mjs";

const tortoise = (more) => `#sprite=enemies.tortoise&background=${BACKGROUND}&${more}`;

const EXAMPLES = [
  ["enemies.tortoise", "crosscode"],
  ["j_ex_moth", "balatro"],
  ["j_ex_jelly", "balatro"],
  ["spin-3000", "nova/skiff.kdl"],
  ["campfire", "art/campfire.aseprite"],
  ["coin", "art/coin.png", "--size", "16x16"],
];

for (const [sprite, ...input] of EXAMPLES) {
  previewTest(`scrubbing ${sprite} shows the pixels of render --at`, async (preview) => {
    const page = await preview.open(browser, input, `#sprite=${sprite}&background=${BACKGROUND}`);
    await expectText(page.locator("#frame"), /frame \d+ of/);
    const { x, y, width } = await page.locator("#ruler").boundingBox();
    await page.mouse.move(x + 2, y + 10);
    await page.mouse.down();
    const times = [];
    for (const share of [0.23, 0.81]) {
      await page.mouse.move(x + share * width, y + 10, { steps: 3 });
      times.push(await page.locator("#time").innerText());
      await expectStageLikeRender(preview, [...input, "-s", sprite, "--at", times.at(-1)]);
    }
    assert.ok(0 < Number(times[0]) && Number(times[0]) < Number(times[1]));
  });
}

previewTest("rotation, alpha and added light are exact too, on a dense screen", async (preview) => {
  preview.edit(TORTOISE, '"sheet": "head",', '$& "angle": 0.4, "renderMode": "lighter",');
  preview.edit(TORTOISE, '"name": "still",', '$& "framesAlpha": [0.6],');
  const { draws } = JSON.parse(preview.kineo("pose", "crosscode", "--at", "0.3", "--json"));
  assert.ok(draws.some((draw) => draw.angle !== 0 && draw.blend === "lighter"));
  assert.ok(draws.some((draw) => draw.alpha === 0.6));
  await preview.open(browser, ["crosscode"], tortoise("at=0.3"), { deviceScaleFactor: 2 });
  await expectStageLikeRender(preview, ["crosscode", "--at", "0.3"]);
});

previewTest("choosing an animation while playing switches as the game would", async (preview) => {
  const page = await preview.open(browser, ["crosscode"], tortoise("at=0.35"));
  await expectText(page.locator("#time"), /0.350/);
  await page.getByLabel("Speed").selectOption("0.1");
  await button(page, "Play").click();
  await button(page, "walk").click();
  await expectText(page.locator("#switched"), /s of idle/);
  await button(page, "Pause").click();
  await button(page, "Go to the start").click();
  await button(page, "Next frame").click();
  await expectText(page.locator("#frame"), /frame 2 of/);

  const shown = Number(await page.locator("#time").innerText()) + 0.0005;
  const switched = Number((await addressWith(page, "after")).get("after").replace("idle@", ""));
  assert.ok(switched >= 0.35);
  const script = ["-a", "idle", "--switch", `walk@${switched}`, "--at", `${switched + shown}`];
  await expectStageLikeRender(preview, ["crosscode", ...script]);
});

previewTest("parts that are not reset run on, until the switch is forgotten", async (preview) => {
  const hash = tortoise("animation=walk&after=idle@0.35&at=0");
  const page = await preview.open(browser, ["crosscode"], hash);
  await expectStageLikeRender(preview, ["crosscode", "--switch", "walk@0.35", "--at", "0.35"]);
  const runningOn = await stage(page);
  await button(page, "Start afresh").click();
  await expectStageLikeRender(preview, ["crosscode", "-a", "walk", "--at", "0"]);
  assert.notDeepEqual(await stage(page), runningOn);
});

previewTest("the dial turns the sprite, and the address brings all of it back", async (preview) => {
  const page = await preview.open(
    browser,
    ["crosscode"],
    tortoise("at=0.5&animation=walk&facing=90"),
  );
  await page.getByRole("slider", { name: "Facing" }).click({ position: { x: 10, y: 54 } });
  const same = ["crosscode", "-a", "walk", "--facing", "w", "--at", "0.5"];
  await expectStageLikeRender(preview, same);
  await eventually(() => assert.match(page.url(), /facing=270/));
  await page.reload();
  await expectStageLikeRender(preview, same);
});

previewTest("the command line chooses what opens first", async (preview) => {
  const page = await preview.open(browser, ["crosscode", "-a", "hide", "--facing", "w"]);
  await page.getByRole("img", { name: /^enemies.tortoise, hide, frame/ }).waitFor();
  await expectText(page.locator("#bearing"), /W · 270°/);
});

previewTest(
  "each overlay, hiding and soloing change the picture and change it back",
  async (preview) => {
    const page = await preview.open(browser, ["crosscode"], tortoise("at=0.3&animation=walk"));
    const plain = ["crosscode", "-a", "walk", "--at", "0.3"];
    await expectStageLikeRender(preview, plain);
    const seen = [(await stage(page)).digest];
    for (const name of ["Boxes", "Anchor", "Onion skin", "Hide shell", "Solo shell"]) {
      await button(page, name).click();
      await eventually(async () => {
        const { digest } = await stage(page);
        assert.ok(digest && !seen.includes(digest), `${name} changed nothing`);
        seen.push(digest);
      });
      if (name === "Boxes") await expectText(page.locator("#legend"), /BLOCK[\s\S]*VIRTUAL/);
      await button(page, name).click();
      await expectStageLikeRender(preview, plain);
    }
  },
);

previewTest("keys step, play, change the animation and zoom", async (preview) => {
  const page = await preview.open(browser, ["crosscode"], tortoise("at=0"));
  await expectText(page.locator("#frame"), /frame 1 of/);
  await page.keyboard.press("ArrowDown");
  await page.getByRole("img", { name: /, walk,/ }).waitFor();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await expectText(page.locator("#frame"), /frame 2 of/);
  const zoom = await page.locator("#zoom-fit").innerText();
  await page.keyboard.press("-");
  assert.notEqual(await page.locator("#zoom-fit").innerText(), zoom);
  await expectStageLikeRender(preview, ["crosscode", "-a", "walk", "--at", "0.1"]);
  await page.keyboard.press("Space");
  await expectText(page.locator("#frame"), /frame (?!2 )\d+ of/);
});

previewTest("the theme follows the system until it is chosen", async (preview) => {
  const page = await preview.open(browser, ["crosscode"], "", { colorScheme: "dark" });
  const theme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
  await expectText(page.locator("#frame"), /frame/);
  assert.equal(await theme(), "dark");
  await button(page, "Light or dark").click();
  assert.equal(await theme(), "light");
});

previewTest("every control has a name", async (preview) => {
  const page = await preview.open(browser, ["crosscode"]);
  await expectText(page.locator("#frame"), /frame/);
  const tree = await page.locator("body").ariaSnapshot();
  const controls = tree.match(/- '?(button|link|slider|spinbutton|textbox|checkbox|combobox)\b.*/g);
  assert.ok(controls.length > 40);
  assert.deepEqual(
    controls.filter((line) => !/^- '?\w+ "/.test(line)),
    [],
  );
});

for (const format of ["GIF", "WebP"]) {
  previewTest(`the ${format} that is downloaded is the one that render makes`, async (preview) => {
    const page = await preview.open(browser, ["crosscode", "-a", "walk"]);
    await button(page, "Download").click();
    await page.getByLabel("Scale").selectOption("2");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, format).click(),
    ]);
    const name = `enemies.tortoise-walk.${format.toLowerCase()}`;
    assert.equal(download.suggestedFilename(), name);
    preview.kineo("render", "crosscode", "-a", "walk", "--scale", "2", "-o", name);
    assert.ok(readFileSync(await download.path()).equals(preview.read(name)));
  });
}
