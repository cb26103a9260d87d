// A linear model's weights as bars, the largest first.

import { html, nothing } from "../../vendor/lit-html.js";
import { computed, signal } from "../../vendor/signals.js";
import { anyFit } from "../core/fit.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { featureName } from "../core/names.js";
import { depiction } from "../core/registry.js";
import { columns, derived, pair, points, settings } from "../core/state.js";
import { bySize, linearWeights } from "../core/weights.js";
import { needsScaling } from "../data/feature-choice.js";
import { offerToChange } from "../explain/offers.js";
import { enlargeable } from "../ui/enlargeable.js";
import { weightTile, weightTiles } from "./weight-tiles.js";

const [FIRST, MORE] = [10, 50];
const shownCount = signal(FIRST);

const ranked = computed(() => {
  const [answer, w] = [anyFit.value, linearWeights.value];
  if (!answer || !w || w.length < 2 || answer.state.columns.features.length === 0) return null;
  const { state } = answer;
  const { features } = derived.value;
  const bars = bySize(w).map((j) => ({ name: featureName(columns.value, features[j]), weight: w[j] }));
  return {
    bars,
    isUneven: state.scaling === "none" && needsScaling(state.rows, state),
    isPair: answer.kind === "binary",
  };
});

function table() {
  if (!ranked.value) return nothing;
  const { bars, isPair } = ranked.value;
  const largest = Math.abs(bars[0].weight) || 1;
  return html`<table class="weights num" id="weights" aria-label=${t("Weights")}>
    ${bars.slice(0, shownCount.value).map(({ name, weight }) => {
      const side = weight < 0 ? "negative" : "positive";
      return html`<tr>
        <th scope="row" title=${name}>${name}</th>
        <td class="bar"><i class="${side} ${isPair ? "of-class" : ""}" .style=${`width: ${(50 * Math.abs(weight)) / largest}%`}></i></td>
        <td class="value">${num(Math.abs(weight) < 1e-12 * largest ? 0 : weight)}</td>
      </tr>`;
    })}
  </table>`;
}

export function weightsView() {
  if (anyFit.value?.kind === "multiclass" && anyFit.value.sent.kernel === "linear") {
    return html`<p class="note">${t("Choose one machine to see its weights and its ROC curve.")}</p>`;
  }
  if (!ranked.value) return nothing;
  const { bars, isUneven } = ranked.value;
  const more = html`<button type="button" class="button small" @click=${() => (shownCount.value += MORE)}>
    ${t("Show more of the {n}", { n: bars.length })}
  </button>`;
  return html`<h3>${t("Weights")}</h3>
    ${isUneven ? html`<p class="note advice">${t("Weights can be compared only once the features are scaled.")}</p>` : nothing}
    ${enlargeable({ id: "weights", title: t("Weights"), render: table })}
    ${bars.length > shownCount.value ? html`<div class="row">${more}</div>` : nothing}`;
}

function weightsAsDepicted() {
  const [answer, w, show] = [anyFit.value, linearWeights.value, depiction.value?.weights];
  if (!show) return null;
  if (!depiction.value?.isTile) return w && show(w, pair.value);
  if (answer?.kind !== "multiclass") return w && weightTile(w, show);
  return answer.points === points.value && answer.sent.kernel === "linear" ? weightTiles(answer, show) : null;
}

/** The Weights tab of real data, whose depiction may show w as what it is. */
export function weightsPanel() {
  if (settings.value.kernel !== "linear") {
    return offerToChange(
      "kernel",
      t("With this kernel, w lies in feature space and has no weight for each feature."),
    );
  }
  return html`<div class="stack lab">${weightsAsDepicted() ?? weightsView()}</div>`;
}
