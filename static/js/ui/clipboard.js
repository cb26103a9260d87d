import { t } from "../core/i18n.js";
import { notify } from "./notices.js";

/**
 * Copies text and says so. Over plain HTTP browsers hide navigator.clipboard, so this selects a field.
 * @param {string} text
 */
export function copyText(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "sr-only";
  // Otherwise the copy loses the spaces that begin its lines.
  field.style.whiteSpace = "pre";
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  notify(copied ? t("Copied") : t("The browser would not copy it. Select the text and copy it by hand."));
}
