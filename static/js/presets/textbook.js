// Two problems from chapter 7 of Li Hang's Statistical Learning Methods.

import { t } from "../core/i18n.js";
import { rowAt } from "../core/rows.js";

/** @import { Label, Preset } from "../core/types.js" */

/** @type {(id: string, title: string, rows: [number, number, Label][]) => Preset} */
const problem = (id, title, rows) => ({
  id,
  title,
  credit: t("From Li Hang, Statistical Learning Methods, chapter 7."),
  make: () => ({
    rows: rows.map(([x, y, label]) => rowAt(x, y, label > 0 ? 0 : 1)),
    settings: { C: "inf", kernel: "linear", loss: "hinge", nu: null },
    view: { x: [-1, 6], y: [-1, 5.5], equal: true },
  }),
});

export const textbook = [
  problem("example-7-1", t("Example 7.1"), [
    [3, 3, 1],
    [4, 3, 1],
    [1, 1, -1],
  ]),
  problem("exercise-7-2", t("Exercise 7.2"), [
    [1, 2, 1],
    [2, 3, 1],
    [3, 3, 1],
    [2, 1, -1],
    [3, 2, -1],
  ]),
];
