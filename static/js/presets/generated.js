// Seeded clouds and shapes, each about eight units across. Noise runs from 0 to 1.

import { t } from "../core/i18n.js";
import { seeded } from "../core/random.js";
import { rowAt } from "../core/rows.js";
import { emptyState } from "../core/schema.js";

/** @import { Label, Pair, Preset } from "../core/types.js" */

/**
 * @typedef {object} Draw What a shape knows of the point that it places.
 * @property {Label} label
 * @property {number} index
 * @property {number} along From 0 to 1 through the point's own class.
 * @property {number} noise
 * @property {() => number} normal
 * @property {() => number} uniform
 */

/** @param {number} index */
const alternating = (index) => (index % 2 ? -1 : 1);

/**
 * @param {string} id
 * @param {string} title
 * @param {(draw: Draw) => Pair} place
 * @param {(index: number) => Label} [labelOf]
 * @returns {Preset}
 */
function shape(id, title, place, labelOf = alternating) {
  return {
    id,
    title,
    adjustable: true,
    make({ size, noise, seed }) {
      const random = seeded(seed);
      const rows = Array.from({ length: size }, (_, index) => {
        const label = labelOf(index);
        const along = (Math.floor(index / 2) + 0.5) / Math.ceil(size / 2);
        const [x, y] = place({ label, index, along, noise, ...random }).map(
          (v) => Math.round(100 * v) / 100 || 0,
        );
        return rowAt(x, y, label > 0 ? 0 : 1);
      });
      return { rows, view: emptyState().view };
    },
  };
}

/** @type {(centre: Pair, spread: number, draw: Draw) => Pair} */
const scattered = ([x, y], spread, { normal }) => [x + spread * normal(), y + spread * normal()];

/** @type {(radius: number, angle: number) => Pair} */
const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];

/** @type {(across: number, sideways: number) => Pair} Turns the axis between the classes off the grid. */
const tilted = (across, sideways) => [0.8 * across - 0.6 * sideways, 0.6 * across + 0.8 * sideways];

/**
 * Folded at the gap's edge, so that no amount of noise makes the classes touch.
 * @param {Draw} draw
 */
function apart({ label, noise, normal }) {
  const gap = 1.3 - noise;
  const depth = Math.abs(1.2 + (0.4 + noise) * normal());
  return tilted(label * (gap + depth), (0.8 + noise) * normal());
}

export const generated = [
  shape("separable", t("Separable"), apart),
  shape("outlier", t("One outlier"), (draw) =>
    // Close to the other class, yet on its own side of their gap.
    draw.index === 0 ? tilted(draw.noise - 1.05, 0.3) : apart(draw),
  ),
  shape("overlapping", t("Overlapping"), (draw) =>
    scattered(tilted(1.1 * draw.label, 0), 0.9 + draw.noise, draw),
  ),
  shape(
    "unequal",
    t("Unequal"),
    (draw) => scattered(tilted(draw.label > 0 ? 1.5 : -0.7, 0), 0.8 + draw.noise, draw),
    (index) => (index % 7 ? -1 : 1),
  ),
  shape("xor", t("XOR"), (draw) => {
    const side = draw.index % 4 < 2 ? 2 : -2;
    return scattered([side, side * draw.label], 0.2 + 1.4 * draw.noise, draw);
  }),
  shape("rings", t("Rings"), (draw) =>
    scattered(polar(draw.label > 0 ? 1.3 : 3.4, 2 * Math.PI * draw.along), 0.8 * draw.noise, draw),
  ),
  shape("moons", t("Moons"), (draw) => {
    const [x, y] = polar(2.7, Math.PI * draw.along);
    return scattered([draw.label * (x - 1.35), draw.label * (y - 0.6)], 0.8 * draw.noise, draw);
  }),
  shape("spiral", t("Spiral"), (draw) => {
    const out = draw.along ** 0.7;
    return scattered(polar(draw.label * (0.3 + 3.7 * out), 2.5 * Math.PI * out), 0.35 * draw.noise, draw);
  }),
];
