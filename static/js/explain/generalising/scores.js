// Training and test accuracy, and the confusion matrix.

import { html, nothing } from "../../../vendor/lit-html.js";
import { computed, signal } from "../../../vendor/signals.js";
import { percent } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { shownNames } from "../../core/scene.js";
import { isVisible } from "../../core/visible.js";
import { classMark } from "../../ui/widgets.js";
import { answered } from "../asking.js";
import { holdout, holdoutScores } from "./holdout.js";

/** @import { Scores } from "./holdout.js" */

const LABELS = [1, -1];

const cell = signal(/** @type {{actual: number, predicted: number} | null} */ (null));

/** The test points that the cell under the pointer counts. */
export const pointedAt = computed(() => {
  const [scores, { body }] = [holdoutScores.value, holdout.value];
  if (!cell.value || !scores || !body) return [];
  const { actual, predicted } = cell.value;
  const wrong = new Set(scores.test.wrong);
  return scores.held_out.filter((i) => body.y[i] === actual && wrong.has(i) === (actual !== predicted));
});

/** @type {(id: string, title: string, scores: Scores) => unknown} */
function accuracy(id, title, { accuracy, confusion }) {
  const right = confusion[0][0] + confusion[1][1];
  const all = right + confusion[0][1] + confusion[1][0];
  return html`<dt>${title}</dt>
    <dd class="num"><b id=${id}>${accuracy === null ? "–" : percent(accuracy)}</b> <span class="note">${right}/${all}</span></dd>`;
}

/** @param {Scores} test */
function confusionMatrix({ confusion }) {
  /** @param {number} label */
  const name = (label) =>
    html`${classMark(label)}<span class="sr-only">${shownNames.value[label > 0 ? "positive" : "negative"]}</span>`;
  /** @type {(actual: number, predicted: number) => unknown} */
  function count(actual, predicted) {
    const n = confusion[Number(actual > 0)][Number(predicted > 0)];
    const mark = () => (cell.value = { actual, predicted });
    const unmark = () => (cell.value = null);
    return html`<td class=${actual === predicted ? "right" : n ? "wrong" : ""} tabindex="0"
      @pointerenter=${mark} @focus=${mark} @pointerleave=${unmark} @blur=${unmark}>${n}</td>`;
  }
  return html`<table class="confusion num" id="confusion" aria-label=${t("Confusion matrix of the test points")}>
    <tr><td></td>${LABELS.map((label) => html`<th scope="col">${t("called")} ${name(label)}</th>`)}</tr>
    ${LABELS.map(
      (actual) => html`<tr>
        <th scope="row">${t("truly")} ${name(actual)}</th>${LABELS.map((predicted) => count(actual, predicted))}
      </tr>`,
    )}
  </table>`;
}

const showsTest = () => isVisible("controls", "test-score");

export const scoresView = () =>
  answered(
    holdout.value,
    ({ train, test }) => html`<div class="holdout-scores">
      <dl>
        ${accuracy("train-accuracy", t("Training accuracy"), train)}
        ${showsTest() ? accuracy("test-accuracy", t("Test accuracy"), test) : nothing}
      </dl>
      ${showsTest() ? confusionMatrix(test) : nothing}
    </div>`,
  );
