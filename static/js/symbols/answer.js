// The current answer, point by point, in the book's terms.

import { computed } from "../../vendor/signals.js";
import { fit } from "../core/fit.js";
import { t } from "../core/i18n.js";
import { isPlanar } from "../core/state.js";

/** @import { Fit, Label, Role, Scene } from "../core/types.js" */

/**
 * @typedef {object} Row
 * @property {number} index
 * @property {Label} label
 * @property {number} weight 0 for a point that has no say.
 * @property {number} bound C·weight, the most that α may be.
 * @property {number} alpha
 * @property {number} mu What α leaves of its bound; infinite with the hard margin.
 * @property {number} slack
 * @property {number} functional y·f(x)
 * @property {number | null} geometric y·f(x)/‖w‖; null when w = 0.
 * @property {Role} role
 */

/** @type {Partial<Record<Role, number>>} These roles fix y·f(x), and the rest of its digits are rounding. */
const EXACT_MARGINS = { on_margin: 1, on_boundary: 0 };
const ROUNDING = 1e-10;

/** @param {Scene} scene */
export const isLinear = ({ state }) => state.settings.kernel === "linear";

/**
 * The fit, unless it is hidden or the plot shows some other model, such as a step of SMO.
 * @param {Scene} scene
 */
export const shownFit = (scene) => (scene.model?.alpha === scene.fit?.result.alpha ? scene.fit : null);

/** For a tool that cannot work in a projection. */
export const planarObstacle = () =>
  isPlanar.value ? null : t("This tool works on two features. Choose “Fit two” to use it.");

/** @param {Fit} answer */
export const normOf = ({ result }) => (result.margin.width === null ? 0 : 2 / result.margin.width);

/** @type {(answer: Fit, index: number) => number} */
export const weightOf = ({ request }, index) => request.sample_weight?.[index] ?? 1;

/** @type {<T>(items: T[], term: (item: T) => number) => number} */
export const total = (items, term) => items.reduce((sum, item) => sum + term(item), 0);

/** @type {import("../../vendor/signals.js").ReadonlySignal<Row[]>} */
export const rows = computed(() => {
  const answer = fit.value;
  if (!answer) return [];
  const { alpha, slack, decision, roles } = answer.result;
  const C = answer.C === "inf" ? Infinity : answer.C;
  const norm = normOf(answer);
  return answer.points.map(({ label }, index) => {
    const weight = weightOf(answer, index);
    const bound = weight && C * weight;
    const functional = EXACT_MARGINS[roles[index]] ?? label * decision[index];
    return {
      index,
      label,
      weight,
      bound,
      alpha: alpha[index],
      mu: alpha[index] >= (1 - ROUNDING) * bound ? 0 : bound - alpha[index],
      slack: slack[index],
      functional,
      geometric: norm ? functional / norm : null,
      role: roles[index],
    };
  });
});

/** Whether weights enter the objective. A weight of 0 only leaves its point out. */
export const isWeighted = computed(
  () => fit.value?.C !== "inf" && rows.value.some(({ weight }) => weight !== 0 && weight !== 1),
);
