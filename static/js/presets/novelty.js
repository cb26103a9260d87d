import { t } from "../core/i18n.js";
import { polar, scattered, shape, tilted } from "./shapes.js";

/** @import { Pair, Preset } from "../core/types.js" */
/** @import { Draw } from "./shapes.js" */

/** @type {(id: string, title: string, place: (draw: Draw) => Pair) => Preset} */
const cloud = (id, title, place) => shape(id, title, place, { task: "novelty" });

export const novelty = [
  cloud("cloud", t("One cloud"), ({ noise, normal }) => tilted(1.5 * normal(), (0.5 + noise) * normal())),
  cloud("two-clouds", t("Two clouds"), (draw) =>
    scattered(tilted(draw.index % 2 ? 2.2 : -2.2, 0), 0.45 + 0.7 * draw.noise, draw),
  ),
  cloud("strays", t("Strays"), (draw) =>
    draw.index % 12 === 5
      ? polar(3.3 + draw.uniform(), 2 * Math.PI * draw.along)
      : scattered([0, 0], 0.6 + draw.noise, draw),
  ),
  cloud("ring", t("Ring"), (draw) => scattered(polar(2.9, 2 * Math.PI * draw.along), 0.1 + draw.noise, draw)),
];
