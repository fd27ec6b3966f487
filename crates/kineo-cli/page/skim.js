// The form under the sheet: its grid, the order and pace of a skim, and the text to copy.
// The page only collects the choices. The server orders and times the cells.

/** @import { Grid, Point, Skim } from "./types.js" */
import { byId, make, makeSvg, toast } from "./dom.js";
import { cellAt } from "./grid.js";
import { indexAt } from "./reel.js";
import { currentRow, state, update, watch } from "./state.js";

/** @typedef {NonNullable<ReturnType<typeof currentSheet>>} Sheet */

/** The image that the current row shows now, and the grid on it. */
export function currentSheet() {
  const take = state.reel?.take;
  const row = take?.rows[currentRow()];
  if (!take || !row) return null;
  const step = row.steps[indexAt(row.steps, take.shots[state.shot].start)];
  const frame = row.frames[step?.frame] ?? row.frames.find(Boolean);
  const { name, size } = take.images[frame?.image ?? -1] ?? {};
  if (!frame || !row.pace || !size) return null;
  const known = state.skim ?? row.grid;
  /** @type {Grid} */
  const grid = known ?? { first: [0, 0, frame.source[2], frame.source[3]], spacing: 0 };
  return { image: frame.image, name, size, row, pace: row.pace, grid, gridded: known !== null };
}

/**
 * @param {Sheet} sheet
 * @returns {Point[]}
 */
export function pickedCells({ row, grid, image, gridded }) {
  if (state.skim?.cells) return state.skim.cells;
  const frames = gridded ? row.frames : [];
  const cells = frames.flatMap((frame) =>
    frame?.image === image ? [cellAt(grid, frame.source)] : [],
  );
  return cells.filter((cell) => cell.every((at) => at >= 0));
}

/**
 * Changes the skim on the stage. The first change starts from what the current row plays.
 * @param {Partial<Skim>} change
 */
export function changeSkim(change) {
  const sheet = currentSheet();
  if (!sheet) return;
  const { name: image, row, grid, pace, gridded } = sheet;
  const cells = gridded ? pickedCells(sheet) : null;
  update({
    skim: { ...(state.skim ?? { image, layer: row.key, cells, ...grid, ...pace }), ...change },
  });
}

/** @param {string} name */
const field = (name) => byId(`skim-${name}`, HTMLInputElement);

export function mountSkim() {
  const directions = ["r", "c"].flatMap((axis) =>
    ["f,f", "f,b", "b,f", "b,b"].map((ways) => directionButton(`${axis},${ways}`)),
  );
  byId("directions").append(...directions);

  const sizes = ["width", "height", "margin", "spacing"].map(field);
  for (const input of sizes) {
    input.oninput = () => {
      const grid = currentSheet()?.grid;
      if (!grid || !sizes.every((own) => own.validity.valid)) return;
      const [width, height, margin, spacing] = sizes.map((own) => own.valueAsNumber);
      const [x, y] = input === field("margin") ? [margin, margin] : grid.first;
      changeSkim({ first: [x, y, width, height], spacing, cells: null });
    };
  }
  field("fps").onchange = () => changeSkim({ fps: field("fps").value });
  field("timing").onchange = () => changeSkim({ timing: field("timing").value });
  field("periodic").onchange = () => changeSkim({ periodic: field("periodic").checked });
  byId("skim-all").onclick = () => changeSkim({ cells: null });
  byId("skim-none").onclick = () => changeSkim({ cells: [] });
  byId("skim-reset").onclick = () => update({ skim: null });

  watch(["reel", "row", "skim"], () => {
    const sheet = currentSheet();
    byId("skim-result").hidden = byId("skimming").hidden = !state.skim;
    if (!sheet) return;
    const { first, spacing } = sheet.grid;
    const { direction, timing, periodic, fps } = state.skim ?? sheet.pace;
    const values = { width: first[2], height: first[3], margin: first[0], spacing, fps, timing };
    for (const [name, value] of Object.entries(values)) {
      if (!field(name).matches(":focus")) field(name).value = `${value}`;
    }
    field("periodic").checked = periodic;
    for (const button of directions) button.ariaPressed = `${button.value === direction}`;
  });
  watch(["catalogue", "sprite", "skim"], offerGuess);
  mountResult();
}

/** @param {string} direction As `--direction` spells it. */
function directionButton(direction) {
  const [axis, groups, cells] = direction.split(",");
  const [x, y] = [cells, groups].map((way) => (way === "f" ? 1 : -1));
  const ways = {
    across: ["left to right", "right to left"],
    down: ["top to bottom", "bottom to top"],
  };
  const [within, among] = axis === "r" ? [ways.across, ways.down] : [ways.down, ways.across];
  const title = `${axis === "r" ? "Rows" : "Columns"} ${among[y > 0 ? 0 : 1]}, each ${within[x > 0 ? 0 : 1]}`;
  // Reading order is a Z, and the other seven are its mirror images.
  const transform = `translate(8 8) matrix(${axis === "r" ? `${x} 0 0 ${y}` : `0 ${x} ${y} 0`} 0 0)`;
  const path = makeSvg("path", { d: "M-5-4.5H5L-5 4H5.5M3 1.5L5.5 4L3 6.5", transform });
  const onclick = () => changeSkim({ direction });
  return make(
    "button",
    { title, ariaLabel: title, value: direction, onclick },
    makeSvg("svg", { class: "icon" }, path),
  );
}

/** For a sheet that was opened without a size, offers the one that its finding suggests. */
function offerGuess() {
  const finding = state.catalogue?.findings.find(({ code }) => code === "no-grid");
  const [, width, height] = finding?.hint?.match(/--size (\d+)x(\d+)/)?.map(Number) ?? [];
  const button = byId("skim-guess");
  button.hidden = !width || state.skim !== null;
  button.textContent = `Try cells of ${width} × ${height}`;
  button.onclick = () => changeSkim({ first: [0, 0, width, height], spacing: 0, cells: null });
}

function mountResult() {
  const [lua, options, text] = ["as-lua", "as-options", "skim-text"].map((id) => byId(id));
  let [asLua, begun] = [false, false];
  const show = () => {
    const skim = state.fault ? null : state.reel?.take.skim;
    lua.ariaPressed = `${asLua}`;
    options.ariaPressed = `${!asLua}`;
    const result = asLua ? skim?.lua : skim?.options;
    const unspelt = "No option says where this grid starts. Set a margin to move it.";
    text.textContent = result ?? (skim ? unspelt : "");
    text.classList.toggle("lua", asLua);
    byId("skim-copy", HTMLButtonElement).disabled = !result;
  };
  const choose = (/** @type {boolean} */ choice) => {
    asLua = choice;
    show();
  };
  lua.onclick = () => choose(true);
  options.onclick = () => choose(false);
  byId("skim-copy").onclick = () =>
    navigator.clipboard.writeText(text.textContent ?? "").then(
      () => toast("Copied"),
      () => toast("The browser refused. Select the text and copy it."),
    );
  // Lua comes first for the layers of a Balatro card.
  watch(["skim"], () => {
    if (state.skim && !begun) choose(/^(soul_)?pos/.test(state.skim.layer));
    begun = state.skim !== null;
  });
  watch(["reel", "fault"], show);
}
