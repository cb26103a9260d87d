// The board is a square of SIZE units, with y down, that shows a square view.

/** @import { Bounds, Pair } from "../../core/types.js" */
/** @import { Dot, Ends } from "../types.js" */

export const SIZE = 600;

/** @param {Bounds} view */
export const scaleOf = ({ x }) => SIZE / (x[1] - x[0]);

/** @type {(view: Bounds, at: number[]) => Pair} */
export const toBoard = (view, [x, y]) => [(x - view.x[0]) * scaleOf(view), (view.y[1] - y) * scaleOf(view)];

/** @type {(view: Bounds, pixel: number[]) => Pair} */
export const toData = (view, [x, y]) => [view.x[0] + x / scaleOf(view), view.y[1] - y / scaleOf(view)];

/** How far a point lies to the left of a line. @type {(line: Ends, at: number[]) => number} */
export const offsetFrom = ([x1, y1, x2, y2], [x, y]) =>
  ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / Math.hypot(x2 - x1, y2 - y1);

/** The line w·x + b = 0. @type {(plane: {w: Pair, b: number}) => Ends} */
export function endsOf({ w: [u, v], b }) {
  const norm = Math.hypot(u, v);
  const [x, y] = [(-b * u) / norm ** 2, (-b * v) / norm ** 2];
  return [x, y, x - v / norm, y + u / norm];
}

/**
 * The transform that lays the x axis along a line, with its origin as near the board's centre as it gets.
 * @param {Bounds} view
 * @param {Ends} line
 */
export function along(view, [x1, y1, x2, y2]) {
  const [from, angle] = [toBoard(view, [x1, y1]), Math.atan2(y1 - y2, x2 - x1)];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const reach = (SIZE / 2 - from[0]) * cos + (SIZE / 2 - from[1]) * sin;
  return `translate(${from[0] + reach * cos} ${from[1] + reach * sin}) rotate(${(angle * 180) / Math.PI})`;
}

/** The points that a band of this margin rests on. @type {(points: Dot[], line: Ends, margin: number) => Dot[]} */
export const touching = (points, line, margin) =>
  points.filter((point) => Math.abs(offsetFrom(line, point)) <= margin * (1 + 1e-6));

/** The points on the wrong side, whichever side is the better for +1. @type {(points: Dot[], line: Ends) => Dot[]} */
export function astray(points, line) {
  const [one, other] = [1, -1].map((side) =>
    points.filter((point) => side * point[2] * offsetFrom(line, point) <= 0),
  );
  return one.length <= other.length ? one : other;
}
