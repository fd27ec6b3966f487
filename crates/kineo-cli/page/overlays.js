// What the stage draws besides the sprite.

/** @import { Camera } from "./camera.js" */
/** @import { Reel } from "./reel.js" */
/** @import { Rect, Shot, Take, Vec3 } from "./types.js" */

/** The shot before is tinted red and the one after blue, as in animation programs. */
const GHOSTS = /** @type {const} */ ([
  [-1, "#ff5470"],
  [1, "#2f9bff"],
]);

/**
 * The top and front faces of a box, as the game's slanted view shows them.
 * @param {{position: Vec3, size: Vec3}} box
 * @returns {Rect[]}
 */
function faces({ position: [x, y, z], size: [width, depth, height] }) {
  return [
    [x, y - z - height, width, depth],
    [x, y + depth - z - height, width, height],
  ];
}

/**
 * The smallest rectangle that holds every picture and box of a take.
 * @param {Take} take
 */
export function extent(take) {
  const rects = take.shots.flatMap((shot) => shot.boxes.flatMap(faces));
  return rects.reduce(([x, y, width, height], other) => {
    const [left, top] = [Math.min(x, other[0]), Math.min(y, other[1])];
    const right = Math.max(x + width, other[0] + other[2]);
    return [left, top, right - left, Math.max(y + height, other[1] + other[3]) - top];
  }, take.canvas);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Shot} shot
 * @param {Take["colours"]} colours
 */
export function drawBoxes(context, camera, shot, colours) {
  const lineWidth = Math.round(1.5 * devicePixelRatio);
  context.lineJoin = "round";
  for (const box of shot.boxes) {
    const colour = colours[box.collision].join(" ");
    const [top, front] = faces(box).map((face) => camera.place(face));
    context.fillStyle = `rgb(${colour} / 0.13)`;
    context.fillRect(...top);
    context.fillStyle = `rgb(${colour} / 0.04)`;
    context.fillRect(...front);
    context.fillStyle = `rgb(${colour} / 0.55)`;
    context.fillRect(front[0], front[1], front[2], Math.round(devicePixelRatio));
    // The dark edge keeps a pale colour visible on a pale background.
    for (const pen of [
      { strokeStyle: "#0003", lineWidth: lineWidth + 2 },
      { strokeStyle: `rgb(${colour})`, lineWidth },
    ]) {
      Object.assign(context, pen).strokeRect(top[0], top[1], top[2], top[3] + front[3]);
    }
  }
}

/**
 * A crosshair at the anchor, and a dashed line down to the ground below it.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Vec3} anchor
 */
export function drawAnchor(context, camera, [across, deep, high]) {
  const [x, y, , drop] = camera.place([across, deep - high, 0, high]);
  const unit = devicePixelRatio;
  const cross = new Path2D();
  cross.arc(x, y, 6 * unit, 0, 2 * Math.PI);
  for (const [dx, dy] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]) {
    cross.moveTo(x + 3 * unit * dx, y + 3 * unit * dy);
    cross.lineTo(x + 11 * unit * dx, y + 11 * unit * dy);
  }
  const plumb = new Path2D(`M${x} ${y}v${drop}`);
  context.lineCap = "round";
  for (const [colour, width] of /** @type {const} */ ([
    ["#000a", 3.5],
    ["#fff", 1.5],
  ])) {
    Object.assign(context, { strokeStyle: colour, lineWidth: width * unit });
    context.setLineDash([1 * unit, 5 * unit]);
    context.stroke(plumb);
    context.setLineDash([]);
    context.stroke(cross);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Reel} reel
 * @param {number} shot
 * @param {Rect} area
 */
export function drawOnionSkin(context, reel, shot, area) {
  const { width, height, take } = reel;
  const ghost = /** @type {CanvasRenderingContext2D} */ (
    Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")
  );
  context.globalAlpha = 0.4;
  for (const [step, tint] of GHOSTS) {
    const count = take.shots.length;
    const neighbour = take.loopFrom === null ? shot + step : (shot + step + count) % count;
    if (neighbour === shot || !take.shots[neighbour]) continue;
    ghost.reset();
    reel.draw(ghost, neighbour, [0, 0, width, height]);
    Object.assign(ghost, {
      globalCompositeOperation: "source-atop",
      globalAlpha: 0.7,
      fillStyle: tint,
    });
    ghost.fillRect(0, 0, width, height);
    context.drawImage(ghost.canvas, ...area);
  }
  context.globalAlpha = 1;
}
