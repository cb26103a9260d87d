// The draughtsman's marks that the symbols' layers share.

import { clamp } from "../core/clamp.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { scene } from "../core/scene.js";
import { isPlanar } from "../core/state.js";
import { placeLabel } from "../plot/labels.js";
import { GLOW } from "../plot/layers/boundary.js";
import { arrow, isInside, levelLine } from "../plot/shapes.js";
import { angleOf, between, dot, minus, norm, quarterTurn, step, times, unit, unitAt } from "./vectors.js";

/** @import { Color, Frame, Painter, Pair, Style, TextStyle } from "../core/types.js" */

/** Where a label looks for room: how far it turns from its direction, and how many pixels farther it goes. */
const DETOURS = [
  [0, 0],
  [45, 0],
  [-45, 0],
  [0, 16],
  [45, 16],
  [-45, 16],
  [90, 0],
  [-90, 0],
  [0, 36],
];
/** In pixels. A mark any farther outside the frame gets no label. */
const OFF_STAGE = 40;
const SHORTEST_ARROW = 30;
const RESCALED_ARROW = 110;

/** @type {(frame: Frame, vector: Pair) => Pair} */
export const onScreen = ({ scale }, [x, y]) => [x * scale[0], -y * scale[1]];

/**
 * A vector as text, without what rounding leaves of a zero.
 * @param {number[]} vector
 */
export function vectorText(vector) {
  const noise = 1e-9 * Math.max(...vector.map(Math.abs));
  return `(${vector.map((part) => num(Math.abs(part) < noise ? 0 : part)).join(", ")})`;
}

/**
 * The largest of 1, 2, 5, 10, 20 … or 0.5, 0.2 … that is at most `limit`.
 * @param {number} limit
 */
export function roundFactor(limit) {
  const decade = 10 ** Math.floor(Math.log10(limit));
  return decade * ([5, 2].find((digit) => digit * decade <= limit) ?? 1);
}

/** @type {(text: string, factor: number) => string} */
export const withScale = (text, factor) =>
  factor === 1 ? text : t("{text}, drawn ×{factor}", { text, factor: num(factor) });

/**
 * Text just clear of a pixel and inside the frame: in the given direction, or the nearest that is free.
 * @param {Painter} painter
 * @param {Frame} frame
 * @param {string} text
 * @param {Pair} pixel
 * @param {Pair} direction
 * @param {TextStyle & {gap?: number}} [options]
 */
export function labelBeside(painter, frame, text, pixel, direction, { gap = 8, size = 13, ...style } = {}) {
  if (!isInside(frame, pixel, OFF_STAGE)) return;
  const half = [painter.measure(text, size) / 2 + 3, size / 2 + 1];
  const sides = [frame.width, frame.height];
  const centres = DETOURS.map(([degrees, farther]) => {
    const heading = unitAt(angleOf(direction) + degrees);
    const centre = step(pixel, heading, gap + farther).map((near, axis) => {
      const clear = near + half[axis] * clamp(2.5 * heading[axis], -1, 1);
      return clamp(clear, half[axis] + 4, sides[axis] - half[axis] - 4);
    });
    return /** @type {Pair} */ (centre);
  });
  const { points } = scene.peek();
  placeLabel(painter, frame, text, centres, { points, style: { size, bold: true, ...style }, always: true });
}

/**
 * @param {Painter} painter
 * @param {Pair} corner
 * @param {[Pair, Pair]} sides The two directions, in pixels.
 * @param {Color} stroke
 */
export function rightAngle(painter, corner, sides, stroke, size = 10) {
  const [a, b] = sides.map((side) => times(unit(side), size));
  painter.path([[step(corner, a), step(step(corner, a), b), step(corner, b)]], { stroke, width: 1.25 });
}

/**
 * A measured length, with a head at each end.
 * @param {Painter} painter
 * @param {Pair} from
 * @param {Pair} to
 * @param {Style} style
 */
export function dimension(painter, from, to, style) {
  for (const end of [from, to]) arrow(painter, between(from, to), end, style);
}

/**
 * A place on the visible part of w·x + b = 0. It slides smoothly as the line turns.
 * @param {Pair} w
 * @param {number} b
 * @param {Frame} frame
 * @param {number} share
 */
export function placeOnLine(w, b, frame, share) {
  const ends = levelLine(w, b, 0, frame.bounds);
  if (!ends) return null;
  const forward = dot(minus(ends[1], ends[0]), quarterTurn(w)) > 0;
  return between(...ends, forward ? share : 1 - share);
}

/**
 * w as an arrow that stands on its line: at its true length where that can be read, else at a stated scale.
 * @param {Painter} painter
 * @param {Frame} frame
 * @param {Pair} foot In data units.
 * @param {Pair} w
 * @param {{color: Color, lit: boolean, cornerSize?: number}} options
 */
export function drawNormal(painter, frame, foot, w, { color, lit, cornerSize = 11 }) {
  const heading = onScreen(frame, w);
  const length = norm(heading);
  const longest = 0.36 * Math.min(frame.width, frame.height);
  const isReadable = length >= SHORTEST_ARROW && length <= longest;
  const factor = isReadable ? 1 : roundFactor(Math.min(longest, RESCALED_ARROW) / length);
  const tail = frame.toPixel(foot);
  const tip = step(tail, heading, factor);
  if (lit) painter.path([[tail, tip]], GLOW);
  rightAngle(painter, tail, [heading, onScreen(frame, quarterTurn(w))], color, cornerSize);
  arrow(painter, tail, tip, { stroke: color, width: 2.5 });
  // In a projection, only the length on the plot is w's own.
  const text = isPlanar.value ? `w = ${vectorText(w)}` : `‖w‖ = ${num(norm(w))}`;
  labelBeside(painter, frame, withScale(text, factor), tip, heading, { color });
}
