// Brings out the class that was picked in the toolbar, where many overlap.

import { pickedClass } from "../core/attention.js";
import { WITH_CLASSES } from "../core/kinds.js";
import { lookOf } from "../plot/looks.js";
import { drawLook } from "../plot/markers.js";
import { markerRadius, visiblePixels } from "../plot/shapes.js";

const VEIL = 0.75;

/** @type {import("../core/types.js").Layer} */
export const pickedClassLayer = {
  id: "picked-class",
  order: 68,
  kinds: WITH_CLASSES,
  timeless: true,
  applies: () => pickedClass.value !== null,
  draw(painter, { points }, frame) {
    const { width, height } = frame;
    const whole = /** @type {import("../core/types.js").Spot} */ ([width / 2, height / 2, width + height]);
    painter.circles([whole], { fill: "surface", opacity: VEIL });
    const radius = markerRadius(points.length) + 1;
    for (const hollow of [true, false]) {
      const own = points.filter((point) => point.class === pickedClass.value && !point.weight === hollow);
      drawLook(painter, visiblePixels(frame, own, 1), lookOf(pickedClass.value ?? 0), { radius, hollow });
    }
  },
};
