import { rowAt } from "../core/rows.js";
import { emptyState } from "../core/schema.js";
import { manyClasses } from "./many-classes.js";
import { novelty } from "./novelty.js";
import { regression } from "./regression.js";
import { textbook } from "./textbook.js";
import { twoClasses } from "./two-classes.js";

/** @import { Feature, Label, State } from "../core/types.js" */

/** @type {Feature} */
export const presets = { presets: [...manyClasses, ...textbook, ...twoClasses, ...regression, ...novelty] };

/** @type {[number, number, Label][]} */
const OPENING = [
  [0.5, 2, 1],
  [2.5, 0, 1],
  [1.7, 2.9, 1],
  [2.9, 1.5, 1],
  [3.7, 2.8, 1],
  [-0.5, -1, -1],
  [-3.1, 0.1, -1],
  [-2.6, -1.6, -1],
  [-0.7, -2.9, -1],
  [-3.4, -2.9, -1],
];

/** @returns {State} A few separable points, so that there is a line to move before anything is read. */
export function firstVisit() {
  return { ...emptyState(), rows: OPENING.map(([x, y, label]) => rowAt(x, y, label > 0 ? 0 : 1)) };
}
