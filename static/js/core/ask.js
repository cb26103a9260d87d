// One question to the server: the fit, at a lower C if the chosen one has no answer.

import { hooks } from "./registry.js";
import { post, Refusal } from "./server.js";

/** @import { Fit, FitRequest, Penalty, State } from "./types.js" */

const FALLBACK_CS = [10, 0.1, 0.001];
const CURED_BY_LOWER_C = ["not_separable", "ill_conditioned"];

/** @param {Penalty} C */
const lowerThan = (C) => FALLBACK_CS.find((lower) => C === "inf" || lower < C);

/**
 * @param {FitRequest} request
 * @param {AbortSignal} signal
 * @param {Refusal | null} fallback
 * @returns {Promise<Pick<Fit, "request" | "result" | "C" | "fallback">>}
 */
async function fitOrLower(request, signal, fallback = null) {
  try {
    return { request, result: await post("fit", request, { signal }), C: request.C, fallback };
  } catch (error) {
    const C = lowerThan(request.C);
    if (!(error instanceof Refusal && CURED_BY_LOWER_C.includes(error.type) && C)) throw error;
    return fitOrLower({ ...request, C }, signal, fallback ?? error);
  }
}

/**
 * @param {State} state
 * @param {FitRequest} request
 * @param {AbortSignal} signal
 */
export async function ask(state, request, signal) {
  /** @type {Fit} */
  const fit = { state, points: state.points, extras: {}, ...(await fitOrLower(request, signal)) };
  for (const hook of hooks.peek()) {
    if (hook.complete) fit.extras[hook.id] = await hook.complete(fit, signal);
  }
  return fit;
}
