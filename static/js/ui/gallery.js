// Rows of real data, each shown by its depiction. Pointing at one marks its point on the plot.

import { html, nothing } from "../../vendor/lit-html.js";
import { signal } from "../../vendor/signals.js";
import { hovered, selected } from "../core/attention.js";
import { t } from "../core/i18n.js";
import { depiction } from "../core/registry.js";
import { derived } from "../core/state.js";
import { smallButton } from "./widgets.js";

/** @import { Markup } from "../core/types.js" */
/** @typedef {{index: number, caption: Markup}} Exhibit `index` counts the points. */

const PAGE = { tiles: 48, lines: 12 };

/** The gallery that has been unfolded, and how many of its pages show. */
const unfolded = signal({ id: "", pages: 1 });

/** @param {Exhibit} exhibit */
function exhibitButton({ index, caption }) {
  const row = derived.value.used[index];
  const point = () => (hovered.value = index);
  const leave = () => (hovered.value = null);
  return html`<li><button type="button" class="exhibit" title=${t("Row {n}", { n: index + 1 })}
    aria-pressed=${selected.value === index} @click=${() => (selected.value = selected.peek() === index ? null : index)}
    @pointerenter=${point} @focus=${point} @pointerleave=${leave} @blur=${leave}>
    <span class="sr-only">${t("Row {n}", { n: index + 1 })}</span>
    <span class="depiction">${row ? depiction.value?.row(row) : nothing}</span><span class="caption num">${caption}</span>
  </button></li>`;
}

/**
 * @template Item
 * @param {string} id
 * @param {Item[]} items
 * @param {(item: Item) => Exhibit} exhibitOf Called only for those that show.
 */
export function gallery(id, items, exhibitOf) {
  const layout = depiction.value?.isTile ? "tiles" : "lines";
  const pages = unfolded.value.id === id ? unfolded.value.pages : 1;
  const shown = items.slice(0, pages * PAGE[layout]);
  const more = smallButton(t("Show more of the {n}", { n: items.length }), () => {
    unfolded.value = { id, pages: pages + 1 };
  });
  return html`<ul class="gallery ${layout}" id=${id}>${shown.map(exhibitOf).map(exhibitButton)}</ul>
    ${shown.length < items.length ? html`<div class="row">${more}</div>` : nothing}`;
}
