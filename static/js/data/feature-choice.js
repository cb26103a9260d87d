// Which features are fitted and shown, and whether they are standardised: in the preview and beside the plot.

import { html, live, nothing } from "../../vendor/lit-html.js";
import { t } from "../core/i18n.js";
import { inputOf, segmented, toggle } from "../ui/widgets.js";
import { featureName, fitsAll, standardScaling } from "./dataset.js";

/** @import { Markup } from "../core/types.js" */
/** @import { Dataset, Row } from "./dataset.js" */

/**
 * @param {{name: string, label: Markup, options: string[], index: number, onChange: (index: number) => void}} menu
 */
export function menu({ name, label, options, index, onChange }) {
  return html`<label class="menu">
    <span>${label}</span>
    <select name=${name} @change=${(/** @type {Event} */ event) => onChange(Number(inputOf(event).value))}>
      ${options.map((option, k) => html`<option value=${k} .selected=${live(k === index)}>${option}</option>`)}
    </select>
  </label>`;
}

/**
 * @param {Dataset} data
 * @param {(changes: Partial<Dataset>) => void} change
 */
function axisMenus(data, change) {
  const options = data.features.map((_, k) => featureName(data, k));
  const [across, up] = data.shown;
  // Choosing the other axis's feature swaps the two.
  return html`${menu({
    name: "across",
    label: t("Across"),
    options,
    index: across,
    onChange: (k) => change({ shown: [k, k === up ? across : up] }),
  })}
  ${menu({
    name: "up",
    label: t("Up"),
    options,
    index: up,
    onChange: (k) => change({ shown: [k === across ? up : across, k] }),
  })}`;
}

/**
 * @param {object} choice
 * @param {Dataset} choice.data
 * @param {() => Row[]} choice.rows
 * @param {boolean} choice.uneven Whether the fitted features' ranges differ widely.
 * @param {(changes: Partial<Dataset>) => void} choice.change
 */
export function featureChoice({ data, rows, uneven, change }) {
  const d = data.features.length;
  const howMany = segmented({
    label: t("Features to fit"),
    options: [
      { value: false, label: t("Fit two") },
      { value: true, label: t("Fit all {d}", { d }) },
    ],
    value: data.all,
    onChange: (all) => change({ all }),
  });
  const standardise = toggle({
    label: t("Standardise"),
    checked: data.scaling !== null,
    onChange: (on) => change({ scaling: on ? standardScaling(rows()) : null }),
  });
  const advice = data.scaling
    ? html`<p class="note">${t("z = (value − mean) / standard deviation")}</p>`
    : html`<p class="note advice">${t("The ranges differ widely, so the widest feature counts most.")}</p>`;
  return html`<div class="feature-choice">
    ${d > 2 ? howMany : nothing}
    ${d > 2 && !fitsAll(data) ? axisMenus(data, change) : nothing}
    <div>${standardise}${uneven || data.scaling ? advice : nothing}</div>
  </div>`;
}
