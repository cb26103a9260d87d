// Which features are fitted and shown, and whether they are standardised: in the preview and beside the plot.

import { html, live, nothing } from "../../vendor/lit-html.js";
import { t } from "../core/i18n.js";
import { featureName } from "../core/names.js";
import { fittedFeatures } from "../core/rows.js";
import { differWidely } from "../editing/framing.js";
import { inputOf, segmented, toggle } from "../ui/widgets.js";

/** @import { Columns, Markup, Row, State } from "../core/types.js" */
/** @typedef {Pick<State, "task" | "columns" | "scaling">} Choice */

/** @type {(rows: Row[], choice: Choice) => boolean} */
export const needsScaling = (rows, choice) =>
  differWidely(fittedFeatures(choice).map((k) => rows.flatMap(({ values }) => values[k] ?? [])));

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
 * @param {Columns} columns
 * @param {(changes: Partial<Columns>) => void} change
 */
function axisMenus(columns, change) {
  const options = columns.features.map((_, k) => featureName(columns, k));
  const [across, up] = columns.shown;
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
 * @param {object} options
 * @param {Choice} options.choice
 * @param {boolean} options.uneven Whether the fitted features' ranges differ widely.
 * @param {(changes: Partial<Choice>) => void} options.change
 */
export function featureChoice({ choice: { columns, scaling }, uneven, change }) {
  const d = columns.features.length;
  /** @param {Partial<Columns>} changes */
  const changeColumns = (changes) => change({ columns: { ...columns, ...changes } });
  const howMany = segmented({
    label: t("Features to fit"),
    options: [
      { value: false, label: t("Fit two") },
      { value: true, label: t("Fit all {d}", { d }) },
    ],
    value: columns.all,
    onChange: (all) => changeColumns({ all }),
  });
  const isScaled = scaling !== "none";
  const standardise = toggle({
    label: t("Standardise"),
    checked: isScaled,
    onChange: (on) => change({ scaling: on ? "standard" : "none" }),
  });
  const advice = isScaled
    ? html`<p class="note">${t("z = (value − mean) / standard deviation")}</p>`
    : html`<p class="note advice">${t("The ranges differ widely, so the widest feature counts most.")}</p>`;
  return html`<div class="feature-choice">
    ${d > 2 ? howMany : nothing}
    ${d > 2 && !columns.all ? axisMenus(columns, changeColumns) : nothing}
    <div>${standardise}${uneven || isScaled ? advice : nothing}</div>
  </div>`;
}
