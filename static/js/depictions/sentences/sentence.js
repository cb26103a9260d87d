// A sentence, with each word tinted by the side that it pulls to.

import { html } from "../../../vendor/lit-html.js";
import { computed } from "../../../vendor/signals.js";
import { columns, derived } from "../../core/state.js";
import { linearWeights } from "../../core/weights.js";
import { CHINESE, wordsOf } from "../../core/words.js";

/** @import { Markup, Row } from "../../core/types.js" */
/** @typedef {{of: Map<string, number>, largest: number}} Pulls Each word's pull, and the one that is tinted most. */

const LONGEST_SHOWN = 400;
/** Each Chinese character, and each other word. */
const PIECE = new RegExp(`([${CHINESE}]|(?:(?![${CHINESE}])[\\p{L}\\p{M}\\p{N}'’])+)`, "u");
const PAIR = new RegExp(`^[${CHINESE}]{2}$`);

/** The fitted words, in the order of X's columns. */
export const vocabulary = computed(() => derived.value.features.map((k) => columns.value.features[k]));

/** @type {(of: Map<string, number>) => Pulls} */
export const pullsOf = (of) => ({
  of,
  largest: [...of.values()].reduce((most, pull) => Math.max(most, Math.abs(pull)), 0),
});

/** With the linear kernel, a word's pull is its weight. */
export const wordWeights = computed(() =>
  pullsOf(new Map(linearWeights.value?.map((weight, j) => [vocabulary.value[j], weight]))),
);

/** @type {(text: string, pulls: Pulls, options?: {marksUnknown?: boolean}) => Markup} */
export function tinted(text, { of, largest }, { marksUnknown = false } = {}) {
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  // The pieces are at the odd places, with whatever parts them at the even ones.
  const parts = shown.split(PIECE);
  /** @param {number} place A Chinese character has half the pull of each pair that it is in. Null is unknown. */
  function pullAt(place) {
    const pairs = [place - 1, place + 1]
      .map((gap) => `${parts[gap - 1]}${parts[gap]}${parts[gap + 1]}`)
      .filter((pair) => PAIR.test(pair));
    const [words, share] = pairs.length ? [pairs, 0.5] : [wordsOf(parts[place]), 1];
    if (!words.some((word) => of.has(word))) return null;
    return words.reduce((sum, word) => sum + share * (of.get(word) ?? 0), 0);
  }
  return html`<span class="sentence">${parts.map((part, place) => {
    const pull = place % 2 ? pullAt(place) : 0;
    if (pull === null && marksUnknown) return html`<s>${part}</s>`;
    if (!pull) return part;
    const strength = Math.min(1, Math.abs(pull) / largest);
    return html`<span class=${pull > 0 ? "positive" : "negative"} .style=${`--strength: ${strength}`}>${part}</span>`;
  })}</span>`;
}

/** @param {Row} row */
export const rowSentence = ({ text = "" }) => tinted(text, wordWeights.value);
