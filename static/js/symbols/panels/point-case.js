// One sentence on which case of the KKT conditions a point is in, and why.

import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { normOf } from "../answer.js";

/** @import { Fit, Role } from "../../core/types.js" */
/** @import { Row } from "../answer.js" */

/** @type {Record<Role, string>} From the safest to the worst, which is how they sort. */
export const ROLE_NAMES = {
  outside: t("outside"),
  on_margin: t("on edge"),
  inside: t("inside"),
  on_boundary: t("f = 0"),
  misclassified: t("wrong"),
};

/**
 * @param {Row} row
 * @param {Record<string, string>} values
 */
function onEdge({ alpha, mu }, values) {
  if (alpha === 0)
    return t(
      "y·f(x) = 1 and yet α = 0: it touches its edge of the band without holding it, so it is not a support vector.",
    );
  if (mu === Infinity)
    return t(
      "α = {alpha} > 0 forces y·f(x) = 1: it is a support vector, exactly on its edge of the band.",
      values,
    );
  if (mu === 0)
    return t(
      "α has reached its bound {bound}, so μ = 0 would allow slack, but ξ = 0: it is a support vector, still just on its edge.",
      values,
    );
  return t(
    "0 < α = {alpha} < {bound}, so μ > 0 forces ξ = 0 and α > 0 forces y·f(x) = 1: it is a free support vector, exactly on its edge.",
    values,
  );
}

/**
 * @param {Row} row
 * @param {Record<string, string>} values
 */
function violating({ role }, values) {
  if (role === "inside")
    return t(
      "0 < ξ = {xi} < 1 forces μ = 0, so α = {bound}: it is a support vector inside the band, and still classified correctly.",
      values,
    );
  if (role === "on_boundary")
    return t("ξ = 1 forces μ = 0, so α = {bound}: it is a support vector exactly on the boundary.", values);
  return t(
    "ξ = {xi} > 1 forces μ = 0, so α = {bound}: it is a support vector across the boundary, and misclassified.",
    values,
  );
}

/**
 * As few digits as show that a number is not the one that it is compared with.
 * @param {number} value
 * @param {number} other
 */
const apartFrom = (value, other) =>
  num(value, [3, 5, 7].find((digits) => num(value, digits) !== num(other, digits)) ?? 10);

/**
 * @param {Row} row
 * @param {Fit} answer
 */
export function caseOf(row, answer) {
  if (row.weight === 0) return t("It is left out of the fit, so α = 0 wherever it lies.");
  const values = {
    margin: apartFrom(row.functional, 1),
    alpha: apartFrom(row.alpha, row.bound),
    xi: apartFrom(row.slack, 1),
    bound: `${row.weight === 1 ? "C" : `C × ${num(row.weight)}`} = ${num(row.bound)}`,
  };
  if (row.role === "outside")
    return t(
      "y·f(x) = {margin} > 1 forces α = 0: it lies outside the band, and the boundary does not depend on it.",
      values,
    );
  if (row.role === "on_margin") return onEdge(row, values);
  const norm = normOf(answer);
  if (!norm)
    return t(
      "ξ = {xi} > 0 forces μ = 0, so α = {bound}. With w = 0 there is no band to measure it from.",
      values,
    );
  const distance = num(row.slack / norm);
  const where =
    answer.request.kernel !== "linear"
      ? t("In feature space it is ξ/‖w‖ = {distance} from its own edge.", { distance })
      : t("It is ξ/‖w‖ = {distance} from its own edge.", { distance });
  return `${violating(row, values)} ${where}`;
}
