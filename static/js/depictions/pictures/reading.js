// What the model makes of the student's drawing.

import { computed, effect } from "../../../vendor/signals.js";
import { anyProblem } from "../../core/fit.js";
import { depiction } from "../../core/registry.js";
import { remote } from "../../core/remote.js";
import { scaled } from "../../core/rows.js";
import { pair, panelId, scaler } from "../../core/state.js";
import { trialLabel } from "../trial.js";
import { sampleInk, valuesOf } from "./ink.js";
import { strokes } from "./pad.js";
import { pointsAlong, prepare, styleOf } from "./prepare.js";
import { shape } from "./shape.js";

/** @import { ClassPair } from "../../core/types.js" */

/**
 * @typedef {object} Reading Classes are indices.
 * @property {number | null} label Null is “the rest”, when one machine of many is shown.
 * @property {{class: number, score: number}[]} tally Each class's votes, or its f against the rest.
 * @property {ClassPair & {decision: number}} machine The one machine, or the one that decided for the winner.
 * @property {{index: number, pull: number}[]} pulls That machine's terms of f, the strongest first.
 */

const style = computed(() => shape.value && styleOf(sampleInk.value, shape.value));
const isOpen = computed(() => panelId.value === "draw" && depiction.value?.trial === "draw");

/** The drawing as the model is given it. */
export const preparedInk = computed(() =>
  isOpen.value && style.value && strokes.value.length
    ? prepare(pointsAlong(strokes.value), style.value)
    : null,
);

export const reply = remote(
  () => {
    if (!preparedInk.value || !anyProblem.value) return null;
    const point = valuesOf(preparedInk.value).map((value, k) => scaled(scaler.value, k, value));
    return { path: "probe", body: { ...anyProblem.value, point } };
  },
  { delay: 0 },
);

/** @param {{support_vectors: number[], pulls: number[]}} terms */
const strongestFirst = ({ support_vectors, pulls }) =>
  support_vectors
    .map((index, k) => ({ index, pull: pulls[k] }))
    .sort((a, b) => Math.abs(b.pull) - Math.abs(a.pull));

/** @type {import("../../../vendor/signals.js").ReadonlySignal<Reading | null>} */
export const reading = computed(() => {
  const { data, body } = reply.value;
  // An earlier drawing's answer may stay while the next comes, but not one about other rows.
  if (!data || body?.y !== anyProblem.value?.y) return null;
  if (!data.contest) {
    const machine = { ...pair.value, decision: data.decision };
    const label = data.label > 0 ? machine.positive : machine.negative;
    return { label, tally: [], machine, pulls: strongestFirst(data) };
  }
  const machine = data.machines[data.contest.machine];
  /** @type {number[]} */
  const classes = data.classes;
  const scoreOf = (/** @type {number} */ k) =>
    machine.negative === null ? data.machines[k].decision : data.votes[k];
  const tally = classes.map((own, k) => ({ class: own, score: scoreOf(k) }));
  return { label: data.label, tally, machine, pulls: strongestFirst(data.contest) };
});

effect(() => {
  if (!isOpen.value) return undefined;
  trialLabel.value = reply.value.status === "done" ? (reading.value?.label ?? null) : null;
  return () => {
    trialLabel.value = null;
  };
});
