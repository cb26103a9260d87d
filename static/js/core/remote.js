// A panel's own request: debounced, and cancelled by the next change.

import { html, nothing } from "../../vendor/lit-html.js";
import { effect, signal } from "../../vendor/signals.js";
import { t } from "./i18n.js";
import { post, RETRY_MS } from "./server.js";
import { steady } from "./steady.js";

/** @import { Refusal } from "./server.js" */

/**
 * @template Data, Body
 * @typedef {object} Remote
 * @property {"idle" | "busy" | "done" | "refused"} status
 * @property {Data | null} data The last answer, kept while the next is on its way.
 * @property {Body | null} body What that answer, or the refusal, answers.
 * @property {Refusal | null} error
 */

/**
 * @template [Data=any]
 * @template {object} [Body=any]
 * @param {() => {path: string, body: Body} | null} describe Reads signals; null asks nothing.
 * @param {{delay?: number, follow?: boolean}} [options] With `follow` nothing waits and nothing is
 *   cancelled: one request is in flight and the newest goes next, so answers keep coming during a drag.
 * @returns {import("../../vendor/signals.js").ReadonlySignal<Remote<Data, Body>>}
 */
export function remote(describe, { delay = 120, follow = false } = {}) {
  /** @type {Remote<Data, Body>} */
  const idle = { status: "idle", data: null, body: null, error: null };
  const outcome = signal(idle);
  const wanted = steady(describe);
  /** @type {AbortController | null} */
  let flight = null;
  let timer = 0;

  async function send() {
    const call = wanted.peek();
    if (!call || flight) return;
    flight = new AbortController();
    const { signal } = flight;
    const reply = await post(call.path, call.body, { signal }).then(
      (data) => ({ data, error: null }),
      (error) => ({ data: null, error }),
    );
    if (signal.aborted) return;
    flight = null;
    const outdated = call !== wanted.peek();
    outcome.value = {
      status: outdated ? "busy" : reply.error ? "refused" : "done",
      body: call.body,
      ...reply,
    };
    if (outdated) send();
    else if (reply.error?.passing) timer = setTimeout(send, RETRY_MS);
  }

  function restart() {
    const call = wanted.value;
    clearTimeout(timer);
    if (!call || !follow) {
      flight?.abort();
      flight = null;
    }
    outcome.value = call ? { ...outcome.peek(), status: "busy", error: null } : idle;
    if (follow) send();
    else timer = setTimeout(send, delay);
  }

  // Callers run at module level, where what `describe` reads may not exist yet.
  queueMicrotask(() => effect(restart));
  return outcome;
}

/**
 * A bar that appears when the wait is more than a moment, or the refusal's sentence.
 * @param {Remote<unknown, unknown>} outcome
 */
export function remoteStatus({ status, error }) {
  if (error) return html`<p class="callout warn" role="status">${error.message}</p>`;
  return html`<div class="progress-slot">
    ${status === "busy" ? html`<div class="progress" role="progressbar" aria-label=${t("Working…")}></div>` : nothing}
  </div>`;
}
