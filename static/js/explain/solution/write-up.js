// Typesets the server's write-up, with its tables linked to the plot.

import { classMap, html, nothing } from "../../../vendor/lit-html.js";
import { signal } from "../../../vendor/signals.js";
import { hovered, selected } from "../../core/focus.js";
import { t } from "../../core/i18n.js";
import { tex } from "../../ui/math.js";

/**
 * @typedef {{kind: "table", head: string[], rows: string[][]}} Table
 * @typedef {{kind: "prose", text: string} | {kind: "formula", tex: string} | Table} Block
 * @typedef {{id: string, title: string, blocks: Block[]}} Section
 * @typedef {{alpha: string[], summary: string[], latex: string, sections: Section[]}} Solution
 */

/** A larger Gram matrix is slow to set and seldom read, so it starts folded. */
const MOST_UNFOLDED = 10;

/** The sections that the student has opened or folded. */
const chosen = signal(/** @type {Record<string, boolean>} */ ({}));

/** @param {Table} table */
function pointTable({ head, rows }) {
  return html`<table class="table">
    <thead><tr>${head.map((cell) => html`<th scope="col">${tex(cell)}<span class="sr-only">${cell}</span></th>`)}</tr></thead>
    <tbody @pointerleave=${() => (hovered.value = null)}>
      ${rows.map(
        (row, i) => html`<tr data-point=${i}
          class=${classMap({ hovered: hovered.value === i, selected: selected.value === i })}
          @pointerenter=${() => (hovered.value = i)} @click=${() => (selected.value = i)}>
          ${row.map((cell) => html`<td>${tex(cell)}</td>`)}
        </tr>`,
      )}
    </tbody>
  </table>`;
}

/** @param {Block} block */
function typeset(block) {
  if (block.kind === "prose") {
    return html`<p>${block.text.split("$").map((part, k) => (k % 2 ? tex(part) : part))}</p>`;
  }
  const content = block.kind === "table" ? pointTable(block) : tex(block.tex, { display: true });
  return html`<div class="scroll-x" tabindex="0">${content}</div>`;
}

/** @param {Solution} solution */
export const summary = (solution) =>
  html`<div class="callout solution-summary" id="solution-summary">
    <p class="note">${t("The optimum, checked in exact fractions")}</p>
    <div class="scroll-x" tabindex="0">${solution.summary.map((part) => tex(part))}</div>
  </div>`;

/** @param {Solution} solution */
export function writeUp({ sections, alpha }, { whole = false } = {}) {
  return html`<div class="write-up">
    ${sections.map(({ id, title, blocks }, number) => {
      const usually = id === "gram" ? alpha.length <= MOST_UNFOLDED : whole || id !== "exercise";
      const open = chosen.value[id] ?? usually;
      /** @param {Event} event */
      const flip = (event) => {
        event.preventDefault();
        chosen.value = { ...chosen.value, [id]: !open };
      };
      return html`<details data-section=${id} ?open=${open}>
        <summary @click=${flip}>${number ? `${number}. ${title}` : title}</summary>
        ${open ? blocks.map(typeset) : nothing}
      </details>`;
    })}
  </div>`;
}
