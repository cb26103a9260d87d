// Typesets the server's write-up, with its tables linked to the plot.

import { html, nothing } from "../../../vendor/lit-html.js";
import { signal } from "../../../vendor/signals.js";
import { t } from "../../core/i18n.js";
import { tex } from "../../ui/math.js";
import { typeset } from "../../ui/typeset.js";

/** @import { Section } from "../../ui/typeset.js" */

/**
 * @typedef {{alpha: string[], dual_coef: string[], summary: string[], sections: Section[]}
 *   & Record<"latex" | "latex_question" | "latex_answer", string>} Solution
 */

/** A larger Gram matrix is slow to set and seldom read, so it starts folded. */
const MOST_UNFOLDED = 10;

/** The sections that the student has opened or folded. */
const chosen = signal(/** @type {Record<string, boolean>} */ ({}));

/** @param {Solution} solution */
export const summary = (solution) =>
  html`<div class="callout solution-summary" id="solution-summary">
    <p class="note">${t("The optimum, checked in exact fractions")}</p>
    <div class="scroll-x" tabindex="0">${solution.summary.map((part) => tex(part))}</div>
  </div>`;

/** @param {Pick<Solution, "sections" | "alpha">} solution */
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
