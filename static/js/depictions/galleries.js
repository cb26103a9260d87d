// The galleries of the Rows tabs: a class's rows, the support vectors and the mistakes.

import { html, nothing } from "../../vendor/lit-html.js";
import { pickedClass } from "../core/attention.js";
import { anyFit } from "../core/fit.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { isRegression } from "../core/model.js";
import { classNames } from "../core/names.js";
import { isMissed } from "../core/predictions.js";
import { points, traits } from "../core/state.js";
import { judged } from "../lab/scores.js";
import { noFitYet, testCover } from "../lab/test-panel.js";
import { classLabel, sideLabel, truthLabel } from "../ui/class-label.js";
import { enlargeable } from "../ui/enlargeable.js";
import { gallery } from "../ui/gallery.js";

/** @import { AnyFit, Markup } from "../core/types.js" */
/** @import { Part } from "../lab/scores.js" */
/** @import { Outcome } from "../lab/scoring.js" */

/** An answer's indices mean nothing among other points. */
const presentAnswer = () => (anyFit.value?.points === points.value ? anyFit.value : null);

/** @type {(id: string, title: string, note: string, render: () => Markup) => Markup} */
const framed = (id, title, note, render) =>
  html`<div class="stack lab">
    <p class="note" id="${id}-caption">${note}</p>
    ${enlargeable({ id, title, render: () => html`<div class="stack gallery-box">${render()}</div>` })}
  </div>`;

/**
 * A gallery of these points, or of those among them that have the picked class.
 * @type {(id: string, indices: number[], captionOf?: (index: number) => Markup) => Markup}
 */
function pickedGallery(id, indices, captionOf = truthLabel) {
  const picked = pickedClass.value;
  const shown = indices.filter((index) => picked === null || points.value[index].class === picked);
  const counts = { name: classNames.value[picked ?? 0], n: shown.length };
  return html`${picked === null ? nothing : html`<p>${t("Only “{name}”: {n}", counts)}</p>`}
    ${gallery(id, shown, (index) => ({ index, caption: captionOf(index) }))}`;
}

export function rowsPanel() {
  const note = t("Each of these {n} rows is one point on the plot.", { n: points.value.length });
  return framed("row-gallery", t("Rows"), note, () => pickedGallery("row-gallery", [...points.value.keys()]));
}

/**
 * Each point's α. Among many classes it is the sum over the machines.
 * @param {AnyFit} answer
 */
function multipliers(answer) {
  if (isRegression(answer)) return answer.result.dual_coef.map(Math.abs);
  if (answer.kind !== "multiclass") return answer.result.alpha;
  const sums = answer.points.map(() => 0);
  for (const { rows, fit } of answer.result.machines)
    for (const place of fit.support_vectors) sums[rows[place]] += fit.alpha[place];
  return sums;
}

export function supportPanel() {
  const answer = presentAnswer();
  if (!answer) return noFitYet();
  const alpha = multipliers(answer);
  const ranked = answer.result.support_vectors.toSorted((a, b) => alpha[b] - alpha[a]);
  const counts = { n: ranked.length, total: answer.points.filter(({ weight }) => weight > 0).length };
  const note = t(
    "The model rests on these {n} of the {total} training rows. The largest α comes first.",
    counts,
  );
  return framed("support-gallery", t("Support vectors"), note, () =>
    pickedGallery("support-gallery", ranked),
  );
}

/** @type {(answer: AnyFit, outcome: Outcome) => Markup} What a row truly is, and what the model made of it. */
function mistakeCaption({ kind }, { index, truth, predicted, f }) {
  if (traits.value.hasTarget) return `${num(truth)} → ${num(predicted)}`;
  if (!traits.value.hasClasses) return `f = ${num(f)}`;
  const called = kind === "multiclass" ? classLabel(predicted) : sideLabel(predicted ? -1 : 1);
  return html`${truthLabel(index)}→${called}`;
}

/** @type {(n: number, part: Part) => string} */
function mistakesNote(n, part) {
  const rows = { train: t("Training rows"), validation: t("Validation rows"), test: t("Test rows") }[part];
  const { hasTarget, hasClasses } = traits.value;
  if (!hasTarget && !hasClasses) return t("{rows} called outliers: {n}.", { rows, n });
  const count = hasTarget
    ? t("{rows} outside the tube: {n}.", { rows, n })
    : t("{rows} called wrongly: {n}.", { rows, n });
  return n ? `${count} ${t("Each shows truth → prediction.")}` : count;
}

export function mistakesPanel() {
  if (!judged.value || !presentAnswer()) return noFitYet();
  const { answer, part, outcomes } = judged.value;
  const { hasTarget } = traits.value;
  /** @param {Outcome} outcome */
  const isWrong = ({ index, truth, predicted }) =>
    hasTarget ? isMissed(answer, index) : truth !== predicted;
  /** @param {Outcome} outcome */
  const badness = ({ truth, f }) => Math.abs(hasTarget ? truth - f : f);
  const wrong = outcomes.filter(isWrong).sort((a, b) => badness(b) - badness(a));
  const captions = new Map(wrong.map((own) => [own.index, () => mistakeCaption(answer, own)]));
  const render = () =>
    pickedGallery("mistake-gallery", [...captions.keys()], (index) => captions.get(index)?.());
  return html`<div class="stack lab">
    ${testCover()}${framed("mistake-gallery", t("Mistakes"), mistakesNote(wrong.length, part), render)}
  </div>`;
}
