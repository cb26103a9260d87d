// The names that a lesson's checks and live numbers can use. docs/lessons.md explains each.

import { computed } from "../../vendor/signals.js";
import { fit } from "../core/fit.js";
import { selected } from "../core/focus.js";
import { scene } from "../core/scene.js";
import { points, settings } from "../core/state.js";
import { solverSlot } from "../explain/solver/slot.js";
import { smoProgress } from "../explain/solver/walk.js";
import { chosenValidation } from "../lab/tuning/cells.js";
import { attempt as myLine } from "../symbols/my-line/attempt.js";
import { probeReading } from "../symbols/probe/reading.js";
import { attempt } from "./attempt.js";
import { closest, kept, moved, stacked } from "./moves.js";

/** @import { Penalty } from "../core/types.js" */
/** @import { Value } from "./types.js" */

const result = computed(() => fit.value?.result);
/** The points that the fit answers, so that every list lines up with it. */
const rows = computed(() => fit.value?.points ?? points.value);
const given = computed(() => attempt.value?.step.setup.points ?? []);

/** @type {(w: number[] | null | undefined, axis: number) => number | null | undefined} */
const component = (w, axis) => w && (Math.abs(w[axis]) < 1e-12 * Math.hypot(...w) ? 0 : w[axis]);

/** @type {(b: number | undefined) => number | undefined} */
const intercept = (b) => b && (Math.abs(b) < 1e-12 ? 0 : b);

/**
 * A point on the boundary is called positive, as the solver does.
 * @type {(yf: number, index: number) => boolean}
 */
const isCorrect = (yf, index) => yf > 0 || (yf === 0 && rows.value[index].label > 0);

const margins = () => result.value?.decision.map((f, i) => f * rows.value[i].label);
const correct = () =>
  margins()?.map((yf, i) => isCorrect(result.value?.roles[i] === "on_boundary" ? 0 : yf, i));

/** @param {Penalty} C */
const penalty = (C) => (C === "inf" ? Infinity : C);

/** @type {Record<string, () => Value | null | undefined>} */
export const QUANTITIES = {
  x1: () => rows.value.map(({ x }) => x),
  x2: () => rows.value.map(({ y }) => y),
  y: () => rows.value.map(({ label }) => label),
  weight: () => rows.value.map(({ weight }) => weight),
  held_out: () => rows.value.map((_, i) => scene.value.hollow.has(i)),
  moved: () => moved(rows.value, given.value),
  stacked: () => stacked(rows.value),
  f: () => result.value?.decision,
  yf: margins,
  correct,
  alpha: () => result.value?.alpha,
  xi: () => result.value?.slack,
  support: () => result.value?.alpha.map((alpha) => alpha > 0),
  role: () => result.value?.roles,
  my_yf: () => myLine.value?.margins,
  my_correct: () => myLine.value?.margins.map(isCorrect),

  n: () => rows.value.length,
  added: () => rows.value.length - given.value.length,
  kept: () => kept(rows.value, given.value),
  closest: () => closest(rows.value),
  selected: () => (selected.value === null ? null : selected.value + 1),
  C: () => penalty(fit.value?.C ?? settings.value.C),
  C_chosen: () => penalty(settings.value.C),
  kernel: () => settings.value.kernel,
  gamma: () => settings.value.gamma,
  degree: () => settings.value.degree,
  coef0: () => settings.value.coef0,
  inf: () => Infinity,

  w1: () => component(result.value?.hyperplane.w, 0),
  w2: () => component(result.value?.hyperplane.w, 1),
  b: () => intercept(result.value?.hyperplane.b),
  b_low: () => intercept(result.value?.hyperplane.b_range?.[0] ?? result.value?.hyperplane.b),
  b_high: () => intercept(result.value?.hyperplane.b_range?.[1] ?? result.value?.hyperplane.b),
  norm: () => result.value && 2 / (result.value.margin.width ?? Infinity),
  width: () => result.value?.margin.width,
  primal: () => result.value?.certificate.primal,
  dual: () => result.value?.certificate.dual,
  errors: () => correct()?.filter((right) => !right).length,
  fitted: () => Boolean(fit.value && !fit.value.fallback && fit.value.result.margin.width !== null),
  not_separable: () => fit.value && fit.value.fallback?.type === "not_separable",

  my_w1: () => component(myLine.value?.w, 0),
  my_w2: () => component(myLine.value?.w, 1),
  my_b: () => intercept(myLine.value?.b),
  my_norm: () => myLine.value?.lambda,
  probe_x1: () => probeReading.value?.at[0],
  probe_x2: () => probeReading.value?.at[1],
  probe_f: () => probeReading.value?.decision,
  smo_steps: () => smoProgress.value?.count,
  smo_shown: () => smoProgress.value?.step,
  smo_converged: () => smoProgress.value?.converged,
  smo_clipped: () => smoProgress.value?.clipped,
  validation: () => chosenValidation.value,
  perceptron_seed: () => solverSlot.value.seed,
};

/** @param {string} name */
export const quantity = (name) => QUANTITIES[name]();
