// What an imported data set adds beside the plot.

import { html, nothing } from "../../vendor/lit-html.js";
import { computed } from "../../vendor/signals.js";
import { equation } from "../core/format.js";
import { t } from "../core/i18n.js";
import { featureName, variables } from "../core/names.js";
import { derive } from "../core/points.js";
import { depiction } from "../core/registry.js";
import { fittedFeatures, isScalable } from "../core/rows.js";
import { scene } from "../core/scene.js";
import { columns, rows, scaling, task } from "../core/state.js";
import { rearrange } from "../editing/data.js";
import { featureChoice, needsScaling } from "./feature-choice.js";
import { highOrLow } from "./high-or-low.js";
import { nameFeatures, namesPicker, takesNames } from "./importing/names.js";
import { importer } from "./importing/opener.js";
import { standing } from "./importing/standing.js";

/** @import { Control, Fit } from "../core/types.js" */

/**
 * Digits for the equation in the file's units. With features far from 0 its terms nearly cancel, so the usual
 * three digits would describe another line.
 */
const ORIGINAL_DIGITS = 5;
const MOST_TERMS_UNFOLDED = 4;

const choice = computed(() => ({ task: task.value, columns: columns.value, scaling: scaling.value }));
// Judged when the data set changes and not on every drag, which would also make the side bar jump.
const uneven = computed(() => needsScaling(rows.peek(), choice.value));
const scalable = computed(() => isScalable(rows.value, choice.value));
const isNameable = computed(() => takesNames(columns.value));
const shownFit = computed(() => scene.value.fit);

function unseenValues() {
  const n = fittedFeatures(choice.value).length - variables.value.length;
  if (columns.value.words)
    return html`<p class="note" id="vocabulary">${t("The features count {n} words of the training rows.", { n: variables.value.length })}</p>`;
  if (n === 0) return nothing;
  return html`<p class="note" id="unseen-values">
    ${t("Encoded values that no training row has: {n}. They are not fitted.", { n })}
  </p>`;
}

/**
 * The hyperplane of a scaled fit, in the file's units.
 * @param {Fit} answer
 */
export function originalEquation({ state, result }) {
  const { w, b } = result.hyperplane;
  if (state.scaling === "none" || !w || result.margin.width === null) return null;
  const { features, scaler } = derive(state);
  if (!scaler) return null;
  const weights = w.map((factor, j) => factor / scaler.spread[features[j]]);
  const offset = weights.reduce((sum, factor, j) => sum - factor * scaler.offset[features[j]], b);
  const names = features.map((k) => featureName(state.columns, k));
  return equation(weights, offset, names, ORIGINAL_DIGITS);
}

/** @type {Control[]} */
export const controls = [
  {
    id: "features",
    section: "data",
    render() {
      if (columns.value.features.length === 0 && scaling.value === "none") return nothing;
      const revise = html`<button type="button" class="button small" id="revise-import" @click=${() => importer.run((dialog) => dialog.reviseImport())}>
        ${t("Columns and classes…")}
      </button>`;
      return html`<div id="dataset">
        ${featureChoice({ choice: choice.value, uneven: !depiction.value?.hasOneUnit && uneven.value, scalable: scalable.value, change: rearrange })}
        ${unseenValues()}
        ${isNameable.value ? namesPicker("name-features", columns.value, nameFeatures) : nothing}
        ${standing.value ? revise : highOrLow()}
      </div>`;
    },
  },
  {
    id: "original-units",
    section: "result",
    render() {
      const text = shownFit.value && originalEquation(shownFit.value);
      if (!text) return nothing;
      return html`<details class="original-units" ?open=${variables.value.length <= MOST_TERMS_UNFOLDED}>
        <summary class="note">${t("In the original units")}</summary>
        <p id="original-equation" class="num" tabindex="0">${text}</p>
      </details>`;
    },
  },
];
