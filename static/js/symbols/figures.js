import { html } from "../../vendor/lit-html.js";

/** @import { Markup } from "../core/types.js" */

export const BLANK = "–";

/**
 * One labelled number of a tool's strip. It belongs in a <dl>.
 * @param {string} id
 * @param {Markup} label
 * @param {Markup} value
 */
export const figure = (id, label, value) =>
  html`<div class="tool-figure"><dt>${label}</dt><dd id=${id} class="num">${value}</dd></div>`;
