import { t } from "../core/i18n.js";
import { shape } from "./shapes.js";

/** @import { Data, Preset } from "../core/types.js" */

/** @type {(id: string, title: string, f: (x: number, index: number) => number, settings: Data["settings"]) => Preset} */
const curve = (id, title, f, settings) =>
  shape(
    id,
    title,
    ({ along, index, noise, normal }) => {
      const x = 8.6 * (along - 0.5);
      return [x, f(x, index) + 1.3 * noise * normal()];
    },
    { task: "regress", settings },
  );

const STRAIGHT = { kernel: "linear" };
const CURVED = { kernel: "rbf", gamma: 0.5 };

export const regression = [
  curve("trend", t("Trend"), (x) => 0.6 * x + 0.3, STRAIGHT),
  curve(
    "far-points",
    t("Outliers"),
    (x, index) => (index % 15 === 3 ? 2.7 + 0.05 * x : 0.5 * x - 1),
    STRAIGHT,
  ),
  curve("parabola", t("Parabola"), (x) => 0.3 * x * x - 2.6, {
    kernel: "poly",
    degree: 2,
    gamma: 1,
    coef0: 1,
  }),
  curve("wave", t("Wave"), (x) => 2.3 * Math.sin(1.2 * x), CURVED),
  curve("peak", t("Peak"), (x) => -1.5 + (4.8 * Math.sin(2 * x + 1e-9)) / (2 * x + 1e-9), CURVED),
  curve("jump", t("Jump"), (x) => (x > 0 ? 2 : -2), CURVED),
];
