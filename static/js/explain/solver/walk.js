// SMO's steps, and which of them is shown.

import { computed, signal } from "../../../vendor/signals.js";
import { clamp } from "../../core/clamp.js";
import { problem } from "../../core/fit.js";
import { remote } from "../../core/remote.js";
import { current } from "../asking.js";
import { isShowing } from "./slot.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { FitRequest, Pair } from "../../core/types.js" */

/**
 * @typedef {object} Step
 * @property {Pair} pair
 * @property {Pair} before
 * @property {Pair} alpha
 * @property {Pair | null} unclipped
 * @property {boolean} clipped
 * @property {Pair | null} w
 * @property {number} b
 * @property {number} dual
 * @property {number | null} primal
 */
/** @typedef {{steps: Step[], converged: boolean, optimum: number, shortfall: number}} Walk */

/** @type {{value: Remote<Walk, FitRequest>}} */
export const walk = remote(() =>
  isShowing("smo") && problem.value ? { path: "steps", body: problem.value } : null,
);

/** A new walk starts again from its first step, and paused. */
const place = signal({ of: /** @type {Walk | null} */ (null), step: 1, playing: false });
const isPlaced = computed(() => place.value.of === walk.value.data);
let timer = 0;

/** How many steps have been taken. */
export const position = computed(() => (isPlaced.value ? place.value.step : 1));
export const isPlaying = computed(() => isPlaced.value && place.value.playing);
export const shownStep = computed(() => current(walk.value)?.steps[position.value - 1] ?? null);

export const smoProgress = computed(() => {
  const data = current(walk.value);
  const clipped = shownStep.value?.clipped ?? false;
  return data && { step: position.value, count: data.steps.length, converged: data.converged, clipped };
});

/** Every α after the shown step. */
export const shownAlpha = computed(() => {
  const { data, body } = walk.value;
  const alpha = body?.y.map(() => 0) ?? [];
  for (const step of data?.steps.slice(0, position.value) ?? []) {
    [alpha[step.pair[0]], alpha[step.pair[1]]] = step.alpha;
  }
  return alpha;
});

/** @param {number} wanted */
export function goTo(wanted, { playing = false } = {}) {
  clearTimeout(timer);
  const data = current(walk.value);
  if (!data) return;
  const step = clamp(wanted, 0, data.steps.length);
  place.value = { of: data, step, playing: playing && step < data.steps.length };
  if (!isPlaying.value) return;
  // The first steps change the most, so they go by slowly and the long tail quickly.
  const next = () => isPlaying.value && goTo(step + Math.ceil((step + 1) / 40), { playing });
  timer = setTimeout(next, Math.max(50, 900 / (1 + step / 4)));
}

export function togglePlay() {
  const finished = position.value === walk.value.data?.steps.length;
  goTo(finished ? 0 : position.value, { playing: !isPlaying.value });
}
