// The Loss panel: the soft margin as hinge loss plus a penalty on w.

import { html } from "../../../vendor/lit-html.js";
import { computed } from "../../../vendor/signals.js";
import { fit } from "../../core/fit.js";
import { BLANK, num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { oneOf } from "../../core/parse.js";
import { defineSlot } from "../../core/state.js";
import { tex } from "../../ui/math.js";
import { isWeighted, normOf, rows, total } from "../answer.js";
import { LOSSES, lossChart } from "./loss-chart.js";
import { attended, noAnswer, pointName } from "./shared.js";
import { term } from "./terms.js";

/** @import { Fit, Panel } from "../../core/types.js" */
/** @import { Loss } from "./loss-chart.js" */

const { raw } = String;

const choice = defineSlot("loss", { curve: "hinge" }, { curve: oneOf(...LOSSES.map(({ id }) => id)) });
const voters = computed(() => rows.value.filter(({ weight }) => weight > 0));

/** @param {Loss} loss */
const totalOf = (loss) => total(voters.value, ({ weight, functional }) => weight * loss.of(functional));

/** @param {Loss} loss */
function lossRow(loss) {
  const row = attended.value;
  return html`<tr id="loss-${loss.id}">
    <th scope="row">
      <label class="toggle">
        <input type="radio" name="loss-curve" value=${loss.id} .checked=${loss.id === choice.value.curve}
          @change=${() => choice.set({ curve: loss.id })} />
        <svg viewBox="0 0 24 8" aria-hidden="true"><path class="loss-curve ${loss.id}" d="M1 4H23" /></svg>
        ${loss.title}
      </label>
    </th>
    <td>${tex(loss.formula)}</td>
    <td class="own">${row ? num(loss.of(row.functional)) : BLANK}</td>
    <td class="total">${num(totalOf(loss))}</td>
  </tr>`;
}

/** @param {Fit} answer */
function objective(answer) {
  const { C } = answer;
  if (C === "inf")
    return html`<p class="note">${t("The hard margin allows no hinge loss at all. It is the limit of λ = 1/(2C) → 0. Lower C to trade loss for a wider band.")}</p>`;
  const [lambda, squared, hinge] = [1 / (2 * C), normOf(answer) ** 2, totalOf(LOSSES[0])];
  const sum = raw`\sum ${isWeighted.value ? "s_i" : ""} [1 - y_i f(x_i)]_+`;
  return html`<div class="terms">
      ${tex(raw`\min\limits_{w,\,b}`)}${term("hinge-term", sum, num(hinge, 4), "xi")}${tex("+")}
      ${term("penalty-term", raw`\lambda \|w\|^2`, `${num(lambda)} × ${num(squared)}`, "w")}
    </div>
    <p class="note num" id="loss-objective">
      ${t("With λ = 1/(2C) = {lambda} this is {value}: the primal objective divided by C.", { lambda: num(lambda), value: num(hinge + lambda * squared, 4) })}
    </p>`;
}

/** @type {Panel} */
export const lossPanel = {
  id: "loss",
  title: t("Loss"),
  group: "answer",
  render() {
    if (!fit.value) return noAnswer();
    const carrier = LOSSES.find(({ id }) => id === choice.value.curve) ?? LOSSES[0];
    return html`<div class="loss">
      ${lossChart(voters.value, carrier)}
      <table class="table">
        <thead>
          <tr>
            <th scope="col" colspan="2">${t("Put the points on")}</th>
            <th scope="col" id="loss-point" aria-live="polite">${attended.value ? pointName(attended.value) : t("One point")}</th>
            <th scope="col">${isWeighted.value ? t("Weighted") : t("Total")}</th>
          </tr>
        </thead>
        <tbody>${LOSSES.map(lossRow)}</tbody>
      </table>
      ${objective(fit.value)}
    </div>`;
  },
};
