// While the server prepares its solver, a bar shows how far it has come.

import { url } from "./core/server.js";

const POLL_MS = 500;

const notice = /** @type {HTMLElement} */ (document.getElementById("starting"));
const bar = /** @type {HTMLProgressElement} */ (notice.querySelector("progress"));

async function follow() {
  const reply = await fetch(url("health"), { cache: "no-store" }).catch(() => null);
  if (reply?.ok) {
    notice.remove();
    return;
  }
  const refusal = await reply?.json().catch(() => null);
  bar.value = refusal?.detail?.[0]?.ctx?.progress ?? bar.value;
  setTimeout(follow, POLL_MS);
}

follow();
