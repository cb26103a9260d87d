// Places small labels beside points so that they cover neither each other nor a point.

import { isInside, markerRadius, segment } from "./shapes.js";

/** @import { Frame, Painter, Pair, Point, TextStyle } from "../core/types.js" */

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

export function forgetLabels() {
  taken = null;
}

/**
 * A label with no free side is left out, so put the most important first.
 * @param {Painter} painter
 * @param {Frame} frame
 * @param {{text: string, pixel: Pair}[]} labels
 * @param {{points: Point[], style: TextStyle}} options
 */
export function drawLabels(painter, frame, labels, { points, style }) {
  if (points.length > MOST_POINTS) return;
  const radius = markerRadius(points.length);
  taken ??= points.map(({ x, y }) => [...frame.toPixel([x, y]), radius, radius]);
  const gap = radius + 7;
  for (const { text, pixel } of labels) {
    if (!isInside(frame, pixel)) continue;
    const half = painter.measure(text, SIZE) / 2 + 1;
    for (const [across, down] of SIDES) {
      const [x, y] = [pixel[0] + across * (gap + half), pixel[1] + down * gap];
      const free =
        x > half &&
        x < frame.width - half &&
        taken.every(
          (box) => Math.abs(box[0] - x) >= box[2] + half || Math.abs(box[1] - y) >= box[3] + SIZE / 2,
        );
      if (!free) continue;
      taken.push([x, y, half, SIZE / 2 + 1]);
      // A backing, so that a line passing under the label does not strike it out.
      const backing = segment(x - half + SIZE / 3, y, x + half - SIZE / 3, y);
      painter.path([backing], { stroke: "surface", width: SIZE + 3, opacity: 0.85 });
      painter.text(text, [x, y], { size: SIZE, align: "middle", ...style });
      break;
    }
  }
}
