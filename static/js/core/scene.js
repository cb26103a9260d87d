// What the plot shows: the state and its answer, after each feature has had its say.

import { computed } from "../../vendor/signals.js";
import { fit } from "./fit.js";
import { concealed } from "./focus.js";
import { DEFAULT_AXES } from "./format.js";
import { t } from "./i18n.js";
import { hooks } from "./registry.js";
import { names, points, state } from "./state.js";

/** @import { Fit, Model, Names, Scene } from "./types.js" */

/**
 * @param {Pick<Fit, "points" | "request" | "result">} answer
 * @returns {Model}
 */
export function modelOf({ points, request, result }) {
  const { w, b } = result.hyperplane;
  const { alpha, slack, decision, roles, field } = result;
  const hasBoundary = result.margin.width !== null;
  return {
    points,
    w: hasBoundary && w?.length === 2 ? [w[0], w[1]] : null,
    b,
    curves: hasBoundary ? result.curves : null,
    field:
      hasBoundary && field && request.view ? { x: request.view.x, y: request.view.y, values: field } : null,
    alpha,
    slack,
    decision,
    roles,
  };
}

const model = computed(() => fit.value && modelOf(fit.value));

const weightless = computed(() => new Set(points.value.flatMap(({ weight }, i) => (weight ? [] : [i]))));

/** @type {import("../../vendor/signals.js").ReadonlySignal<Names>} */
export const shownNames = computed(() => ({
  x: names.value.x || DEFAULT_AXES.x,
  y: names.value.y || DEFAULT_AXES.y,
  positive: names.value.positive || t("Class +1"),
  negative: names.value.negative || t("Class −1"),
}));

export const scene = computed(() => {
  /** @type {Scene} */
  let shown = {
    state: state.value,
    fit: fit.value,
    points: points.value,
    hollow: weightless.value,
    model: model.value,
    names: shownNames.value,
    view: state.value.view,
    locked: null,
    caption: null,
  };
  for (const hook of hooks.value) shown = hook.scene?.(shown) ?? shown;
  return concealed.value ? { ...shown, model: null } : shown;
});
