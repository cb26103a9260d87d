// What an imported data set adds beside the plot.

import { html, nothing } from "../../vendor/lit-html.js";
import { computed } from "../../vendor/signals.js";
import { fit } from "../core/fit.js";
import { equation } from "../core/format.js";
import { t } from "../core/i18n.js";
import { edit, names, points } from "../core/state.js";
import { clearedDataSlots } from "../editing/points.js";
import { notify } from "../ui/notices.js";
import {
  arrange,
  dataset,
  datasetOf,
  featureName,
  fitted,
  needsScaling,
  rowsOf,
  scalingOf,
} from "./dataset.js";
import { featureChoice } from "./feature-choice.js";
import { revisable, reviseImport } from "./importing/dialog.js";

/** @import { Control, Fit } from "../core/types.js" */
/** @import { Dataset } from "./dataset.js" */

/** Features far from 0 make the terms cancel, and the usual three digits would give another line. */
const ORIGINAL_DIGITS = 5;

const rows = computed(() => rowsOf(points.value, dataset.value));
// Judged when the data set changes and not on every drag, which would also make the side bar jump.
const uneven = computed(() => needsScaling(rows.peek(), dataset.value));

/** @param {Partial<Dataset>} changes */
function change(changes) {
  const data = { ...dataset.value, ...changes };
  const added = data.features.length > 2 ? points.value.filter(({ features }) => !features).length : 0;
  const arranged = arrange(rows.value, data);
  // On other axes, a drawn line or a pinned probe would be at a place that means nothing.
  const slots = { ...clearedDataSlots(), ...arranged.slots };
  edit({ ...arranged, names: { ...names.value, ...arranged.names }, slots });
  if (added)
    notify(t("The points that you added ({n}) take their class's mean in the other features.", { n: added }));
}

/**
 * The hyperplane of a standardised fit, in the file's units.
 * @param {Fit} answer
 */
export function originalEquation({ state, result }) {
  const data = datasetOf(state);
  const { w, b } = result.hyperplane;
  if (!data.scaling || !w || result.margin.width === null) return null;
  const features = fitted(data);
  const scalings = features.map((k) => scalingOf(data, k));
  const weights = w.map((factor, j) => factor / scalings[j].deviation);
  const offset = weights.reduce((sum, factor, j) => sum - factor * scalings[j].mean, b);
  return equation(
    weights,
    offset,
    features.map((k) => featureName(data, k)),
    ORIGINAL_DIGITS,
  );
}

/** @type {Control[]} */
export const controls = [
  {
    id: "features",
    section: "data",
    render() {
      if (dataset.value.features.length === 0) return nothing;
      const revise = html`<button type="button" class="button small" id="revise-import" @click=${reviseImport}>
        ${t("Columns and classes…")}
      </button>`;
      return html`<div id="dataset">
        ${featureChoice({ data: dataset.value, rows: () => rows.value, uneven: uneven.value, change })}
        ${revisable.value ? revise : nothing}
      </div>`;
    },
  },
  {
    id: "original-units",
    section: "result",
    render() {
      const text = fit.value && originalEquation(fit.value);
      if (!text) return nothing;
      return html`<div class="original-units">
        <p class="note">${t("In the original units")}</p>
        <p id="original-equation" class="num" tabindex="0">${text}</p>
      </div>`;
    },
  },
];
