// How good the student's line is, by the measure that the SVM optimises.

import { computed } from "../../../vendor/signals.js";
import { fit } from "../../core/fit.js";
import { isPlanar } from "../../core/state.js";
import { placeOf, valueAt } from "../../plot/vectors.js";
import { isOnWrongSide, total } from "../answer.js";
import { hasSquaredSlack } from "../rows.js";
import { myLine, myPlane } from "./line.js";

/** @import { Fit, Pair } from "../../core/types.js" */

/**
 * @typedef {object} Attempt
 * @property {Pair} w
 * @property {number} b
 * @property {number} lambda
 * @property {number[]} margins Each point's y·f(x); infinite for a point that is not trained on.
 * @property {number} functional The least of them.
 * @property {number} geometric
 * @property {number} mistakes
 * @property {number | null} objective ½‖w‖² + CΣξ, or CΣξ² with squared slack; null with the hard margin.
 * @property {number | null} best The SVM's geometric margin, or its objective; null with a kernel.
 * @property {number | null} score From 0 to 1, where 1 is the SVM's own line; null with a kernel.
 */

const ROUNDING = 1e-9;

/**
 * @param {Fit} answer
 * @param {number} geometric
 * @param {number | null} objective
 */
function againstBest({ request, result }, geometric, objective) {
  if (request.kernel !== "linear") return { best: null, score: null };
  const best = objective === null ? (result.margin.width ?? 0) / 2 : result.certificate.primal;
  const share = objective === null ? geometric / best : best / objective;
  return { best, score: share > 1 - ROUNDING ? 1 : Math.max(0, share) };
}

/** @type {import("../../../vendor/signals.js").ReadonlySignal<Attempt | null>} */
export const attempt = computed(() => {
  const answer = fit.value;
  if (!answer || !isPlanar.value) return null;
  const { w, b } = myPlane.value;
  const { lambda } = myLine.value;
  const margins = answer.points.map((point) => {
    if (!point.weight) return Infinity;
    const margin = point.label * valueAt(w, b, placeOf(point));
    return [0, 1].find((exact) => Math.abs(margin - exact) < ROUNDING * Math.min(1, lambda)) ?? margin;
  });
  const functional = margins.reduce((least, margin) => Math.min(least, margin));
  const geometric = functional / lambda;
  const power = hasSquaredSlack(answer) ? 2 : 1;
  const slack = total(
    [...margins.keys()],
    (i) => answer.points[i].weight * Math.max(0, 1 - margins[i]) ** power,
  );
  const objective = answer.C === "inf" ? null : lambda ** 2 / 2 + answer.C * slack;
  const mistakes = margins.filter((margin, i) => isOnWrongSide(answer.points[i].label, margin)).length;
  return {
    ...{ w, b, lambda, margins, functional, geometric, mistakes, objective },
    ...againstBest(answer, geometric, objective),
  };
});
