// The depiction of any table: a few of a row's values, by name.

import { html } from "../../vendor/lit-html.js";
import { computed } from "../../vendor/signals.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { featureName } from "../core/names.js";
import { writtenOut } from "../core/sparse.js";
import { columns, derived } from "../core/state.js";
import { bySize, linearWeights } from "../core/weights.js";

const MOST_VALUES = 4;

/** The fitted features, those of the largest weights first. */
const telling = computed(() => {
  const [{ features }, w] = [derived.value, linearWeights.value];
  return w ? bySize(w).map((j) => features[j]) : features;
});

/** @type {import("../core/types.js").Depiction} */
export const namedValues = {
  id: "values",
  applies: () => true,
  row({ values }) {
    const all = writtenOut(values);
    // In a wide table most values are 0, and say little of a row.
    const shown = telling.value.filter((k) => all[k]).slice(0, MOST_VALUES);
    if (shown.length === 0) return t("Every value is 0.");
    return shown.map(
      (k) =>
        html`<span class="named-value">${featureName(columns.value, k)} <b class="num">${num(Number(all[k]), 4)}</b></span> `,
    );
  },
};
