// Keeps the answer following the state: one request is in flight, and the newest state goes next.

import { batch, computed, effect, signal, untracked } from "../../vendor/signals.js";
import { ask } from "./ask.js";
import { dragging } from "./focus.js";
import { inputTime, recordPaint } from "./latency.js";
import { flushPaint } from "./paint.js";
import { request } from "./request.js";
import { isReachable, offline, RETRY_MS, Refusal } from "./server.js";
import { points, state } from "./state.js";
import { sameJson, steady } from "./steady.js";

/** @import { Fit, FitRequest, Point } from "./types.js" */
/** @typedef {{request: FitRequest, points: Point[]}} Question */

export { request };

/** An answer that has been out of date for this long is shown as such. */
const OVERDUE_MS = 200;
/** A request that no one wants any more is dropped after this long. */
const PATIENCE_MS = 300;
/** After this long without an answer, check that the server is still there. */
const SILENCE_MS = 4000;

/** @type {import("../../vendor/signals.js").ReadonlySignal<Question | null>} */
const question = computed(() => request.value && { request: request.value, points: points.value });
const answered = signal(/** @type {Question | null} */ (null));
const newest = signal(/** @type {Fit | null} */ (null));
const late = signal(false);

/** The newest answer. It may lag the state: see `isCurrent`. */
export const fit = computed(() => (question.value ? newest.value : null));
/** Why the newest request got no answer. */
export const refusal = signal(/** @type {Refusal | null} */ (null));
export const isCurrent = computed(() => !question.value || question.value === answered.value);
export const isOverdue = computed(() => !isCurrent.value && (late.value || refusal.value !== null));

/** The request without its view, at the C really used: the base for other endpoints. */
export const problem = steady(() => {
  if (!request.value) return null;
  const { view: _, ...body } = request.value;
  const last = fit.value;
  const stillLowered = last?.fallback && sameJson(last.state.settings, state.value.settings);
  return /** @type {FitRequest} */ (stillLowered ? { ...body, C: last.C } : body);
});

/** @type {{question: Question, abort: AbortController, outdatedAt?: number} | null} */
let flight = null;
let askedAt = 0;
let lateTimer = 0;
let dropTimer = 0;
let retryTimer = 0;

/** @param {number | undefined} outdatedAt When the answer on the screen stopped being true. */
function watchLateness(outdatedAt) {
  clearTimeout(lateTimer);
  const left = outdatedAt === undefined ? Infinity : outdatedAt + OVERDUE_MS - performance.now();
  late.value = left <= 0;
  lateTimer = left > 0 && left < Infinity ? setTimeout(() => (late.value = true), left) : 0;
}

async function send() {
  const asked = question.peek();
  if (flight || !asked || isCurrent.peek()) return;
  clearTimeout(retryTimer);
  const own = { question: asked, abort: new AbortController(), outdatedAt: undefined };
  const inputAt = askedAt;
  flight = own;
  const watchdog = setInterval(async () => {
    if (!(await isReachable(SILENCE_MS))) own.abort.abort(offline());
  }, SILENCE_MS);
  const outcome = await ask(state.peek(), asked.request, own.abort.signal).catch((error) => {
    if (!(error instanceof Refusal || own.abort.signal.aborted)) reportError(error);
    return error instanceof Refusal ? error : null;
  });
  clearInterval(watchdog);
  clearTimeout(dropTimer);
  dropTimer = 0;
  flight = null;

  if (outcome instanceof Refusal ? outcome.passing : !outcome && !own.abort.signal.aborted) {
    refusal.value = outcome instanceof Refusal ? outcome : null;
    retryTimer = setTimeout(send, RETRY_MS);
    return;
  }
  if (outcome) accept(asked, outcome, own.outdatedAt);
  // The next request travels while this answer is being drawn.
  send();
  if (!outcome || outcome instanceof Refusal) return;
  flushPaint();
  recordPaint(inputAt);
}

/**
 * @param {Question} asked
 * @param {Fit | Refusal} outcome
 * @param {number | undefined} outdatedAt
 */
function accept(asked, outcome, outdatedAt) {
  batch(() => {
    answered.value = asked;
    newest.value = outcome instanceof Refusal ? null : outcome;
    refusal.value = outcome instanceof Refusal ? outcome : null;
    watchLateness(outdatedAt);
  });
}

/** @param {Question | null} wanted */
function follow(wanted) {
  askedAt = inputTime();
  if (!wanted) {
    flight?.abort.abort();
    newest.value = null;
    refusal.value = null;
    watchLateness(undefined);
    return;
  }
  if (!lateTimer && !late.value) watchLateness(performance.now());
  if (flight) flight.outdatedAt ??= performance.now();
  // Several changes in one event make one request.
  queueMicrotask(send);
}

export function startFitting() {
  effect(() => {
    const wanted = question.value;
    untracked(() => follow(wanted));
  });
  // During a drag even a slow answer is worth waiting for, or the line would never move.
  effect(() => {
    const [wanted, held, own] = [question.value, dragging.value !== null, flight];
    if (own && own.question !== wanted && !held)
      dropTimer ||= setTimeout(() => own.abort.abort(), PATIENCE_MS);
  });
}
