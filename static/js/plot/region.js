// Turns level curves into outlines that can be filled or hatched.

import { corners } from "./shapes.js";

/** @import { Bounds, Field, Pair } from "../core/types.js" */

/**
 * How far round the border a point on it lies: corner k is at k.
 * @param {Pair} at
 * @param {Bounds} bounds
 */
function roundBorder(at, { x, y }) {
  const [u, v] = [(at[0] - x[0]) / (x[1] - x[0]), (at[1] - y[0]) / (y[1] - y[0])];
  const gaps = [v, 1 - u, 1 - v, u].map(Math.abs);
  const side = gaps.indexOf(Math.min(...gaps));
  return side + [u, v, 1 - u, 1 - v][side];
}

/**
 * Closes a curve that runs from border to border by going on round the border.
 * @param {Pair[]} curve
 * @param {Bounds} bounds
 */
function closeAlongBorder(curve, bounds) {
  const [from, to] = [curve[curve.length - 1], curve[0]].map((end) => roundBorder(end, bounds));
  const outline = [...curve];
  const last = to < from ? to + 4 : to;
  for (let k = Math.floor(from) + 1; k <= last; k++) outline.push(corners(bounds)[k % 4]);
  return outline;
}

/**
 * @param {Pair[][]} outlines
 * @param {Pair} at
 */
function isFilled(outlines, [x, y]) {
  let inside = false;
  for (const outline of outlines) {
    outline.forEach(([x0, y0], k) => {
      const [x1, y1] = outline[(k + 1) % outline.length];
      if (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) inside = !inside;
    });
  }
  return inside;
}

/**
 * Outlines whose even-odd fill is where `depth` of f is positive. The curves on which it is 0 give either
 * that region or all the rest; some nodes of the field say which.
 * @param {Pair[][]} curves
 * @param {Field} field
 * @param {(f: number) => number} depth
 */
export function outlinesOf(curves, field, depth) {
  const outlines = curves.map((curve) => closeAlongBorder(curve, field));
  const last = field.values.length - 1;
  const nodes = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => Math.round(share * last));
  let agreement = 0;
  for (const row of nodes) {
    for (const column of nodes) {
      const x = field.x[0] + (column / last) * (field.x[1] - field.x[0]);
      const y = field.y[0] + (row / last) * (field.y[1] - field.y[0]);
      agreement += depth(field.values[row][column]) >= 0 === isFilled(outlines, [x, y]) ? 1 : -1;
    }
  }
  return agreement >= 0 ? outlines : [...outlines, corners(field)];
}

/**
 * Slanting strokes that fill outlines by the even-odd rule.
 * @param {Pair[][]} outlines In pixels.
 * @param {number} spacing
 * @returns {Pair[][]}
 */
export function hatching(outlines, spacing) {
  /** @type {Map<number, number[]>} For each line x + y = k·spacing, the x at which it crosses an outline. */
  const crossings = new Map();
  for (const outline of outlines) {
    outline.forEach(([x0, y0], corner) => {
      const [x1, y1] = outline[(corner + 1) % outline.length];
      const [from, to] = [(x0 + y0) / spacing, (x1 + y1) / spacing];
      for (let k = Math.ceil(Math.min(from, to)); k < Math.max(from, to); k++)
        crossings.set(k, [...(crossings.get(k) ?? []), x0 + ((k - from) / (to - from)) * (x1 - x0)]);
    });
  }
  return [...crossings].flatMap(([k, places]) => {
    const ends = places.sort((a, b) => a - b).map((x) => /** @type {Pair} */ ([x, k * spacing - x]));
    return ends.flatMap((end, n) => (n % 2 ? [[ends[n - 1], end]] : []));
  });
}
