// The panel in which the student writes a message, and sees its label and each word's pull on it.

import { html, live, nothing } from "../../../vendor/lit-html.js";
import { isOverdue, refusal } from "../../core/fit.js";
import { fixed } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { classNames, shownNames } from "../../core/names.js";
import { flushPaint } from "../../core/paint.js";
import { remoteStatus } from "../../core/remote.js";
import { kind } from "../../core/state.js";
import { lookOf } from "../../plot/looks.js";
import { classLabel } from "../../ui/class-label.js";
import { enlargeable } from "../../ui/enlargeable.js";
import { inputOf } from "../../ui/widgets.js";
import { LONGEST_MESSAGE, messageSlot } from "./message.js";
import { message, reading, reply, unknownWords } from "./reading.js";
import { pullsOf, tinted } from "./sentence.js";
import { barsEachWay, towards } from "./word-bars.js";

/** @import { Reading } from "./reading.js" */

const MOST_UNKNOWN = 12;

/** @param {number | null} index Null is the rest. */
const nameOf = (index) => (index === null ? t("the rest") : classNames.value[index]);

/** @param {Reading} own */
function sum({ decision, b }) {
  const f = `f(x) ≈ ${fixed(decision, 2)}`;
  if (b === null) return f;
  return t("{f}: the words give {words}, and b is {b}", { f, words: fixed(decision - b, 2), b: fixed(b, 2) });
}

/** @param {Reading} own */
function remarks({ sides, b, pulls }) {
  const unknown = unknownWords.value;
  const words = unknown.slice(0, MOST_UNKNOWN).join(", ") + (unknown.length > MOST_UNKNOWN ? ", …" : "");
  const contest = { first: nameOf(sides.positive), second: nameOf(sides.negative) };
  return [
    pulls.length === 0 && t("No training row has any of these words, so none of them pulls."),
    pulls.length > 0 && words && t("In no training row, so no pull: {words}", { words }),
    b === null &&
      t("With a kernel, a word's pull is how much f changes without it. Pulls need not add up to f."),
    kind.value === "multiclass" &&
      t("The pulls are of its closest contest: {first} against {second}.", contest),
  ].map((text) => (text ? html`<p class="note">${text}</p>` : nothing));
}

/** @param {Reading} own */
function verdict(own) {
  const { label, sides, pulls } = own;
  const bars = pulls.map(({ word, count, pull }) => ({
    word: count > 1 ? `${word} × ${count}` : word,
    pull,
  }));
  const each = pullsOf(new Map(pulls.map(({ word, count, pull }) => [word, pull / count])));
  /** @param {number | null} index */
  const colorOf = (index) => `var(--${index === null ? "grey" : lookOf(index).color})`;
  const colors =
    kind.value === "multiclass"
      ? `--positive: ${colorOf(sides.positive)}; --negative: ${colorOf(sides.negative)}`
      : "";
  const titles = towards(nameOf(sides.negative), nameOf(sides.positive));
  return html`<div class="stack" .style=${colors}>
    <p class="message-verdict" role="status">
      <strong id="message-label">${label === null ? shownNames.value.negative : classLabel(label)}</strong>
      <span class="note num" id="message-sum">${sum(own)}</span>
    </p>
    <p class="message-echo" aria-hidden="true">${tinted(message.value, each, { marksUnknown: true })}</p>
    ${remarks(own)}
    ${pulls.length ? barsEachWay("message-pulls", bars, titles, Infinity) : nothing}
  </div>`;
}

function view() {
  const isStale = isOverdue.value || (reply.value.overdue && reply.value.status === "busy");
  const invitation = t("Type a message of your own");
  const hint = html`<p class="note">${t("The SVM sees only which words it has, and how often. Can you fool it?")}</p>`;
  return html`<div class="stack writing">
    <textarea id="message" rows="2" maxlength=${LONGEST_MESSAGE} aria-label=${invitation} placeholder=${invitation}
      .value=${live(message.value)} @input=${(/** @type {Event} */ event) => messageSlot.set({ text: inputOf(event).value })}></textarea>
    <div class=${isStale ? "stale" : ""}>${reading.value ? verdict(reading.value) : hint}</div>
  </div>`;
}

export function focusMessage() {
  flushPaint();
  document.getElementById("message")?.focus();
}

/** @param {string} title */
export function writePanel(title) {
  const status = refusal.value || reply.value.status === "idle" ? nothing : remoteStatus(reply.value);
  return html`<div>${enlargeable({ id: "write", title, render: view })}${status}</div>`;
}
