// Turns the curves of a band's two edges into outlines that can be filled.

import { corners } from "./shapes.js";

/** @import { Bounds, Curves, Field, Pair } from "../core/types.js" */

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
 * Outlines whose even-odd fill is the band |f| < 1. The edges alone give either the band or all the
 * rest; a few nodes of the field say which.
 * @param {Curves} curves
 * @param {Field} field
 */
export function bandOutlines(curves, field) {
  const outlines = [...curves.positive, ...curves.negative].map((curve) => closeAlongBorder(curve, field));
  const last = field.values.length - 1;
  let agreement = 0;
  for (const row of [0.2, 0.5, 0.8].map((share) => Math.round(share * last))) {
    for (const column of [0.2, 0.5, 0.8].map((share) => Math.round(share * last))) {
      const depth = 1 - Math.abs(field.values[row][column]);
      const x = field.x[0] + (column / last) * (field.x[1] - field.x[0]);
      const y = field.y[0] + (row / last) * (field.y[1] - field.y[0]);
      agreement += Math.tanh(10 * depth) * (isFilled(outlines, [x, y]) ? 1 : -1);
    }
  }
  return agreement >= 0 ? outlines : [...outlines, corners(field)];
}
