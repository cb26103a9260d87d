// The values of ν that have an answer.

import { computed } from "../../vendor/signals.js";
import { anyFit, refusal } from "./fit.js";
import { kind, points, settings, task } from "./state.js";

/** @import { Pair } from "./types.js" */

/** Twice the lighter side's share of the weight, in the machine where that is least. */
function highest() {
  /** @type {Map<number, number>} */
  const weights = new Map();
  for (const point of points.value.filter(({ weight }) => weight > 0)) {
    const side = kind.value === "binary" ? point.label : point.class;
    weights.set(side, (weights.get(side) ?? 0) + point.weight);
  }
  const [lightest, ...others] = [...weights.values()].sort((a, b) => a - b);
  if (others.length === 0) return 1;
  const against = settings.value.multiclass === "ovr" ? others : others.slice(-1);
  return (2 * lightest) / against.reduce((sum, weight) => sum + weight, lightest);
}

/** Its low end is not itself allowed. Only the server can tell it, so it is 0 until the server has. */
export const nuRange = computed(() => {
  if (task.value !== "classify") return /** @type {Pair} */ ([0, 1]);
  const refused = refusal.value?.type === "nu_out_of_range" ? refusal.value.ctx.range : null;
  const told = /** @type {Pair | undefined} */ (refused ?? Reflect.get(anyFit.value?.result ?? {}, "nu_range"));
  return /** @type {Pair} */ (told ?? [0, highest()]);
});

/**
 * Round values across the range, ending on its high end. None if no ν has an answer.
 * @param {Pair} range
 */
export function nuStops([low, high]) {
  if (low >= high) return [];
  const steps = high - low > 0.1 ? 100 : 1000;
  const round = Array.from({ length: steps }, (_, k) => (k + 1) / steps);
  return [...round.filter((nu) => nu > low + 1e-9 && nu < high), high];
}
