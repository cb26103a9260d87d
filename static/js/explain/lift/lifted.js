// The lifted points, and their model on the plot.

import { computed } from "../../../vendor/signals.js";
import { problem } from "../../core/fit.js";
import { t } from "../../core/i18n.js";
import { oneOf } from "../../core/parse.js";
import { modelOf } from "../../core/scene.js";
import { defineSlot, panelId, settings } from "../../core/state.js";
import { following, isPlanar, mayDraw, plotView } from "../asking.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { Bounds, FitRequest, FitResult, Hook, Plane, Point } from "../../core/types.js" */
/** @typedef {"radius" | "product" | "decision"} Feature */
/** @typedef {FitRequest & {feature: Feature}} LiftRequest */

/**
 * @typedef {object} Lift
 * @property {number[]} heights
 * @property {Plane | null} plane
 * @property {number} mistakes
 * @property {Bounds & {surface: number[][], cut: number[][][]}} space
 * @property {FitResult} fit
 */

const FALLBACK_C = 10;

export const liftSlot = defineSlot(
  "lift",
  { view: /** @type {Feature | "gram"} */ ("radius") },
  { view: oneOf("radius", "product", "decision", "gram") },
);

/** @returns {{path: string, body: LiftRequest} | null} */
function question() {
  const feature = liftSlot.value.view;
  if (panelId.value !== "lift" || feature === "gram" || !problem.value || !isPlanar.value) return null;
  if (feature === "decision") return { path: "lift", body: { ...problem.value, feature } };
  // The lifted points may have a hard margin where the flat ones have none, so C is the one chosen.
  const { X, y, sample_weight } = problem.value;
  const own = { C: settings.value.C, fallback_C: FALLBACK_C, view: plotView() };
  return { path: "lift", body: { X, y, sample_weight, kernel: "linear", feature, ...own } };
}

/** @type {{value: Remote<Lift, LiftRequest>}} */
export const lifted = following(question);

/**
 * @param {FitRequest} body
 * @returns {Point[]}
 */
const pointsOf = ({ X, y, sample_weight }) =>
  X.map((row, i) => ({ x: row[0], y: row[1], label: y[i] > 0 ? 1 : -1, weight: sample_weight?.[i] ?? 1 }));

const liftedModel = computed(() => {
  const { data, body } = lifted.value;
  return data && body?.view ? modelOf({ points: pointsOf(body), request: body, result: data.fit }) : null;
});

/** @type {Hook} With an explicit third feature, the plot shows that model's own boundary. */
export const liftHook = {
  id: "lift",
  scene(scene) {
    const model = liftedModel.value;
    if (!model || !mayDraw.value) return scene;
    return { ...scene, fit: null, model, caption: t("The linear SVM on the lifted points, seen from above") };
  },
};
