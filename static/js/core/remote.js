// A panel's own request: debounced, and cancelled by the next change.

import { html, nothing } from "../../vendor/lit-html.js";
import { effect, signal } from "../../vendor/signals.js";
import { t } from "./i18n.js";
import { computedJson } from "./json.js";
import { OVERDUE_MS, requestQueue } from "./queue.js";
import { post, Refusal } from "./server.js";

/**
 * @template Data, Body
 * @typedef {object} Remote
 * @property {"idle" | "busy" | "done" | "refused"} status
 * @property {Data | null} data The last answer, kept while the next is on its way.
 * @property {Body | null} body What that answer, or the refusal, answers.
 * @property {Refusal | null} error
 * @property {boolean} [overdue] `data` has been out of date for more than a moment.
 * @property {() => void} [retry]
 */

/** @type {{peek: () => {status: string}}[]} */
const outcomes = [];

/** Whether any panel, tool or layer still waits for its answer. */
export const isAnyBusy = () => outcomes.some((outcome) => outcome.peek().status === "busy");

/**
 * @template [Data=any]
 * @template {object} [Body=any]
 * @param {() => {path: string, body: Body} | null} describe Reads signals; null asks nothing.
 * @param {{delay?: number, follow?: boolean}} [options] With `follow` nothing waits and nothing is
 *   cancelled: one request is in flight and the newest goes next, so answers keep coming during a drag.
 * @returns {import("../../vendor/signals.js").ReadonlySignal<Remote<Data, Body>>}
 */
export function remote(describe, { delay = 120, follow = false } = {}) {
  /** @typedef {{path: string, body: Body}} Call */
  /** @type {Remote<Data, Body>} */
  const idle = { status: "idle", data: null, body: null, error: null };
  const outcome = signal(idle);
  outcomes.push(outcome);
  const wanted = computedJson(describe);
  let timer = 0;
  let lateTimer = 0;

  const queue = requestQueue(
    (/** @type {Call} */ call, signal) =>
      /** @type {Promise<Data>} */ (post(call.path, call.body, { signal })),
    (call, reply) => {
      const [data, error] = reply instanceof Refusal ? [null, reply] : [reply, null];
      const status = call !== wanted.peek() ? "busy" : error ? "refused" : "done";
      clearTimeout(lateTimer);
      lateTimer = 0;
      outcome.value = { status, body: call.body, data, error, retry };
      watchLateness();
    },
  );

  function watchLateness() {
    if (outcome.peek().status !== "busy") return;
    lateTimer ||= setTimeout(() => {
      lateTimer = 0;
      if (outcome.peek().status === "busy") outcome.value = { ...outcome.peek(), overdue: true };
    }, OVERDUE_MS);
  }

  function retry() {
    outcome.value = { ...outcome.peek(), status: "busy", error: null };
    queue.retry();
  }

  function restart() {
    const call = wanted.value;
    clearTimeout(timer);
    outcome.value = call ? { ...outcome.peek(), status: "busy", error: null } : idle;
    watchLateness();
    queue.want(follow ? call : null);
    if (!follow) timer = setTimeout(() => queue.want(call), delay);
  }

  // Callers run at module level, where what `describe` reads may not exist yet.
  queueMicrotask(() => effect(restart));
  return outcome;
}

/** @type {typeof remote} For quick work that should follow the hand. */
export const following = (describe) => remote(describe, { follow: true });

/**
 * A bar that appears when the wait is more than a moment, or the refusal's sentence.
 * @param {Remote<unknown, unknown>} outcome
 */
export function remoteStatus({ status, error, retry }) {
  if (error) {
    const again = html`<button type="button" class="button small" @click=${retry}>${t("Try again")}</button>`;
    return html`<p class="callout warn" role="status">${error.message}</p>
      ${error.type === "failed" ? html`<div class="row">${again}</div>` : nothing}`;
  }
  return html`<div class="progress-slot">
    ${status === "busy" ? html`<div class="progress" role="progressbar" aria-label=${t("Working…")}></div>` : nothing}
  </div>`;
}
