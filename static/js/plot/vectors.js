// Arithmetic in the plane, for data units and pixels alike.

/** @import { Pair } from "../core/types.js" */

/** @type {(point: {x: number, y: number}) => Pair} */
export const placeOf = ({ x, y }) => [x, y];

/** @type {(from: Pair, direction: Pair, times?: number) => Pair} */
export const step = (from, direction, times = 1) => [
  from[0] + times * direction[0],
  from[1] + times * direction[1],
];

/** @type {(a: Pair, b: Pair) => Pair} */
export const minus = (a, b) => step(a, b, -1);

/** @type {(vector: Pair, factor: number) => Pair} */
export const times = (vector, factor) => step([0, 0], vector, factor);

/** @type {(a: Pair, b: Pair, share?: number) => Pair} */
export const between = (a, b, share = 0.5) => step(a, minus(b, a), share);

/** @type {(a: Pair, b: Pair) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

/** @type {(vector: Pair) => number} */
export const norm = (vector) => Math.hypot(...vector);

/** @type {(vector: Pair) => Pair} */
export const unit = (vector) => times(vector, 1 / (norm(vector) || 1));

/** @type {(vector: Pair) => Pair} */
export const quarterTurn = ([x, y]) => [-y, x];

/** @type {(degrees: number) => Pair} */
export const unitAt = (degrees) => [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];

/** @param {Pair} vector */
export const angleOf = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;

/** @type {(w: Pair, b: number, at: Pair) => number} */
export const valueAt = (w, b, at) => dot(w, at) + b;

/**
 * The place nearest to `at` where w·x + b = level.
 * @type {(w: Pair, b: number, at: Pair, level?: number) => Pair}
 */
export const footOf = (w, b, at, level = 0) => step(at, w, (level - valueAt(w, b, at)) / dot(w, w));
