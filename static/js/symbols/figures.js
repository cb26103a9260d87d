import { html } from "../../vendor/lit-html.js";

/** @import { Markup } from "../core/types.js" */

/**
 * One labelled number of a tool's strip. It belongs in a <dl>.
 * @param {string} id
 * @param {Markup} label
 * @param {Markup} value
 * @param {Markup} [action] A button beside the number.
 */
export const figure = (id, label, value, action) =>
  html`<div class="tool-figure"><dt>${label}</dt><dd><span id=${id} class="num">${value}</span>${action}</dd></div>`;
