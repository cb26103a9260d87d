// Marks the hovered, selected and spotlit points, and the keyboard's cursor.

import { clamp } from "../../core/clamp.js";
import { dragging, hovered, selected, spotlight } from "../../core/focus.js";
import { num, subscript } from "../../core/format.js";
import { isVisible } from "../../core/visible.js";
import { keyboardCursor } from "../../editing/cursor.js";
import { ringRadius, segment } from "../shapes.js";

/** @import { Frame, Layer, Painter, Scene, Spot } from "../../core/types.js" */

/**
 * A point's name, place and share in the answer, on a small card above it.
 * @param {Painter} painter
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {number} index
 */
function drawTag(painter, { points, model, hollow, variables }, frame, index) {
  const point = points[index];
  // In a projection of more variables, a point's place on the plot is not its x.
  const place = variables ? "" : ` = (${num(point.x, 4)}, ${num(point.y, 4)})`;
  const parts = [`x${subscript(index + 1)}${place}`];
  const hasValues = isVisible("controls", "point-values") && !hollow.has(index);
  if (hasValues && dragging.value === null && model?.points[index] === point) {
    if (model.alpha) parts.push(`α = ${num(model.alpha[index])}`);
    if (model.slack?.[index]) parts.push(`ξ = ${num(model.slack[index])}`);
  }
  const text = parts.join("   ");
  const half = painter.measure(text, 12) / 2;
  const [px, py] = frame.toPixel([point.x, point.y]);
  const x = clamp(px, half + 14, frame.width - half - 14);
  const y = py > 52 ? py - 36 : py + 36;
  painter.path([segment(x - half, y, x + half, y)], { stroke: "ink", width: 22 });
  painter.text(text, [x, y], { color: "surface", size: 12, align: "middle" });
}

/** @type {Layer} */
export const attention = {
  id: "attention",
  order: 90,
  timeless: true,
  screenOnly: true,
  draw(painter, scene, frame) {
    const radius = ringRadius(scene.points.length) + 4.5;
    /** @type {(indices: (number | null)[]) => Spot[]} */
    const around = (indices) =>
      indices.flatMap((index) => {
        const point = index === null ? undefined : scene.points[index];
        return point ? [/** @type {Spot} */ ([...frame.toPixel([point.x, point.y]), radius])] : [];
      });
    painter.circles(around([hovered.value]), { stroke: "accent", width: 5, opacity: 0.45 });
    painter.circles(around([selected.value, ...spotlight.value]), { stroke: "accent", width: 3 });

    if (keyboardCursor.value) {
      const [x, y] = frame.toPixel(keyboardCursor.value);
      const arms = [-1, 1].flatMap((side) => [
        segment(x + 5 * side, y, x + 14 * side, y),
        segment(x, y + 5 * side, x, y + 14 * side),
      ]);
      painter.path(arms, { stroke: "accent", width: 2.5 });
    }
    if (hovered.value !== null && scene.points[hovered.value]) drawTag(painter, scene, frame, hovered.value);
  },
};
