// The names that a lesson's checks and live numbers can use. docs/reference/lesson-files.md explains each.

import { computed } from "../../vendor/signals.js";
import { selected } from "../core/attention.js";
import { anyFit, fit, fitOf } from "../core/fit.js";
import { derive } from "../core/points.js";
import { isMissed, isMistake } from "../core/predictions.js";
import { gamma } from "../core/request.js";
import { scene } from "../core/scene.js";
import { valueAt } from "../core/sparse.js";
import { points, scaling, settings, state, task, trainedClasses } from "../core/state.js";
import { messageFigures } from "../depictions/sentences/message.js";
import { trialLabel } from "../depictions/trial.js";
import { smoProgress } from "../explain/solver/run.js";
import { solverSlot } from "../explain/solver/slot.js";
import { attempt as myLine } from "../symbols/my-line/attempt.js";
import { probeBallot, probeReading } from "../symbols/probe/reading.js";
import { attempt } from "./attempt.js";
import { closest, kept, moved, stacked } from "./moves.js";
import { PANEL_QUANTITIES } from "./panel-quantities.js";
import { rowsOf, stateOf } from "./setup.js";

/** @import { Penalty, Row } from "../core/types.js" */
/** @import { Value } from "./types.js" */

/** The answer of a single machine. Among many classes there is none, until one machine is shown alone. */
const result = computed(() => (anyFit.value?.kind === "multiclass" ? undefined : anyFit.value?.result));
/** The points as they were when fitted, so that every list lines up with the fit's. */
const rows = computed(() => anyFit.value?.points ?? points.value);

/**
 * The rows' places in stored units, so that scaling the features does not count as moving them.
 * @param {Row[]} own
 */
const placesOf = (own) =>
  own.map((row) => ({
    x: Number(valueAt(row.values, 0)),
    y: Number(valueAt(row.values, 1)),
    label: row.class,
  }));
const places = computed(() => placesOf((anyFit.value?.state ?? state.value).rows));
const given = computed(() => (attempt.value ? placesOf(rowsOf(attempt.value.step.setup)) : []));
const stepSetup = computed(() => attempt.value?.step.setup);
/** The points as the step first plots them. */
const starts = computed(() => (stepSetup.value ? derive(stateOf(stepSetup.value)).points : []));

/** @type {(w: number[] | null | undefined, axis: number) => number | null | undefined} */
const component = (w, axis) => w && (Math.abs(w[axis]) < 1e-12 * Math.hypot(...w) ? 0 : w[axis]);

/** @type {(b: number | undefined) => number | undefined} */
const intercept = (b) => b && (Math.abs(b) < 1e-12 ? 0 : b);

/**
 * A point on the boundary is called positive, as the solver does.
 * @type {(yf: number, index: number) => boolean}
 */
const isCorrect = (yf, index) => yf > 0 || (yf === 0 && rows.value[index].label > 0);

function correct() {
  const answer = anyFit.value;
  return answer?.points.map((_, index) => !isMissed(answer, index));
}

function support() {
  const own = new Set(anyFit.value?.result.support_vectors);
  return anyFit.value?.points.map((_, index) => own.has(index));
}

/** Each point's α. In a regression it is whichever of α and α* is not 0. */
function multipliers() {
  const own = result.value;
  return own && ("alpha" in own ? own.alpha : own.dual_coef.map(Math.abs));
}

function machineErrors() {
  const answer = fitOf("multiclass");
  return answer?.result.machines.flatMap(({ rows: own, fit: { roles }, positive }) =>
    own.filter((row, k) => isMistake(roles[k], answer.points[row].class === positive ? 1 : -1)),
  ).length;
}

function machineCount() {
  const count = trainedClasses.value.length;
  return count > 2 && settings.value.multiclass === "ovr" ? count : (count * (count - 1)) / 2;
}

function isFitted() {
  const answer = anyFit.value;
  return Boolean(answer && !answer.fallback && fit.value?.result.margin.width !== null);
}

/** @param {Penalty} C */
const penalty = (C) => (C === "inf" ? Infinity : C);

/** @type {Record<string, () => Value | null | undefined>} */
export const QUANTITIES = {
  x1: () => rows.value.map(({ x }) => x),
  x2: () => rows.value.map(({ y }) => y),
  start_x1: () => rows.value.map((_, i) => starts.value[i]?.x ?? Number.NaN),
  start_x2: () => rows.value.map((_, i) => starts.value[i]?.y ?? Number.NaN),
  y: () => rows.value.map(({ label }) => label),
  label: () => rows.value.map((point) => point.class + 1),
  weight: () => rows.value.map(({ weight }) => weight),
  held_out: () => rows.value.map((_, i) => scene.value.hollow.has(i)),
  moved: () => moved(places.value, given.value),
  stacked: () => stacked(rows.value),
  f: () => result.value?.decision,
  yf: () => fit.value?.result.decision.map((f, i) => f * rows.value[i].label),
  correct,
  alpha: multipliers,
  xi: () => result.value?.slack,
  support,
  role: () => result.value?.roles,
  my_yf: () => myLine.value?.margins,
  my_correct: () => myLine.value?.margins.map(isCorrect),

  n: () => rows.value.length,
  added: () => rows.value.length - given.value.length,
  kept: () => kept(places.value, given.value),
  closest: () => closest(rows.value),
  selected: () => (selected.value === null ? null : selected.value + 1),
  C: () => penalty(anyFit.value?.C ?? settings.value.C),
  C_chosen: () => penalty((settings.value.nu !== null && anyFit.value?.C) || settings.value.C),
  kernel: () => settings.value.kernel,
  phi_count: () => anyFit.value?.sent.feature_map?.length,
  gamma: () => gamma.value,
  degree: () => settings.value.degree,
  coef0: () => settings.value.coef0,
  task: () => task.value,
  loss: () => settings.value.loss,
  epsilon: () => result.value?.params.epsilon ?? settings.value.epsilon,
  nu: () => settings.value.nu,
  multiclass: () => settings.value.multiclass,
  scaling: () => scaling.value,
  inf: () => Infinity,

  w1: () => component(result.value?.hyperplane.w ?? result.value?.hyperplane.feature_w, 0),
  w2: () => component(result.value?.hyperplane.w ?? result.value?.hyperplane.feature_w, 1),
  b: () => intercept(result.value?.hyperplane.b),
  b_low: () => intercept(result.value?.hyperplane.b_range?.[0] ?? result.value?.hyperplane.b),
  b_high: () => intercept(result.value?.hyperplane.b_range?.[1] ?? result.value?.hyperplane.b),
  norm: () => fit.value && 2 / (fit.value.result.margin.width ?? Infinity),
  width: () => fit.value?.result.margin.width,
  primal: () => result.value?.certificate.primal,
  dual: () => result.value?.certificate.dual,
  errors: () => correct()?.filter((right) => !right).length,
  convex: () => result.value?.certificate.convex,
  fitted: isFitted,
  not_separable: () => anyFit.value && anyFit.value.fallback?.type === "not_separable",
  machines: machineCount,
  machine_errors: machineErrors,
  focused: () => trainedClasses.value.length > 2 && fit.value !== null,

  my_w1: () => component(myLine.value?.w, 0),
  my_w2: () => component(myLine.value?.w, 1),
  my_b: () => intercept(myLine.value?.b),
  my_norm: () => myLine.value?.lambda,
  probe_x1: () => (probeReading.value ?? probeBallot.value)?.at[0],
  probe_x2: () => (probeReading.value ?? probeBallot.value)?.at[1],
  probe_f: () => probeReading.value?.decision,
  probe_votes: () => probeBallot.value && Math.max(...probeBallot.value.tally.map(({ votes }) => votes)),
  probe_claims: () => probeBallot.value?.machines.filter(({ decision }) => decision >= 0).length,
  smo_steps: () => smoProgress.value?.count,
  smo_shown: () => smoProgress.value?.step,
  smo_converged: () => smoProgress.value?.converged,
  smo_clipped: () => smoProgress.value?.clipped,
  perceptron_seed: () => solverSlot.value.seed,
  tried_f: () => messageFigures.value?.decision,
  tried_words: () => messageFigures.value?.pulls.length,
  tried_pull: () => messageFigures.value?.pulls.reduce((sum, pull) => sum + Math.max(0, pull), 0),
  tried: () => trialLabel.value !== null,
  tried_class: () => (trialLabel.value === null ? null : trialLabel.value + 1),
  ...PANEL_QUANTITIES,
};

/** @param {string} name */
export const quantity = (name) => QUANTITIES[name]();
