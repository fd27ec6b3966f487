// The source image with its grid, on which cells are picked by dragging.

/** @import { Grid, Point, Rect, Take } from "./types.js" */
import { askPixels, faultOf } from "./api.js";
import { Camera } from "./camera.js";
import { byId, onDrag, toast } from "./dom.js";
import { between, cellAt, cellRect, tiles } from "./grid.js";
import { indexAt } from "./reel.js";
import { changeSkim, currentSheet, pickedCells } from "./skim.js";
import { currentRow, currentSprite, state, watch } from "./state.js";
import { font, rowColour, token } from "./theme.js";

/** Lines closer than this many pixels would hide the image. */
const DENSEST_GRID = 5;
/** The limit on the frames of a layer. */
const MOST_CELLS = 100_000;

const canvas = byId("sheet-image", HTMLCanvasElement);
const camera = new Camera(canvas, { margin: 14, wholeFrom: 3, buttons: [1, 2], onChange: draw });

/** @type {{subject: string, bitmap: ImageBitmap} | null} */
let loaded = null;
/** @type {Point | null} */
let pointer = null;
/** @type {{from: Point, to: Point, include: boolean} | null} */
let drag = null;

export function mountSheet() {
  followImage();
  onDrag(canvas, (press) => (press.button === 0 ? beginPicking(press) : null));
  canvas.onpointermove = (event) => hover(camera.pointOf(event));
  canvas.onpointerleave = () => hover(null);
  byId("sheet-fit").onclick = () => camera.fit();
  byId("widen").onclick = () => widen(byId("widen").ariaPressed !== "true");
  watch(["sprite"], () => widen(currentSprite()?.format === "sheet"));
  watch(["reel", "row"], () => hover(pointer));
  watch(["shot", "skim", "theme"], draw);
}

/** @param {boolean} wide */
function widen(wide) {
  byId("widen").ariaPressed = `${wide}`;
  document.body.classList.toggle("wide-sheet", wide);
}

function followImage() {
  let [loading, wanted] = [new AbortController(), ""];
  watch(["reel", "row", "shot"], async () => {
    const sheet = currentSheet();
    const question = { sprite: state.sprite, image: sheet?.name, version: state.reel?.version };
    if (JSON.stringify(question) === wanted) return;
    wanted = JSON.stringify(question);
    loading.abort();
    loading = new AbortController();
    byId("sheet-name").textContent = sheet?.name.split("/").at(-1) ?? "";
    byId("sheet-name").title = sheet?.name ?? "";
    byId("sheet").hidden = !sheet;
    if (!sheet) return;
    try {
      const bitmap = await askPixels("sheet", question, sheet.size[0], loading.signal);
      const [before, subject] = [loaded, `${sheet.name} ${sheet.size}`];
      loaded = { subject, bitmap };
      before?.bitmap.close();
      if (subject !== before?.subject) camera.fit([0, 0, ...sheet.size]);
      draw();
    } catch (error) {
      byId("coordinates").textContent = faultOf(error)?.message ?? "";
    }
  });
}

/** @param {Point | null} point */
function hover(point) {
  const sheet = currentSheet();
  const inside = sheet && point?.every((at, axis) => at >= 0 && at < sheet.size[axis]);
  pointer = inside ? point : null;
  if (!sheet) return;
  const [columns, rows] = tiles(sheet.grid, sheet.size);
  byId("coordinates").textContent = pointer
    ? `cell ${cellAt(sheet.grid, pointer)} · pixel ${pointer.map(Math.floor)}`
    : `${sheet.size.join(" × ")} px${sheet.gridded ? ` · ${columns} × ${rows} cells` : ""}`;
  draw();
}

/**
 * A drag that starts on a cell in use excludes, and any other includes.
 * @param {PointerEvent} press
 */
function beginPicking(press) {
  const sheet = currentSheet();
  hover(camera.pointOf(press));
  if (!sheet || !pointer) return null;
  const counts = tiles(sheet.grid, sheet.size);
  const cellOf = (/** @type {PointerEvent} */ event) => {
    const cell = cellAt(sheet.grid, camera.pointOf(event));
    return /** @type {Point} */ (
      cell.map((at, axis) => Math.max(0, Math.min(at, counts[axis] - 1)))
    );
  };
  const cells = new Map(pickedCells(sheet).map((cell) => [`${cell}`, cell]));
  const from = cellOf(press);
  const own = { from, to: from, include: !cells.has(`${from}`) };
  drag = own;
  return {
    move: (/** @type {PointerEvent} */ event) => {
      own.to = cellOf(event);
      draw();
    },
    end: () => {
      drag = null;
      const [across, down] = [0, 1].map((axis) => Math.abs(own.from[axis] - own.to[axis]) + 1);
      if (across * down > MOST_CELLS) return toast("That is more cells than a layer can have.");
      for (const cell of between(own.from, own.to)) {
        if (own.include) cells.set(`${cell}`, cell);
        else cells.delete(`${cell}`);
      }
      changeSkim({ cells: [...cells.values()] });
    },
  };
}

function draw() {
  const [sheet, take] = [currentSheet(), state.reel?.take];
  const context = camera.begin();
  if (!sheet || !take || loaded?.subject !== `${sheet.name} ${sheet.size}`) return;
  const area = camera.place([0, 0, ...sheet.size]);
  context.fillStyle = token("paper");
  context.fillRect(...area);
  // What does not play is faded.
  context.globalAlpha = 0.35;
  context.drawImage(loaded.bitmap, ...area);
  context.globalAlpha = 1;
  const rows =
    state.skim?.cells?.length === 0
      ? []
      : take.rows.map((_, row) => usedCells(take, row, sheet.image));
  for (const [row, cells] of rows.entries()) {
    for (const { source, lit } of cells) {
      const place = camera.place(source);
      for (const fill of [token("paper"), rowColour(row, lit ? 0.22 : 0)]) {
        context.fillStyle = fill;
        context.fillRect(...place);
      }
      context.drawImage(loaded.bitmap, ...source, ...place);
    }
  }
  if (sheet.gridded) drawGrid(context, sheet.grid, sheet.size);
  const current = currentRow();
  for (const [row, cells] of rows.entries()) {
    for (const cell of cells) if (cell.lit || row === current) drawOutline(context, cell, row);
  }
  for (const cell of rows[current] ?? []) drawNumbers(context, cell, current);

  const { grid } = sheet;
  const from = drag?.from ?? (pointer && cellAt(grid, pointer));
  if (!from) return;
  const [a, b] = [cellRect(grid, from), cellRect(grid, drag?.to ?? from)];
  const [x, y] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  const marquee = camera.place([x, y, Math.abs(a[0] - b[0]) + a[2], Math.abs(a[1] - b[1]) + a[3]]);
  context.fillStyle = context.strokeStyle = token(
    drag ? (drag.include ? "good" : "error") : "text",
  );
  context.lineWidth = devicePixelRatio;
  context.strokeRect(...marquee);
  context.globalAlpha = drag ? 0.25 : 0.06;
  context.fillRect(...marquee);
}

/** @typedef {{source: Rect, numbers: number[], lit: boolean}} UsedCell */

/**
 * The cells of one image that a row plays, each once.
 * @param {Take} take
 * @param {number} row
 * @param {number} image
 */
function usedCells(take, row, image) {
  const { frames, steps, shown } = take.rows[row];
  const current = steps[indexAt(steps, take.shots[state.shot].start)]?.frame;
  /** @type {Map<string, UsedCell>} */
  const cells = new Map();
  frames.forEach((frame, index) => {
    if (frame?.image !== image || !shown) return;
    const cell = cells.get(`${frame.source}`) ?? { source: frame.source, numbers: [], lit: false };
    cell.numbers.push(index + 1);
    cell.lit ||= index === current;
    cells.set(`${frame.source}`, cell);
  });
  return [...cells.values()];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Grid} grid
 * @param {Point} size
 */
function drawGrid(context, grid, size) {
  const [columns, rows] = tiles(grid, size);
  const [left, top, width, height] = camera.place(grid.first);
  if (Math.min(width, height) < DENSEST_GRID) return;
  const [right, bottom] = camera.place(cellRect(grid, [columns - 1, rows - 1]));
  context.beginPath();
  for (let column = 0; column < columns; column++) {
    const [x] = camera.place(cellRect(grid, [column, 0]));
    for (const edge of [x, x + width])
      context.rect(Math.round(edge), top, 1, bottom + height - top);
  }
  for (let row = 0; row < rows; row++) {
    const [, y] = camera.place(cellRect(grid, [0, row]));
    for (const edge of [y, y + height])
      context.rect(left, Math.round(edge), right + width - left, 1);
  }
  context.fillStyle = token("grid");
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {UsedCell} cell
 * @param {number} row
 */
function drawOutline(context, { source, lit }, row) {
  const [x, y, width, height] = camera.place(source).map(Math.round);
  const line = (lit ? 2 : 1) * Math.round(devicePixelRatio);
  Object.assign(context, { lineWidth: line, strokeStyle: rowColour(row, lit ? 1 : 0.6) });
  context.strokeRect(x + line / 2, y + line / 2, width - line + 1, height - line + 1);
}

/**
 * Writes in the corner of a cell where it comes in the order of play, if there is room.
 * @param {CanvasRenderingContext2D} context
 * @param {UsedCell} cell
 * @param {number} row
 */
function drawNumbers(context, { source, numbers, lit }, row) {
  const [x, y, width, height] = camera.place(source).map(Math.round);
  const unit = devicePixelRatio;
  if (Math.min(width, height) < 20 * unit) return;
  Object.assign(context, { font: font(10 * unit, 650), textBaseline: "middle" });
  const room = (/** @type {string} */ text) => context.measureText(text).width + 6 * unit;
  const all = numbers.slice(0, 9).join(",");
  const text = numbers.length === 1 || room(all) <= width ? all : `${numbers[0]}+`;
  context.fillStyle = lit ? rowColour(row) : token("panel");
  context.fillRect(x + 1, y + 1, room(text), 13 * unit);
  context.fillStyle = lit ? token("panel") : rowColour(row);
  context.fillText(text, x + 1 + 3 * unit, y + 1 + 7 * unit);
}
