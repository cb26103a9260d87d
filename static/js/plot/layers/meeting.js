// The proof that no line separates the classes: a place that lies in both of their hulls.

import { polygonHull } from "../../../vendor/d3.js";
import { t } from "../../core/i18n.js";
import { classColor, inPixels, segment } from "../shapes.js";

/** @import { Layer, Painter, Pair, Scene } from "../../core/types.js" */

/** @param {Scene} scene */
function proofOf({ fit, model }) {
  const { point, weights } = fit?.fallback?.ctx ?? {};
  if (!model || !fit || point?.length !== 2 || !weights) return null;
  return { at: /** @type {Pair} */ (point), witnesses: fit.points.filter((_, i) => weights[i] > 0) };
}

/**
 * @param {Painter} painter
 * @param {Pair} pixel
 */
export function drawCross(painter, [x, y], arm = 5.5) {
  const cross = [segment(x - arm, y - arm, x + arm, y + arm), segment(x - arm, y + arm, x + arm, y - arm)];
  painter.path(cross, { stroke: "surface", width: 6 });
  painter.path(cross, { stroke: "ink", width: 2.5 });
}

/** @type {Layer} */
export const meeting = {
  id: "meeting",
  title: t("Where the hulls meet"),
  on: true,
  order: 68,
  applies: (scene) => proofOf(scene) !== null,
  draw(painter, scene, frame) {
    const proof = proofOf(scene);
    if (!proof) return;
    for (const label of /** @type {const} */ ([1, -1])) {
      /** @type {Pair[]} */
      const own = proof.witnesses.filter((point) => point.label === label).map(({ x, y }) => [x, y]);
      const outline = inPixels(frame, [polygonHull(own) ?? own]);
      painter.path(outline, {
        stroke: classColor(label),
        width: 1.5,
        dash: [0.1, 4],
        closed: own.length > 2,
      });
    }
    drawCross(painter, frame.toPixel(proof.at));
  },
  legend: () => [{ label: t("The hulls meet here"), swatch: (painter) => drawCross(painter, [14, 9], 4.5) }],
};
