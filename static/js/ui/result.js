// The answer in numbers.

import { html, nothing } from "../../vendor/lit-html.js";
import { computed } from "../../vendor/signals.js";
import { fit, isOverdue, refusal } from "../core/fit.js";
import { concealed } from "../core/focus.js";
import { BLANK, equation, num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { kernelFormula } from "../core/kernels.js";
import { scene, shownNames } from "../core/scene.js";
import { isVisible } from "../core/visible.js";
import { ICONS } from "./icons.js";
import { extraControls } from "./section.js";
import { icon } from "./widgets.js";

/** @import { Fit } from "../core/types.js" */

const variables = computed(() => scene.value.variables);

/** @param {Fit} answer */
function equationOf({ result: { hyperplane, margin, decision } }) {
  const { w, b } = hyperplane;
  if (margin.width === null) return `w = 0, f(x) = ${num(Math.abs(b) < 1e-12 ? 0 : b)}`;
  if (w) return equation(w, b, variables.value ?? (w.length === 2 ? shownNames.value : []));
  const noise = 1e-12 * Math.abs(decision[0] || 1);
  return `Σ αᵢyᵢK(xᵢ, x)${Math.abs(b) > noise ? ` ${b < 0 ? "−" : "+"} ${num(Math.abs(b))}` : ""} = 0`;
}

/** @param {Fit} answer */
function detailOf({ state: { settings }, result, C }) {
  const kind = C === "inf" ? t("Hard margin") : t("Soft margin, C = {C}", { C: num(C) });
  const parts = [kind];
  if (settings.kernel !== "linear")
    parts.push(`K = ${kernelFormula({ ...settings, gamma: Number(result.params.gamma) })}`);
  if (result.hyperplane.b_range) parts.push(t("b is not unique"));
  return parts.join(" · ");
}

/** The answer as text, or null when there is none to show. */
export const summary = computed(() => {
  const answer = fit.value;
  if (!answer || concealed.value) return null;
  const { result, request } = answer;
  const totalSlack = result.slack.reduce(
    (sum, slack, i) => sum + (request.sample_weight?.[i] === 0 ? 0 : slack),
    0,
  );
  return {
    equation: equationOf(answer),
    detail: detailOf(answer),
    width: result.margin.width === null ? BLANK : num(result.margin.width),
    supportVectors: String(result.support_vectors.length),
    slack: num(totalSlack),
  };
});

function verdict() {
  if (isOverdue.value)
    return html`<span id="verdict">${refusal.value ? t("Out of date") : t("Working…")}</span>`;
  if (!summary.value) return html`<span id="verdict"></span>`;
  return html`<span id="verdict" class="good"
    title=${t("Proved: the primal and dual objectives agree, and the KKT conditions hold.")}>
    ${icon(ICONS.check)}${t("Optimal")}
  </span>`;
}

export function resultCard() {
  if (!isVisible("controls", "result")) return nothing;
  const shown = summary.value;
  const absent = concealed.value ? t("Hidden for now") : t("No boundary yet");
  return html`<section class="result ${isOverdue.value ? "outdated" : ""}" aria-labelledby="result-title">
    <div class="result-title"><h2 id="result-title">${t("Boundary")}</h2>${verdict()}</div>
    <p id="equation" tabindex=${(shown?.equation.length ?? 0) > 60 ? 0 : nothing}
      class="num ${shown ? "" : "absent"}">${shown?.equation ?? absent}</p>
    <p class="note" id="model-detail">${shown?.detail}</p>
    <dl class="figures">
      <div><dt>${t("Width 2/‖w‖")}</dt><dd id="width" class="num">${shown?.width ?? BLANK}</dd></div>
      <div><dt>${t("Support vectors")}</dt><dd id="support-count" class="num">${shown?.supportVectors ?? BLANK}</dd></div>
      <div><dt>${t("Slack Σξ")}</dt><dd id="total-slack" class="num">${shown?.slack ?? BLANK}</dd></div>
    </dl>
    ${concealed.value ? nothing : extraControls("result")}
  </section>`;
}
