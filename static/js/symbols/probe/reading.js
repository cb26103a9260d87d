// What the model says of the place under the probe.

import { computed } from "../../../vendor/signals.js";
import { problem } from "../../core/fit.js";
import { pointer } from "../../core/focus.js";
import { nullable, number, pair } from "../../core/parse.js";
import { remote } from "../../core/remote.js";
import { scene } from "../../core/scene.js";
import { defineSlot, isPlanar } from "../../core/state.js";
import { usableTool } from "../../editing/gestures.js";
import { landing } from "../../editing/snap.js";
import { shownFit } from "../answer.js";
import { norm, placeOf, valueAt } from "../vectors.js";

/** @import { Pair } from "../../core/types.js" */

/**
 * @typedef {object} Reading
 * @property {Pair} at
 * @property {number} decision
 * @property {number} label 1 or −1, and 0 on the boundary.
 * @property {number | null} distance From the boundary, in feature space with a kernel; null when w = 0.
 * @property {{index: number, pull: number}[]} pulls Each αᵢyᵢK(xᵢ, x), the strongest first. Kernels only.
 */

/** f is ±1 on the margin, so anything this small is rounding. */
const ROUNDING = 1e-9;

export const pin = defineSlot(
  "probe",
  { at: /** @type {Pair | null} */ (null) },
  { at: nullable(pair(number())) },
  { ofData: true },
);

export const isProbing = computed(() => usableTool.value?.id === "probe");

const place = computed(() => {
  if (!isProbing.value || !isPlanar.value) return null;
  return pointer.value ? placeOf(landing(pointer.value)) : pin.value.at;
});

export const probeReply = remote(
  () => {
    const needsServer = place.value && shownFit(scene.value) && !scene.value.model?.w;
    return needsServer && problem.value
      ? { path: "probe", body: { ...problem.value, point: place.value } }
      : null;
  },
  { follow: true },
);

/** @type {(at: Pair, f: number, distance: number | null, pulls: Reading["pulls"]) => Reading} */
function reading(at, f, distance, pulls) {
  const decision = Math.abs(f) < ROUNDING ? 0 : f;
  return {
    at,
    decision,
    label: Math.sign(decision),
    distance: distance && decision && Math.abs(distance),
    pulls,
  };
}

/** @type {import("../../../vendor/signals.js").ReadonlySignal<Reading | null>} */
export const probeReading = computed(() => {
  const at = place.value;
  if (!at) return null;
  const { model } = scene.value;
  if (model?.w) {
    const f = valueAt(model.w, model.b, at);
    return reading(at, f, f / norm(model.w), []);
  }
  const { data, body } = probeReply.value;
  if (!data || !body?.point) return null;
  /** @type {number[]} */
  const supporters = body.kernel === "linear" ? [] : data.support_vectors;
  const pulls = supporters.map((index, k) => ({ index, pull: data.pulls[k] }));
  pulls.sort((a, b) => Math.abs(b.pull) - Math.abs(a.pull));
  return reading(body.point, data.decision, data.distance, pulls);
});
