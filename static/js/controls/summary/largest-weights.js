// In place of an equation too long to read: the features that count most each way, or w as its depiction shows it.

import { html, nothing } from "../../../vendor/lit-html.js";
import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { depiction } from "../../core/registry.js";
import { pair, traits } from "../../core/state.js";
import { sideLabel } from "../../ui/class-label.js";
import { signNames, weightKey } from "../../ui/weight-key.js";

/** @import { LargestWeights } from "./wording.js" */

/** @param {LargestWeights} largest */
export function largestWeights({ w, sides }) {
  if (depiction.value?.isTile && depiction.value.weights) {
    return html`<div id="largest-weights" class="as-tile">${depiction.value.weights(w, pair.value)}
      <div><p class="note">${t("w as a picture. Ink counts for:")}</p>${weightKey()}</div>
    </div>`;
  }
  return html`<div id="largest-weights">
    <p class="note">${t("The largest of {n} weights", { n: w.length })}</p>
    <div class="weight-lists">${sides.map((terms, k) =>
      terms.length === 0
        ? nothing
        : html`<div data-side=${k ? "negative" : "positive"}><b>${traits.value.hasClasses ? sideLabel(k ? -1 : 1) : signNames()[k]}</b>
          <ol>${terms.map(({ name, weight }) => html`<li><span title=${name}>${name}</span> <span class="num">${num(weight, 2)}</span></li>`)}</ol>
        </div>`,
    )}</div>
  </div>`;
}
