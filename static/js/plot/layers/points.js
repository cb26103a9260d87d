// The points, their weights and their numbers.

import { highlight } from "../../core/focus.js";
import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { drawLabels } from "../labels.js";
import { drawMarkers, inSight, markerRadius } from "../shapes.js";

/** @import { Layer } from "../../core/types.js" */

const CLASSES = /** @type {const} */ ([
  [-1, "negative"],
  [1, "positive"],
]);
const MOST_LABELS = 200;
/** A whole class with one weight, as after balancing, is told in the legend and not point by point. */
const MOST_WEIGHT_LABELS = 12;

/** @type {Layer} */
export const points = {
  id: "points",
  order: 60,
  timeless: true,
  symbols: ["positive", "negative"],
  draw(painter, scene, frame, lit) {
    const radius = markerRadius(scene.points.length);
    for (const hollow of scene.hollow.size ? [true, false] : [false]) {
      const seen = inSight(
        frame,
        scene.points.filter((_, i) => scene.hollow.has(i) === hollow),
      );
      for (const [label, name] of CLASSES) {
        const pixels = seen.filter((point) => point.label === label).map(({ x, y }) => frame.toPixel([x, y]));
        const opacity = lit && highlight.value !== name ? 0.25 : 1;
        drawMarkers(painter, pixels, label, { radius, hollow, opacity });
      }
    }
    const heavy = scene.points.filter(({ weight }) => weight !== 1 && weight !== 0);
    if (heavy.length === 0 || heavy.length > MOST_WEIGHT_LABELS) return;
    const labels = heavy.map(({ x, y, weight }) => ({
      text: `×${num(weight)}`,
      pixel: frame.toPixel([x, y]),
    }));
    drawLabels(painter, frame, labels, { points: scene.points, style: { bold: true } });
  },
  legend(scene) {
    /** @type {import("../../core/types.js").LegendEntry[]} */
    const entries = CLASSES.toReversed().map(([label, name]) => {
      const own = scene.points.filter((point) => point.label === label);
      const weight = own.every((point) => point.weight === own[0].weight) ? (own[0]?.weight ?? 1) : 1;
      return {
        label: weight === 1 ? scene.names[name] : `${scene.names[name]} (×${num(weight)})`,
        swatch: (painter) => drawMarkers(painter, [[14, 9]], label, { radius: 7 }),
      };
    });
    if (scene.hollow.size) {
      entries.push({
        label: t("Left out of the fit"),
        swatch: (painter) => drawMarkers(painter, [[14, 9]], 1, { radius: 7, hollow: true }),
      });
    }
    return entries;
  },
};

/** @type {Layer} */
export const numbers = {
  id: "numbers",
  title: t("Point numbers"),
  order: 70,
  timeless: true,
  applies: (scene) => scene.points.length <= MOST_LABELS,
  draw(painter, scene, frame) {
    const labels = scene.points.map(({ x, y }, i) => ({ text: String(i + 1), pixel: frame.toPixel([x, y]) }));
    drawLabels(painter, frame, labels, { points: scene.points, style: { color: "ink" } });
  },
};
