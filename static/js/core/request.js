// From the state to the body of POST /fit.

import { computed } from "../../vendor/signals.js";
import { screenFrame, span } from "../plot/frame.js";
import { clamp } from "./clamp.js";
import { KERNELS } from "./kernels.js";
import { hooks } from "./registry.js";
import { points, settings, state } from "./state.js";
import { steady } from "./steady.js";

/** @import { FitRequest } from "./types.js" */

/** The shading is smooth, so few nodes do; the curves come separately and are exact. */
const FIELD_NODES = { fewest: 28, most: 56 };

/** A class shares one network, so ask for no finer a field than the kernel's ripples need. */
function viewForCurves() {
  const { bounds } = screenFrame.value;
  const ripple = KERNELS[settings.value.kernel].ripple?.(settings.value) ?? Infinity;
  const needed = Math.ceil((2.5 * Math.max(span(bounds.x), span(bounds.y))) / ripple);
  return { ...bounds, field: clamp(needed, FIELD_NODES.fewest, FIELD_NODES.most) };
}

const rows = computed(() => {
  const weights = points.value.map((point) => point.weight);
  return {
    X: points.value.map((point) => [point.x, point.y]),
    y: points.value.map((point) => point.label),
    ...(weights.some((weight) => weight !== 1) && { sample_weight: weights }),
  };
});

/** @param {FitRequest} body */
function hasBothClasses({ y, sample_weight }) {
  return [1, -1].every((label) => y.some((own, i) => own === label && sample_weight?.[i] !== 0));
}

/** Null until both classes have a point with a say. */
export const request = steady(() => {
  const { C, kernel } = settings.value;
  /** @type {FitRequest} */
  let body = { ...rows.value, C, kernel, ...KERNELS[kernel].parameters(settings.value) };
  // A straight line is drawn from w and b, so panning over it needs no new answer.
  if (kernel !== "linear") body.view = viewForCurves();
  for (const hook of hooks.value) body = hook.request?.(body, state.value) ?? body;
  return hasBothClasses(body) ? body : null;
});
