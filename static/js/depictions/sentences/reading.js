// What the model makes of the student's message.

import { batch, computed, effect } from "../../../vendor/signals.js";
import { anyProblem, fit, isCurrent } from "../../core/fit.js";
import { depiction } from "../../core/registry.js";
import { remote } from "../../core/remote.js";
import { entriesOf, withValue } from "../../core/sparse.js";
import { kind, pair, panelId, settings } from "../../core/state.js";
import { linearWeights } from "../../core/weights.js";
import { wordCounter, wordsOf } from "../../core/words.js";
import { trialLabel } from "../trial.js";
import { messageFigures, messageSlot } from "./message.js";
import { vocabulary } from "./sentence.js";

/** @import { Values } from "../../core/sparse.js" */
/** @import { ClassPair, FitResult, MulticlassResult } from "../../core/types.js" */

/**
 * @typedef {object} Reading Classes are indices.
 * @property {number | null} label Null is “the rest”, when one machine of many is shown.
 * @property {ClassPair} sides Of the one machine, or the winner's closest.
 * @property {number} decision That machine's f.
 * @property {number | null} b With the linear kernel, what the pulls add to.
 * @property {{word: string, count: number, pull: number}[]} pulls How far f falls without each word.
 */

export const message = computed(() => messageSlot.value.text);

const isOpen = computed(() => panelId.value === "write" && depiction.value?.trial === "write");
const counter = computed(() => wordCounter(vocabulary.value));
const counts = computed(() => (isOpen.value && message.value.trim() ? counter.value(message.value) : null));

/** The message's words that no training row has. */
export const unknownWords = computed(() => {
  const known = new Set(counts.value?.indices.map((j) => vocabulary.value[j]));
  return [...new Set(wordsOf(message.value))].filter((word) => !known.has(word));
});

/** One linear machine's w is at hand. For any other model the server predicts the message without each word. */
const hasW = computed(() => kind.value === "binary" && settings.value.kernel === "linear");

export const reply = remote(() => {
  const whole = counts.value;
  if (!whole || hasW.value || !anyProblem.value) return null;
  const X_test = [whole, ...whole.indices.map((j) => withValue(whole, j, 0))];
  return { path: "fit", body: { ...anyProblem.value, X_test } };
});

/** @type {(row: Values, pullOf: (j: number, count: number, place: number) => number) => Reading["pulls"]} */
const pullsIn = (row, pullOf) =>
  entriesOf(row).map(([j, count], place) => ({
    word: vocabulary.value[j],
    count,
    pull: pullOf(j, count, place),
  }));

/** @type {(decision: number) => number | null} */
const labelAt = (decision) => (decision >= 0 ? pair.value.positive : pair.value.negative);

/** @type {(row: Values, w: number[], b: number) => Reading} */
function byWeights(row, w, b) {
  const pulls = pullsIn(row, (j, count) => count * w[j]);
  const decision = pulls.reduce((sum, { pull }) => sum + pull, b);
  return { label: labelAt(decision), sides: pair.value, decision, b, pulls };
}

/** @type {(row: Values, result: FitResult) => Pick<Reading, "decision" | "b" | "pulls">} */
function byLeavingOut(row, { test, hyperplane, params }) {
  const [decision, ...without] = test?.decision ?? [];
  const pulls = pullsIn(row, (_, __, place) => decision - without[place]);
  return { decision, b: params.kernel === "linear" ? hyperplane.b : null, pulls };
}

/** @type {(row: Values, result: MulticlassResult) => Reading} */
function byVotes(row, { machines, test }) {
  const label = Number(test?.labels[0]);
  /** @param {MulticlassResult["machines"][0]} machine */
  const lead = ({ positive, fit: own }) => (positive === label ? 1 : -1) * Number(own.test?.decision[0]);
  const [{ fit: closest, positive, negative }] = machines
    .filter((machine) => machine.positive === label || machine.negative === label)
    .sort((a, b) => lead(a) - lead(b));
  return { label, sides: { positive, negative }, ...byLeavingOut(row, closest) };
}

/** @type {import("../../../vendor/signals.js").ReadonlySignal<Reading | null>} */
export const reading = computed(() => {
  if (!counts.value) return null;
  if (hasW.value) {
    const [w, answer] = [linearWeights.value, fit.value];
    return w && answer && byWeights(counts.value, w, answer.result.hyperplane.b);
  }
  const { data, body } = reply.value;
  // An earlier message's answer may stay while the next comes, but not one about other rows.
  if (!data || !body || body.X !== anyProblem.value?.X) return null;
  if (data.machines) return byVotes(body.X_test[0], data);
  const own = byLeavingOut(body.X_test[0], data);
  return { label: labelAt(own.decision), sides: pair.value, ...own };
});

/** Whether the reading is of the present message and model. */
const isFresh = computed(() => (hasW.value ? isCurrent.value : reply.value.status === "done"));

/** @param {Reading | null} own */
const publish = (own) =>
  batch(() => {
    trialLabel.value = own?.label ?? null;
    messageFigures.value = own && { decision: own.decision, pulls: own.pulls.map(({ pull }) => pull) };
  });

effect(() => {
  if (!isOpen.value) return undefined;
  publish(isFresh.value ? reading.value : null);
  return () => publish(null);
});
