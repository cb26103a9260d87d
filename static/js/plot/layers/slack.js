// Each violator's ξ: a line to its own edge of the band, and a label. With a kernel that line lies in
// feature space, so only the label is drawn.

import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { drawLabels, hasRoomForLabels } from "../labels.js";
import { inPixels, segment } from "../shapes.js";

/** @import { Layer, Scene } from "../../core/types.js" */

/** More labels or lines than these would hide the picture, so only the largest are drawn. */
const MOST_LABELS = 12;
const LABELS_IN_A_CROWD = 6;
const MOST_LINES = 150;

/**
 * The largest slack first. A point without a say pays nothing, so it is left out.
 * @param {Scene} scene
 */
function violators({ model, hollow }) {
  const found = [];
  const slacks = model?.slack ?? [];
  for (let i = 0; model && i < slacks.length; i++) {
    if (slacks[i] > 0 && !hollow.has(i)) found.push({ point: model.points[i], slack: slacks[i] });
  }
  return found.sort((a, b) => b.slack - a.slack);
}

/** @type {Layer} */
export const slack = {
  id: "slack",
  title: t("Slack ξ"),
  on: true,
  order: 50,
  symbols: ["xi"],
  draw(painter, scene, frame, lit) {
    const { model } = scene;
    const found = violators(scene);
    if (!model || found.length === 0) return;
    const crowded = found.length > MOST_LABELS;
    if (model.w) {
      const [w0, w1] = model.w;
      const lines = found.slice(0, MOST_LINES).map(({ point: { x, y, label }, slack }) => {
        const reach = (label * slack) / (w0 * w0 + w1 * w1);
        return segment(x, y, x + reach * w0, y + reach * w1);
      });
      const pixels = inPixels(frame, lines);
      const style = { width: lit ? 4 : crowded ? 1 : 2, opacity: crowded && !lit ? 0.85 : 1 };
      for (const line of pixels) painter.path([line], { stroke: "slack", ...style });
      if (!crowded)
        painter.circles(
          pixels.map(([, [x, y]]) => [x, y, 2.5]),
          { fill: "slack" },
        );
    }
    const labels = found.slice(0, crowded ? LABELS_IN_A_CROWD : MOST_LABELS).map(({ point, slack }) => ({
      text: `ξ = ${num(slack, slack < 1 ? 2 : 3)}`,
      pixel: frame.toPixel([point.x, point.y]),
    }));
    drawLabels(painter, frame, labels, { points: scene.points, style: { color: "slack", bold: true } });
  },
  legend(scene) {
    const count = violators(scene).length;
    if (count === 0 || !(scene.model?.w || hasRoomForLabels(scene.points))) return [];
    return [
      {
        label: count > MOST_LABELS ? t("Largest slacks ξ") : t("Slack ξ"),
        swatch: (painter) =>
          scene.model?.w
            ? painter.path([segment(4, 9, 24, 9)], { stroke: "slack", width: 2 })
            : painter.text("ξ", [14, 9], { color: "slack", bold: true, align: "middle" }),
      },
    ];
  },
};
