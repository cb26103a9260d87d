import { t } from "../core/i18n.js";
import { polar, scattered, shape, tilted } from "./shapes.js";

/** @type {(id: string, title: string, classes: number, spread: number) => import("../core/types.js").Preset} */
const clouds = (id, title, classes, spread) =>
  shape(
    id,
    title,
    (draw) =>
      scattered(polar(2.7, 1.3 + (2 * Math.PI * draw.class) / classes), spread * (0.5 + draw.noise), draw),
    { classes },
  );

export const manyClasses = [
  clouds("three-clouds", t("3 clouds"), 3, 0.9),
  clouds("five-clouds", t("5 clouds"), 5, 0.6),
  // No line parts the middle class from the rest, though one parts it from each neighbour.
  shape(
    "in-a-row",
    t("In a row"),
    ({ class: own, noise, normal }) => tilted(2.8 * (own - 1) + (0.2 + 0.7 * noise) * normal(), normal()),
    { classes: 3 },
  ),
  shape(
    "pinwheel",
    t("Pinwheel"),
    (draw) =>
      scattered(
        polar(0.7 + 3.2 * draw.along, 3 * draw.along + (2 * Math.PI * draw.class) / 3),
        0.5 * draw.noise,
        draw,
      ),
    { classes: 3 },
  ),
];
