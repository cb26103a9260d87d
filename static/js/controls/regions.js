// A region is a part of the page that follows the signals that its markup reads.

import { render } from "../../vendor/lit-html.js";
import { paint } from "../core/paint.js";

/** @import { Markup } from "../core/types.js" */

const FILLED = "[data-region]:not([hidden])";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Tells the style sheets which regions have content, since the oldest browsers lack :has(). */
function markFilled() {
  for (const holder of all("[data-holds-regions]")) holder.hidden = !holder.querySelector(FILLED);
  document.documentElement.dataset.regions = all(FILLED)
    .map(({ dataset }) => dataset.region)
    .join(" ");
}

/**
 * An empty region is hidden, and so is whatever holds only empty ones.
 * @param {HTMLElement} region
 * @param {() => Markup} markup
 */
export function paintRegion(region, markup) {
  paint(() => {
    render(markup(), region);
    const isEmpty = region.childElementCount === 0;
    if (isEmpty === region.hidden) return;
    region.hidden = isEmpty;
    markFilled();
  });
}
