// Other models' boundaries beside the one on show, each in a dash of its own.

import { EVERY_KIND } from "../../core/kinds.js";
import { segment } from "../shapes.js";
import { levelSet } from "./boundary.js";

/** @import { Layer, Overlay, Painter, Pair, Style } from "../../core/types.js" */

/** @type {Style[]} In colours that no class has. */
const STYLES = [
  { stroke: "accent", dash: [9, 6] },
  { stroke: "ink", dash: [0.1, 5.5] },
  { stroke: "muted", dash: [11, 5, 0.1, 5] },
  { stroke: "accent", dash: [0.1, 5.5] },
  { stroke: "ink", dash: [4, 6] },
  { stroke: "muted", dash: [18, 6] },
];

/** @type {(painter: Painter, lines: Pair[][], overlay: Overlay, index: number) => void} */
function drawOverlay(painter, lines, { color, dash }, index) {
  const usual = STYLES[index % STYLES.length];
  painter.path(lines, { stroke: color ?? usual.stroke, dash: dash ?? usual.dash, width: 2.5 });
}

/** @type {Layer} Over the boundary, so that one which agrees with it still shows. */
export const overlays = {
  id: "overlays",
  order: 42,
  kinds: EVERY_KIND,
  draw(painter, scene, frame) {
    scene.overlays.forEach((overlay, k) => {
      drawOverlay(painter, levelSet(overlay.model, 0, frame), overlay, k);
    });
  },
  legend: (scene) =>
    scene.overlays.map((overlay, k) => ({
      label: overlay.label,
      key: k,
      swatch: (painter) => drawOverlay(painter, [segment(2, 9, 26, 9)], overlay, k),
    })),
};
