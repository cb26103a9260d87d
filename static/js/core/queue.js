// Keeps at most one request in flight. When it returns, the newest question is sent, and older ones are skipped.

import { RETRY_MS, Refusal } from "./server.js";

/** An answer that has been out of date for this long is shown as such. */
export const OVERDUE_MS = 200;

/**
 * @template Question, Answer
 * @param {(question: Question, signal: AbortSignal) => Promise<Answer>} ask
 * @param {(question: Question, outcome: Answer | Refusal) => void} deliver The question may be outdated by then.
 *   A temporary refusal is delivered too, and the question is asked again.
 */
export function requestQueue(ask, deliver) {
  /** @type {Question | null} */
  let wanted = null;
  /** @type {Question | null} */
  let answered = null;
  /** @type {{question: Question, abort: AbortController} | null} */
  let flight = null;
  /** @type {number | null} The timer before the next try. In a page that is closing, its id is 0. */
  let resting = null;

  /** @param {unknown} error */
  function asRefusal(error) {
    if (error instanceof Refusal) return error;
    reportError(error);
    return new Refusal("failed", String(error));
  }

  async function send() {
    if (flight || resting !== null || wanted === null || wanted === answered) return;
    const [question, abort] = [wanted, new AbortController()];
    flight = { question, abort };
    const outcome = await ask(question, abort.signal).catch((error) =>
      abort.signal.aborted ? null : asRefusal(error),
    );
    if (abort.signal.aborted) return;
    flight = null;
    if (outcome instanceof Refusal && outcome.temporary) resting = setTimeout(retry, RETRY_MS);
    else answered = question;
    // The next request travels while this answer is being drawn.
    send();
    deliver(question, /** @type {Answer | Refusal} */ (outcome));
  }

  function retry() {
    clearTimeout(resting ?? 0);
    resting = null;
    answered = null;
    send();
  }

  /** Gives up on a request in flight that no one wants any more. */
  function dropOutdated() {
    if (!flight || flight.question === wanted) return;
    flight.abort.abort();
    flight = null;
    send();
  }

  /** @param {Question | null} question */
  function want(question) {
    wanted = question;
    if (question === null) dropOutdated();
    // Several changes in one event make one request.
    queueMicrotask(send);
  }

  return { want, dropOutdated, retry };
}
