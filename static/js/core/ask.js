// One question to the server: the fit, at a lower C if the chosen one has no answer.

import { hooks } from "./registry.js";
import { post, Refusal } from "./server.js";

/** @import { Fit, FitRequest, FitResult, Penalty, State } from "./types.js" */

const FALLBACK_CS = [10, 0.1, 0.001];
const CURED_BY_LOWER_C = ["not_separable", "ill_conditioned"];

/** @param {Penalty} C */
const lowerThan = (C) => FALLBACK_CS.find((lower) => C === "inf" || lower < C);

/**
 * @param {Penalty} C
 * @param {(C: Penalty) => Promise<FitResult>} fitAt
 * @param {Refusal | null} fallback
 * @returns {Promise<Pick<Fit, "result" | "C" | "fallback">>}
 */
async function fitOrLower(C, fitAt, fallback = null) {
  try {
    return { result: await fitAt(C), C, fallback };
  } catch (error) {
    const lower = lowerThan(C);
    if (!(error instanceof Refusal && CURED_BY_LOWER_C.includes(error.type) && lower)) throw error;
    return fitOrLower(lower, fitAt, fallback ?? error);
  }
}

/**
 * @param {State} state
 * @param {FitRequest} request
 * @param {AbortSignal} signal
 * @param {Penalty | null} likelyC The lower C that the last answer needed. It is asked for at once, beside
 *   the chosen one, so that a drag among overlapping points waits for one round trip and not for two.
 */
export async function ask(state, request, signal, likelyC) {
  /** @type {(C: Penalty) => Promise<FitResult>} */
  const send = (C) => post("fit", { ...request, C }, { signal });
  const sent = new Map([request.C, ...(likelyC ? [likelyC] : [])].map((C) => [C, send(C)]));
  // A reply that turns out not to be needed may fail unheard.
  Promise.allSettled(sent.values());
  const answer = await fitOrLower(request.C, (C) => sent.get(C) ?? send(C));
  /** @type {Fit} */
  const fit = { ...answer, state, points: state.points, request: { ...request, C: answer.C }, extras: {} };
  for (const hook of hooks.peek()) {
    if (hook.complete) fit.extras[hook.id] = await hook.complete(fit, signal);
  }
  return fit;
}
