// When the server is up but leaves a request unanswered, the user can send it afresh.

import { effect, untracked } from "../../vendor/signals.js";
import { t } from "../core/i18n.js";
import { slowRequests } from "../core/server.js";
import { dismiss, notify } from "./notices.js";

const TEXT = t("The server is taking long to answer.");

function resend() {
  for (const again of slowRequests.peek()) again();
}

export function offerToResend() {
  effect(() => {
    if (slowRequests.value.length === 0) return;
    untracked(() => notify(TEXT, { action: { label: t("Try again"), run: resend }, sticky: true }));
    return () => dismiss(TEXT);
  });
}
