// A text field for one number. What cannot be used is refused with its cause, and changes nothing.

import { html } from "../../vendor/lit-html.js";
import { t } from "../core/i18n.js";
import { flushPaint } from "../core/paint.js";
import { StateError } from "../core/parse.js";
import { notify } from "./notices.js";
import { inputOf } from "./widgets.js";

/** @import { Parser } from "../core/parse.js" */

/**
 * Reads a number as people type it: full-width digits, a real minus sign, a fraction, ∞.
 * @param {string} typed
 */
function readNumber(typed) {
  const plain = typed.normalize("NFKC").replaceAll("−", "-").replaceAll("。", ".").trim();
  if (/^(∞|inf|infinity)$/i.test(plain)) return "inf";
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain)) {
    throw new StateError(t("“{typed}” could mean two numbers. Write it without the comma.", { typed }));
  }
  const parts = plain.replace(",", ".").split("/");
  const [top, bottom = 1] = parts.map((part) => (part.trim() ? Number(part) : NaN));
  return parts.length > 2 ? NaN : top / bottom;
}

/**
 * @template T
 * @param {{id: string, name: string, text: string, parser: Parser<T>, onChange: (value: T) => void}} field
 */
export function numberField({ id, name, text, parser, onChange }) {
  /** @param {Event} event */
  function commit(event) {
    const input = inputOf(event);
    const typed = input.value;
    // If the value is taken, the next rendering shows it; if not, the field tells the truth again.
    input.value = text;
    try {
      onChange(parser(readNumber(typed), name));
      queueMicrotask(flushPaint);
    } catch (error) {
      if (!(error instanceof StateError)) throw error;
      notify(error.message);
    }
  }
  return html`<input id=${id} class="num number-field ${text === "∞" ? "infinite" : ""}" type="text" autocomplete="off" spellcheck="false"
    aria-label=${name} .value=${text} @change=${commit}
    @focus=${(/** @type {Event} */ event) => inputOf(event).select()} />`;
}
