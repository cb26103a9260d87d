// Play, pause, step and scrub through SMO.

import { html, nothing } from "../../../vendor/lit-html.js";
import { num, percent, subscript } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { iconButton, slider } from "../../ui/widgets.js";
import { answered } from "../asking.js";
import { key, TRANSPORT } from "../marks.js";
import { box } from "./box.js";
import { objectives } from "./objectives.js";
import { goTo, isPlaying, position, togglePlay, walk } from "./walk.js";

/** @import { FitRequest } from "../../core/types.js" */
/** @import { Step, Walk } from "./walk.js" */

/** @param {number} count */
function transport(count) {
  const [step, playing] = [position.value, isPlaying.value];
  return html`<div class="transport">
    ${iconButton({ id: "smo-play", label: playing ? t("Pause") : t("Play"), path: playing ? TRANSPORT.pause : TRANSPORT.play, run: togglePlay })}
    ${iconButton({ id: "smo-previous", label: t("Previous step"), path: TRANSPORT.previous, run: () => goTo(position.value - 1) })}
    ${iconButton({ id: "smo-next", label: t("Next step"), path: TRANSPORT.next, run: () => goTo(position.value + 1) })}
    ${iconButton({ id: "smo-last", label: t("Last step"), path: TRANSPORT.last, run: () => goTo(count) })}
    ${slider({ id: "smo-step", label: t("Step"), min: 0, max: count, step: 1, value: step, text: `${step} / ${count}`, onInput: goTo })}
  </div>`;
}

/**
 * @param {Step} step
 * @param {FitRequest} body
 */
function explanation({ pair, before, alpha, clipped }, { y }) {
  const [first, second] = pair.map((i) => `α${subscript(i + 1)}`);
  const rule =
    y[pair[0]] === y[pair[1]]
      ? t("The points are of one class, so {first} + {second} must stay the same.", { first, second })
      : t("The points are of opposite classes, so {first} − {second} must stay the same.", { first, second });
  const ending = clipped
    ? t("The best place on that line (×) is outside the box, so the step is clipped.")
    : t("The step goes to the best place on that line.");
  return html`<p class="num smo-changes">
      ${[first, second].map((name, k) => html`<span>${name}: ${num(before[k], 4)} → <b>${num(alpha[k], 4)}</b></span>`)}
    </p>
    <p class="smo-sentence">${rule} ${ending}</p>`;
}

/** @param {Walk} data */
function ending({ steps, converged, optimum, shortfall }) {
  const n = steps.length;
  if (converged)
    return html`<p class="note" id="smo-ending">${t("SMO reaches the optimum at step {n}.", { n })}</p>`;
  const numbers = { n, gap: percent(shortfall), optimum: num(optimum, 4) };
  return html`<p class="callout warn" id="smo-ending">
    ${t("SMO has not arrived by step {n}, its limit here: its dual is still {gap} short of the exact {optimum}.", numbers)}
  </p>`;
}

export const smoView = () =>
  answered(walk.value, (data, body) => {
    const step = data.steps[position.value - 1];
    return html`${transport(data.steps.length)}
      <div>
        <div class="smo-charts">${step ? box(step, body) : html`<p class="note">${t("Each step changes two multipliers, and keeps Σαy = 0.")}</p>`}${objectives(data, position.value)}</div>
        ${key([
          [`${t("Primal")} ${num(step?.primal ?? Infinity, 4)}`, "stroke-ink"],
          [`${t("Dual")} ${num(step?.dual ?? 0, 4)}`, "stroke-accent thick"],
          [`${t("Optimum")} ${num(data.optimum, 4)}`, "stroke-muted dashed"],
        ])}
      </div>
      ${step ? html`<div id="smo-explanation">${explanation(step, body)}</div>` : nothing}
      ${ending(data)}`;
  });
