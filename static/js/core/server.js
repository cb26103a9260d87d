// The one way to call the server.

import { lang, t } from "./i18n.js";

/** The server said no, or could not be reached (type "offline"). */
export class Refusal extends Error {
  /**
   * @param {string} type
   * @param {string} message
   * @param {number} [status]
   * @param {{point?: number[], weights?: number[], [key: string]: unknown}} [ctx]
   */
  constructor(type, message, status = 0, ctx = {}) {
    super(message);
    this.type = type;
    this.status = status;
    this.ctx = ctx;
  }

  /** Whether the same request may succeed in a moment. */
  get passing() {
    return this.type === "offline" || this.type === "busy";
  }
}

export const RETRY_MS = 1000;
const SILENCE_MS = 4000;

export const offline = () =>
  new Refusal("offline", t("The server cannot be reached. Your points are safe, and the page keeps trying."));

/**
 * An address on our server, under whatever path prefix the page is served.
 * @param {string} path
 */
export const url = (path) => new URL(`../../../${path}`, import.meta.url).href;

/** @param {Response} response */
async function refusalOf(response) {
  const { status } = response;
  const detail = (await response.json().catch(() => null))?.detail?.[0];
  if (detail?.msg) return new Refusal(detail.type, detail.msg, status, detail.ctx ?? {});
  // A proxy answers like this for a server that is down.
  if (status >= 502) return offline();
  return new Refusal("failed", t("The server answered with error {status}.", { status }), status);
}

/**
 * Resolves to the answer's JSON. Rejects with a Refusal, or with the signal's reason.
 * @template [T=any]
 * @param {string} path
 * @param {object | FormData} body
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<T>}
 */
export async function post(path, body, { signal } = {}) {
  const content =
    body instanceof FormData
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(url(`${path}?lang=${lang}`), { method: "POST", signal, ...content });
    if (response.ok) return await response.json();
    throw await refusalOf(response);
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof Refusal ? error : offline();
  }
}

/**
 * A dropped network leaves a request hanging for minutes, so while one waits, check that the server is there.
 * @param {AbortController} request
 * @returns {() => void} Stops checking.
 */
export function abortIfSilent(request) {
  const timer = setInterval(() => {
    const signal = AbortSignal.timeout(SILENCE_MS);
    fetch(url("health"), { signal, cache: "no-store" }).catch(() => request.abort(offline()));
  }, SILENCE_MS);
  return () => clearInterval(timer);
}
