// Keeps the answer following the state: one state is in flight, and the newest goes next.

import { batch, computed, effect, signal, untracked } from "../../vendor/signals.js";
import { ask } from "./ask.js";
import { dragging } from "./focus.js";
import { inputTime, recordPaint } from "./latency.js";
import { flushPaint } from "./paint.js";
import { request } from "./request.js";
import { abortIfSilent, RETRY_MS, Refusal } from "./server.js";
import { points, state } from "./state.js";
import { sameJson, steady } from "./steady.js";

/** @import { Fit, FitRequest, Point } from "./types.js" */
/** @typedef {{request: FitRequest, points: Point[]}} Question */
/** @typedef {{question: Question, abort: AbortController, outdatedAt?: number, dropTimer?: number}} Flight */

export { request };

/** An answer that has been out of date for this long is shown as such. */
const OVERDUE_MS = 200;
/** A request that no one wants any more is dropped after this long. */
const PATIENCE_MS = 300;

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
export const isOverdue = computed(() => !isCurrent.value && (late.value || Boolean(refusal.value?.passing)));

/** The lower C of the last answer, for as long as the settings that needed it stand. */
const loweredC = computed(() => {
  const last = fit.value;
  return last?.fallback && sameJson(last.state.settings, state.value.settings) ? last.C : null;
});

/** The request without its view, at the C really used: the base for other endpoints. */
export const problem = steady(() => {
  if (!request.value) return null;
  const { view: _, ...body } = request.value;
  return /** @type {FitRequest} */ ({ ...body, C: loweredC.value ?? body.C });
});

/** @type {Flight | null} */
let flight = null;
let askedAt = 0;
let lateTimer = 0;
let resting = false;

/** @param {number} outdatedAt When the answer on the screen stopped being true; Infinity if it has not. */
function watchLateness(outdatedAt) {
  clearTimeout(lateTimer);
  const left = outdatedAt + OVERDUE_MS - performance.now();
  late.value = left <= 0;
  lateTimer = left > 0 && left < Infinity ? setTimeout(() => (late.value = true), left) : 0;
}

/**
 * @param {Flight} own
 * @returns {Promise<Fit | Refusal | null>} Null if it was dropped.
 */
async function fly(own) {
  flight = own;
  const stopWatching = abortIfSilent(own.abort);
  try {
    return await ask(state.peek(), own.question.request, own.abort.signal, loweredC.peek());
  } catch (error) {
    if (error instanceof Refusal) return error;
    if (own.abort.signal.aborted) return null;
    reportError(error);
    return new Refusal("failed", String(error));
  } finally {
    stopWatching();
    clearTimeout(own.dropTimer);
    flight = null;
  }
}

/** @param {Refusal} reason */
function retryLater(reason) {
  refusal.value = reason;
  resting = true;
  setTimeout(() => {
    resting = false;
    send();
  }, RETRY_MS);
}

async function send() {
  const asked = question.peek();
  if (flight || resting || !asked || isCurrent.peek()) return;
  const inputAt = askedAt;
  /** @type {Flight} */
  const own = { question: asked, abort: new AbortController() };
  const outcome = await fly(own);
  if (outcome instanceof Refusal && outcome.passing) return retryLater(outcome);
  if (!outcome) return send();

  const refused = outcome instanceof Refusal;
  batch(() => {
    answered.value = asked;
    newest.value = refused ? null : outcome;
    refusal.value = refused ? outcome : null;
    watchLateness(own.outdatedAt ?? Infinity);
  });
  // The next request travels while this answer is being drawn.
  send();
  flushPaint();
  if (!refused) recordPaint(inputAt);
}

/** @param {Question | null} wanted */
function follow(wanted) {
  askedAt = inputTime();
  if (!wanted) {
    flight?.abort.abort();
    newest.value = null;
    refusal.value = null;
    watchLateness(Infinity);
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
    if (!own || own.question === wanted || held) return;
    own.dropTimer ??= setTimeout(() => own.abort.abort(), PATIENCE_MS);
  });
}
