// The Problem panel. The formulas are typeset once; only the numbers beside them change in a drag.

import { html, nothing } from "../../../vendor/lit-html.js";
import { computed } from "../../../vendor/signals.js";
import { fit } from "../../core/fit.js";
import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { ICONS } from "../../ui/icons.js";
import { tex } from "../../ui/math.js";
import { icon, iconButton } from "../../ui/widgets.js";
import { isWeighted, normOf, rows, total } from "../answer.js";
import { conditionsOf } from "./conditions.js";
import { attended, noAnswer, pointName, stepSelection } from "./shared.js";
import { lighting, term } from "./terms.js";

/** @import { Fit, Markup, Panel } from "../../core/types.js" */
/** @import { Condition } from "./conditions.js" */

const { raw } = String;
/** A smaller relative gap is rounding, and reads as 0. */
const CLOSED_GAP = 1e-9;
const DIGITS = 4;

const bound = computed(() => (isWeighted.value ? "C s_i" : "C"));
const conditions = computed(() => (fit.value ? conditionsOf(fit.value, rows.value, bound.value) : []));

/** @type {(title: string, side: Markup) => Markup} */
const heading = (title, side) => html`<div class="problem-heading"><h3>${title}</h3>${side}</div>`;

/** @type {(id: string, value: number) => Markup} */
const optimum = (id, value) => html`<strong id=${id} class="num">${num(value, DIGITS)}</strong>`;

/** @type {(source: string, ending?: string) => Markup} */
const subjectTo = (source, ending = "") =>
  html`<p class="constraints">${tex(raw`\text{s.t.}`)}<span>${tex(source)} <span class="numbers num">${ending}</span></span></p>`;

/** @param {Fit} answer */
function primal(answer) {
  const { C, request, result } = answer;
  const half = normOf(answer) ** 2 / 2;
  const f = request.kernel === "linear" ? raw`w \cdot x_i + b` : raw`w \cdot \phi(x_i) + b`;
  const norm = term("norm-term", raw`\tfrac12 \|w\|^2`, num(half, DIGITS), "w");
  const title = heading(t("Primal"), optimum("primal-value", result.certificate.primal));
  if (C === "inf") {
    return html`${title}<div class="terms">${tex(raw`\min\limits_{w,\,b}`)}${norm}</div>
      ${subjectTo(raw`y_i (${f}) \ge 1`)}`;
  }
  const slack = total(rows.value, (row) => row.weight * row.slack);
  const penalty = isWeighted.value ? raw`C \sum s_i \xi_i` : raw`C \sum \xi_i`;
  const share = half / (half + C * slack);
  const shares = t("{norm}% of the objective is ½‖w‖², and the rest is slack", {
    norm: Math.round(100 * share),
  });
  return html`${title}
    <div class="terms">
      ${tex(raw`\min\limits_{w,\,b,\,\xi}`)}${norm}${tex("+")}
      ${term("slack-term", penalty, `${num(C)} × ${num(slack, DIGITS)}`, "xi")}
      <svg class="trade-off" viewBox="0 0 100 8" preserveAspectRatio="none" role="img" aria-label=${shares}>
        <title>${shares}</title>
        <rect class="fill-ink" width=${100 * share} height="8" />
        <rect class="fill-slack" x=${100 * share + (share ? 1 : 0)} y="1.5" width="100" height="5" />
      </svg>
    </div>
    ${subjectTo(raw`y_i (${f}) \ge 1 - \xi_i,\quad \xi_i \ge 0`)}
    ${isWeighted.value ? html`<p class="note">${t("sᵢ is the weight of point i.")}</p>` : nothing}`;
}

/** @param {Fit} answer */
const productOf = ({ request }) => (request.kernel === "linear" ? raw`(x_i \cdot x_j)` : "K(x_i, x_j)");

/** @param {Fit} answer */
function dual(answer) {
  const { certificate } = answer.result;
  const sum = total(rows.value, ({ alpha }) => alpha);
  const quadratic = raw`\tfrac12 \sum\!\sum \alpha_i \alpha_j y_i y_j ${productOf(answer)}`;
  const box = answer.C === "inf" ? raw`\alpha_i \ge 0` : raw`0 \le \alpha_i \le ${bound.value}`;
  const gap = Math.abs(certificate.gap) < CLOSED_GAP ? 0 : certificate.primal - certificate.dual;
  return html`${heading(t("Dual"), optimum("dual-value", certificate.dual))}
    <div class="terms dual">
      ${tex(raw`\max\limits_\alpha`)}${term("alpha-term", raw`\sum \alpha_i`, num(sum, DIGITS), "alpha")}${tex("-")}
      ${term("quadratic-term", quadratic, num(normOf(answer) ** 2 / 2, DIGITS), "support-vectors")}
    </div>
    ${subjectTo(raw`\sum \alpha_i y_i = 0,\quad ${box}`, answer.C === "inf" || isWeighted.value ? "" : `= ${num(answer.C)}`)}
    <p class="gap num" id="gap">
      ${icon(ICONS.check)}${t("Gap = primal − dual = {gap}, so both are optimal.", { gap: num(gap, 2) })}
    </p>`;
}

/** @param {Condition} condition */
function conditionRow({ id, formula, symbol, holds, numbers }) {
  return html`<li id="kkt-${id}" class=${holds ? "holds" : "fails"}>${lighting(
    symbol,
    html`${icon(holds ? ICONS.check : ICONS.close)}<span class="sr-only">${holds ? t("Holds:") : t("Fails:")}</span>
      ${tex(formula)}<span class="numbers num">${numbers(attended.value)}</span>`,
  )}</li>`;
}

function pointStepper() {
  /** @type {(id: string, label: string, path: string, count: number) => Markup} */
  const stepper = (id, label, path, count) =>
    iconButton({ id, label, path, run: () => stepSelection(rows.value, count) });
  return html`<div class="stepper">
    ${stepper("kkt-previous", t("Previous point"), "M14 6l-6 6 6 6", -1)}
    <span id="kkt-point" aria-live="polite">${attended.value ? pointName(attended.value) : t("Every point")}</span>
    ${stepper("kkt-next", t("Next point"), "M10 6l6 6-6 6", 1)}
  </div>`;
}

/** @param {Fit} answer */
function intercept(answer) {
  const { b, b_range } = answer.result.hyperplane;
  const free = [attended.value, ...rows.value].find((row) => row && row.alpha > 0 && row.mu > 0);
  if (b_range) {
    const [low, high] = b_range.map((end) => num(end, DIGITS));
    return t(
      "No α lies strictly between its bounds, so no point fixes b: every b from {low} to {high} is optimal, and the middle is used.",
      { low, high },
    );
  }
  const value = num(Math.abs(b) < CLOSED_GAP ? 0 : b, DIGITS);
  if (!free)
    return t("No α lies strictly between its bounds, but the inequalities leave only b = {b}.", { b: value });
  const sum = free.label - b;
  const sumText = num(Math.abs(sum) < CLOSED_GAP ? 0 : sum, DIGITS);
  return html`${tex(raw`b = y_j - \sum \alpha_i y_i ${productOf(answer)}`)}
    <span class="numbers">= ${num(free.label)} − ${sumText.startsWith("−") ? `(${sumText})` : sumText} = ${value}</span>
    <span class="note">${t("with j = {n}, whose α lies strictly between its bounds", { n: free.index + 1 })}</span>`;
}

/** @type {Panel} */
export const problemPanel = {
  id: "problem",
  title: t("Problem"),
  group: "answer",
  render() {
    const answer = fit.value;
    if (!answer) return noAnswer();
    return html`<div class="problem">
      <div>${primal(answer)}</div>
      <div>${dual(answer)}</div>
      <div>
        ${heading(t("KKT conditions"), pointStepper())}
        <ul class="conditions">${conditions.value.map(conditionRow)}</ul>
      </div>
      <p id="intercept" class="num">${intercept(answer)}</p>
    </div>`;
  },
};
