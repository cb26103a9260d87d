// Places small labels so that they cover neither each other nor a point, and draws them above every line.

import { isInside, markerRadius, segment } from "./shapes.js";

/** @import { Frame, Painter, Pair, Point, TextStyle } from "../core/types.js" */
/** @typedef {{points: Point[], style: TextStyle, always?: boolean}} LabelOptions */

const SIZE = 12;
/** Among more points than this no label finds room. */
const MOST_POINTS = 1000;
const SIDES = [
  [1, -0.6],
  [1, 0.6],
  [-1, -0.6],
  [-1, 0.6],
  [0, -1.35],
  [0, 1.35],
];

/** @type {number[][] | null} The centre and half-sizes of all that this drawing's labels must avoid. */
let taken = null;
/** @type {(() => void)[]} */
let waiting = [];

/** @param {Point[]} points */
export const hasRoomForLabels = (points) => points.length <= MOST_POINTS;

/** Draws the labels placed so far, and frees their room for the next drawing. */
export function flushLabels() {
  const due = waiting;
  [taken, waiting] = [null, []];
  for (const draw of due) draw();
}

/**
 * Puts a label at the first free place. If there is none it is left out, unless `always` is set.
 * @param {Painter} painter
 * @param {Frame} frame
 * @param {string} text
 * @param {Pair[]} centres The best first.
 * @param {LabelOptions} options
 * @returns {Pair | null} Where it went.
 */
export function placeLabel(painter, frame, text, centres, { points, style, always = false }) {
  const crowded = !hasRoomForLabels(points);
  if (crowded && !always) return null;
  const radius = markerRadius(points.length);
  taken ??= crowded ? [] : points.map(({ x, y }) => [...frame.toPixel([x, y]), radius, radius]);
  const boxes = taken;
  const size = style.size ?? SIZE;
  const half = painter.measure(text, size) / 2 + 1;
  /** @param {Pair} centre */
  const isFree = ([x, y]) =>
    isInside(frame, [x - half, y - size / 2]) &&
    isInside(frame, [x + half, y + size / 2]) &&
    boxes.every((box) => Math.abs(box[0] - x) >= box[2] + half || Math.abs(box[1] - y) >= box[3] + size / 2);
  const centre = centres.find(isFree) ?? (always ? centres[0] : undefined);
  if (!centre) return null;

  const [x, y] = centre;
  boxes.push([x, y, half, size / 2 + 1]);
  waiting.push(() => {
    // A backing, so that a line passing under the label does not strike it out.
    const backing = segment(x - half + size / 3, y, x + half - size / 3, y);
    painter.path([backing], { stroke: "surface", width: size + 3, opacity: 0.85 });
    painter.text(text, centre, { size, align: "middle", ...style });
  });
  return centre;
}

/**
 * Labels beside points. Room may run out, so put the most important first.
 * @param {Painter} painter
 * @param {Frame} frame
 * @param {{text: string, pixel: Pair}[]} labels
 * @param {LabelOptions} options
 */
export function drawLabels(painter, frame, labels, options) {
  const radius = markerRadius(options.points.length);
  const gap = radius + 9;
  for (const { text, pixel } of labels) {
    if (!isInside(frame, pixel)) continue;
    const reach = gap + painter.measure(text, SIZE) / 2 + 1;
    /** @type {Pair[]} */
    const centres = SIDES.map(([across, down]) => [pixel[0] + across * reach, pixel[1] + down * gap]);
    const centre = placeLabel(painter, frame, text, centres, options);
    if (!centre) continue;
    // Among close points, a short stroke says whose label it is.
    const [across, down] = SIDES[centres.indexOf(centre)];
    const length = Math.hypot(across, down);
    /** @type {(far: number) => Pair} */
    const out = (far) => [pixel[0] + (far * across) / length, pixel[1] + (far * down) / length];
    painter.path([[out(radius), out(gap + 3)]], { stroke: "muted" });
  }
}
