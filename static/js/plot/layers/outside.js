// An arrowhead at the plot's edge for each place where points lie beyond it.

import { clamp } from "../../core/clamp.js";
import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { EVERY_KIND } from "../../core/kinds.js";
import { screenFrame } from "../frame.js";
import { keepClear } from "../labels.js";
import { fitView } from "../navigation.js";
import { lookFinder } from "./points.js";

/** @import { Color, Frame, Layer, Painter, Pair, Point } from "../../core/types.js" */

const INSET = 8;
/** In pixels along the edge: arrowheads any closer would hide each other. */
const SPACING = 16;

/** @type {(painter: Painter, centre: Pair, angle: number, fill: Color) => void} */
function drawArrowhead(painter, [x, y], angle, fill) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  /** @type {Pair[]} */
  const outline = [
    [7, 0],
    [-5, 6],
    [-2, 0],
    [-5, -6],
  ].map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos]);
  painter.path([outline], { fill, stroke: "surface", closed: true });
}

/** @type {(points: Point[], frame: Frame) => Point[]} */
const outOfView = (points, { bounds }) =>
  points.filter(
    ({ x, y, aside }) => !aside && (x < bounds.x[0] || x > bounds.x[1] || y < bounds.y[0] || y > bounds.y[1]),
  );

/** @type {Layer} */
export const outside = {
  id: "outside",
  order: 47,
  kinds: EVERY_KIND,
  timeless: true,
  draw(painter, scene, frame) {
    const lookAt = lookFinder(scene);
    const marked = new Set();
    for (const point of outOfView(scene.points, frame)) {
      const pixel = frame.toPixel([point.x, point.y]);
      const [x, y] = [
        clamp(pixel[0], INSET, frame.width - INSET),
        clamp(pixel[1], INSET, frame.height - INSET),
      ];
      const place = Math.round(y / SPACING) * frame.width + Math.round(x / SPACING);
      if (marked.has(place)) continue;
      marked.add(place);
      drawArrowhead(painter, [x, y], Math.atan2(pixel[1] - y, pixel[0] - x), lookAt(point).color);
      keepClear([x, y], INSET);
    }
  },
  legend({ points }) {
    const count = outOfView(points, screenFrame.value).length;
    if (count === 0) return [];
    return [
      {
        label: t("{n} out of view", { n: num(count) }),
        isNarrow: true,
        action: { title: t("Fit the view to the points"), run: fitView },
        swatch: (painter) => drawArrowhead(painter, [13, 9], 0, "muted"),
      },
    ];
  },
};
