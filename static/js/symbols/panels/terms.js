// Parts of formulas that light their symbol on the plot.

import { html, ref } from "../../../vendor/lit-html.js";
import { highlight } from "../../core/focus.js";
import { tex } from "../../ui/math.js";

/** @import { Markup } from "../../core/types.js" */

/** @type {string | null} */
let litFromHere = null;

/** @param {string | null} symbol */
function light(symbol) {
  if (symbol || highlight.peek() === litFromHere) highlight.value = symbol;
  litFromHere = symbol;
}

/**
 * An element that is removed under the pointer gets no event to say that the pointer has left.
 * @param {Element | undefined} element
 */
function putOutOnRemoval(element) {
  if (!element && litFromHere) queueMicrotask(() => light(null));
}

/**
 * Lights a symbol while it is under the pointer or has the focus, which a tap gives it.
 * @param {string} symbol
 * @param {Markup} content
 */
export function lighting(symbol, content) {
  const [on, off] = [() => light(symbol), () => light(null)];
  return html`<button type="button" class="lighting ${highlight.value === symbol ? "lit" : ""}" data-symbol=${symbol}
    ${ref(putOutOnRemoval)} @pointerenter=${on} @focus=${on} @click=${on} @pointerleave=${off} @blur=${off}>${content}</button>`;
}

/**
 * A term of an objective, over its present value.
 * @param {string} id
 * @param {string} source
 * @param {string} value
 * @param {string} symbol
 */
export const term = (id, source, value, symbol) =>
  lighting(symbol, html`${tex(source)}<span id=${id} class="numbers num">${value}</span>`);
