// The confusion matrix, with each class's recall at the end of its row and its precision under its column.

import { html, nothing } from "../../vendor/lit-html.js";
import { signal } from "../../vendor/signals.js";
import { t } from "../core/i18n.js";
import { classNames, shownNames } from "../core/names.js";
import { flushPaint } from "../core/paint.js";
import { depiction } from "../core/registry.js";
import { points } from "../core/state.js";
import { marking } from "../explain/pointed-at.js";
import { markOfClass } from "../ui/class-mark.js";
import { enlargeable } from "../ui/enlargeable.js";
import { gallery } from "../ui/gallery.js";
import { classMark } from "../ui/widgets.js";
import { classTally, judged, percentOrBlank } from "./scores.js";

/** Up to this many classes, the Tab key stops at every cell. */
const MOST_TO_TAB_THROUGH = 4;
/** A class's name heads its column only up to this length. Longer ones show just the class's marker. */
const LONGEST_HEAD = 2;
const MOST_AT_FULL_SIZE = 4;

/** The cell whose rows are shown, and the points that it counted then. */
const opened = signal(/** @type {{actual: number, called: number, of: unknown} | null} */ (null));

const openCell = () => (depiction.value && opened.value?.of === points.value ? opened.value : null);

/** @type {(actual: number, called: number) => number[]} */
const pointsIn = (actual, called) =>
  (judged.value?.outcomes ?? [])
    .filter(({ truth, predicted }) => truth === actual && predicted === called)
    .map(({ index }) => index);

/** @type {(actual: number, called: number, n: number) => unknown} */
function cellButton(actual, called, n) {
  const isOpen = openCell()?.actual === actual && openCell()?.called === called;
  function toggle() {
    opened.value = isOpen ? null : { actual, called, of: points.peek() };
    flushPaint();
    document.getElementById("cell-rows")?.scrollIntoView({ block: "nearest" });
  }
  return html`<button type="button" data-cell="${actual}-${called}" aria-expanded=${isOpen} @click=${toggle}>${n}</button>`;
}

function cellRows() {
  const [cell, answer] = [openCell(), judged.value?.answer];
  if (!depiction.value || !answer) return nothing;
  if (!cell || answer.points !== cell.of)
    return html`<p class="note">${t("Press a count to see its rows.")}</p>`;
  const [heads, indices] = [classHeads(answer.kind === "binary"), pointsIn(cell.actual, cell.called)];
  const words = { actual: heads[cell.actual].name, called: heads[cell.called].name, n: indices.length };
  return html`<div class="stack" id="cell-rows">
    <p>${t("Truly “{actual}”, called “{called}”: {n}", words)}</p>
    ${gallery("cell-gallery", indices, (index) => ({ index, caption: nothing }))}
  </div>`;
}

/** @param {boolean} isPair */
function classHeads(isPair) {
  const { positive, negative } = shownNames.value;
  if (isPair) return [positive, negative].map((name, k) => ({ name, mark: classMark(k ? -1 : 1) }));
  return classNames.value.map((name, k) => ({ name, mark: markOfClass(k) }));
}

function matrix() {
  const [tally, shown] = [classTally.value, judged.value];
  if (!tally || !shown) return nothing;
  const { confusion, precision, recall } = tally;
  // A class may have been added since the answer that is scored.
  const heads = classHeads(shown.answer.kind === "binary").slice(0, confusion.length);
  const present = [...heads.keys()].filter(
    (k) => heads.length === 2 || precision[k] !== null || recall[k] !== null,
  );
  /** @type {(actual: number, called: number) => unknown} */
  function cell(actual, called) {
    const n = confusion[actual][called];
    const { on, off } = marking(() => pointsIn(actual, called));
    const opens = n > 0 && depiction.value !== null;
    return html`<td class="count ${actual === called ? "right" : n ? "wrong" : "none"} ${n > 99 ? "long" : ""}"
      tabindex=${present.length <= MOST_TO_TAB_THROUGH && !opens ? 0 : nothing}
      @pointerenter=${on} @focusin=${on} @pointerleave=${off} @focusout=${off}>${opens ? cellButton(actual, called, n) : n}</td>`;
  }
  return html`<div class="scroll-x confusion-box" tabindex=${present.length > MOST_TO_TAB_THROUGH ? 0 : nothing}>
    <table class="confusion num ${present.length > MOST_AT_FULL_SIZE ? "compact" : ""}" id="confusion"
      aria-label=${t("Confusion matrix")}>
      <tr>
        <th scope="col" class="corner">${t("truly ↓ called →")}</th>
        ${present.map((k) => html`<th scope="col" title=${heads[k].name}>${heads[k].mark}<span class=${heads[k].name.length > LONGEST_HEAD ? "sr-only" : ""}>${heads[k].name}</span></th>`)}
        <th scope="col" title=${t("Of the points that truly have the class, the share that is called so.")}>${t("Recall")}</th>
      </tr>
      ${present.map(
        (k) => html`<tr>
          <th scope="row" title=${heads[k].name}>${heads[k].mark} ${heads[k].name}</th>
          ${present.map((called) => cell(k, called))}
          <td class="recall">${percentOrBlank(recall[k])}</td>
        </tr>`,
      )}
      <tr>
        <th scope="row" title=${t("Of the points that are called a class, the share that truly has it.")}>${t("Precision")}</th>
        ${present.map((k) => html`<td class="precision"><span>${percentOrBlank(precision[k])}</span></td>`)}
        <td></td>
      </tr>
    </table>
  </div>`;
}

export const confusionView = () =>
  html`${enlargeable({ id: "confusion", title: t("Confusion matrix"), render: matrix })}${cellRows()}`;
