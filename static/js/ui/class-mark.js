// A class's marker in the page's text, as it is on the plot.

import { html, nothing, svg } from "../../vendor/lit-html.js";
import { lookOf } from "../plot/looks.js";
import { OUTLINES } from "../plot/markers.js";

/** @import { Look } from "../core/types.js" */

/** @param {Look} look */
export function lookMark({ color, shape, sign }) {
  const body =
    shape === "circle" ? svg`<circle r="1" />` : svg`<polygon points=${OUTLINES[shape].join(" ")} />`;
  return html`<svg class="class-mark" viewBox="-1.1 -1.1 2.2 2.2" fill="var(--${color})" aria-hidden="true">
    ${body}${sign ? svg`<path d="M-.47 0h.94${sign > 0 ? "M0-.47v.94" : ""}" />` : nothing}
  </svg>`;
}

/** @param {number} index */
export const markOfClass = (index) => lookMark(lookOf(index));
