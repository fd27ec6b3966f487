// Where the cells of a sheet lie.

/** @import { Grid, Point, Rect } from "./types.js" */

/**
 * The cell in which a pixel lies.
 * @param {Grid} grid
 * @param {number[]} pixel
 * @returns {Point}
 */
export function cellAt({ first: [left, top, width, height], spacing }, [x, y]) {
  return [Math.floor((x - left) / (width + spacing)), Math.floor((y - top) / (height + spacing))];
}

/**
 * @param {Grid} grid
 * @param {Point} cell
 * @returns {Rect}
 */
export function cellRect({ first: [left, top, width, height], spacing }, [column, row]) {
  return [left + column * (width + spacing), top + row * (height + spacing), width, height];
}

/**
 * How many whole columns and rows an image holds.
 * @param {Grid} grid
 * @param {Point} size
 */
export function tiles(grid, [width, height]) {
  return cellAt(grid, [width + grid.spacing, height + grid.spacing]);
}

/**
 * Every cell between two opposite corners.
 * @param {Point} a
 * @param {Point} b
 * @returns {Point[]}
 */
export function between(a, b) {
  const span = (/** @type {0 | 1} */ axis) =>
    Array.from(
      { length: Math.abs(a[axis] - b[axis]) + 1 },
      (_, step) => Math.min(a[axis], b[axis]) + step,
    );
  return span(1).flatMap((row) => span(0).map((column) => /** @type {Point} */ ([column, row])));
}
