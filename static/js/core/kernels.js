// What the page needs to know of each kernel. The server alone evaluates them.

import { num, superscript } from "./format.js";
import { t } from "./i18n.js";

/** @import { Kernel, Settings } from "./types.js" */

/**
 * @typedef {object} KernelChoice
 * @property {string} title
 * @property {("gamma" | "degree" | "coef0")[]} sliders
 * @property {Partial<Settings>} opening The settings that it starts with.
 * @property {(settings: Settings) => Partial<Settings>} parameters
 * @property {(settings: Settings) => string} formula
 * @property {(settings: Settings) => number} [ripple] The size of the finest detail that f can have.
 */

/** @param {number} factor */
const times = (factor) => (factor === 1 ? "" : `${num(factor)} `);

/** @type {Record<Kernel, KernelChoice>} */
export const KERNELS = {
  linear: {
    title: t("Linear"),
    sliders: [],
    opening: {},
    parameters: () => ({}),
    formula: () => "x·z",
  },
  poly: {
    title: t("Polynomial"),
    sliders: ["degree", "gamma", "coef0"],
    opening: { gamma: 1 },
    parameters: ({ gamma, degree, coef0 }) => ({ gamma, degree, coef0 }),
    formula: ({ gamma, degree, coef0 }) =>
      `(${times(gamma)}x·z${coef0 ? ` + ${num(coef0)}` : ""})${superscript(degree)}`,
  },
  rbf: {
    title: t("RBF"),
    sliders: ["gamma"],
    opening: { gamma: 0.5 },
    parameters: ({ gamma }) => ({ gamma }),
    formula: ({ gamma }) => `exp(−${times(gamma)}‖x − z‖²)`,
    ripple: ({ gamma }) => gamma ** -0.5,
  },
};
