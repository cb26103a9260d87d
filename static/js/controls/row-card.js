// Under the plot of real data: the row that is pointed at or selected, shown by its depiction.

import { html, nothing } from "../../vendor/lit-html.js";
import { computed } from "../../vendor/signals.js";
import { hovered, selected } from "../core/attention.js";
import { t } from "../core/i18n.js";
import { depiction } from "../core/registry.js";
import { derived, points } from "../core/state.js";
import { truthLabel } from "../ui/class-label.js";
import { ICONS } from "../ui/icons.js";
import { focusPlot } from "../ui/plot-focus.js";
import { iconButton } from "../ui/widgets.js";

const shownIndex = computed(() => hovered.value ?? selected.value ?? -1);

export const showsRow = computed(() => depiction.value !== null && shownIndex.value in points.value);

function close() {
  focusPlot();
  selected.value = null;
}

export function rowCard() {
  const index = shownIndex.value;
  return html`<div class="row-card" id="row-card">
    <div class="row-name"><strong>${t("Row {n}", { n: index + 1 })}</strong>${truthLabel(index)}</div>
    <div class="depiction" tabindex="0">${depiction.value?.row(derived.value.used[index])}</div>
    ${selected.value === index ? iconButton({ label: t("Close"), path: ICONS.close, run: close }) : nothing}
  </div>`;
}
