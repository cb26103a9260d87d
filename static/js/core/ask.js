// One question to the server: the fit, at a lower C if the chosen one has no answer.

import { SOFT_C } from "./machines.js";
import { post, Refusal } from "./server.js";

/** @import { AnyFit, AnyRequest, Kind, Penalty, Point, State } from "./types.js" */
/** @typedef {{kind: Kind, state: State, points: Point[], request: AnyRequest}} Question */

const FALLBACK_CS = [SOFT_C, 0.1, 0.001];
const CURED_BY_LOWER_C = ["not_separable", "ill_conditioned"];

/** @param {Penalty | undefined} C */
const lowerThan = (C) => (C ? FALLBACK_CS.find((lower) => C === "inf" || lower < C) : undefined);

/**
 * @param {Penalty | undefined} C
 * @param {(C: Penalty | undefined) => Promise<any>} fitAt
 * @param {Refusal | null} fallback
 * @returns {Promise<{result: any, C: Penalty | undefined, fallback: Refusal | null}>}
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
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {Penalty | null} likelyC The lower C that the last answer needed. It is asked for at once, beside
 *   the chosen one, so that a drag among overlapping points waits for one round trip and not for two.
 */
export async function ask({ kind, state, points, request }, signal, likelyC) {
  /** @param {Penalty | undefined} C */
  const bodyAt = (C) => (C ? { ...request, C } : request);
  /** @param {Penalty | undefined} C */
  const send = (C) => post("fit", bodyAt(C), { signal });
  const early = new Map([request.C, ...(likelyC ? [likelyC] : [])].map((C) => [C, send(C)]));
  // A reply that turns out not to be needed may fail unheard.
  Promise.allSettled(early.values());
  const { result, fallback, C: chosenC } = await fitOrLower(request.C, (C) => early.get(C) ?? send(C));

  const sent = bodyAt(chosenC);
  const C = chosenC ?? result.params?.C ?? 1;
  const { nu: _, ...withoutNu } = sent;
  const solved = kind === "binary" ? { ...withoutNu, C } : sent;
  return /** @type {AnyFit} */ ({ kind, state, points, sent, request: solved, result, C, fallback });
}
