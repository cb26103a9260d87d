// Words with a bar each, in a column for each side.

import { html, nothing } from "../../../vendor/lit-html.js";
import { signal } from "../../../vendor/signals.js";
import { fixed } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { shownNames } from "../../core/names.js";
import { traits } from "../../core/state.js";
import { enlargeable } from "../../ui/enlargeable.js";
import { smallButton } from "../../ui/widgets.js";
import { vocabulary } from "./sentence.js";

/** @import { Markup } from "../../core/types.js" */
/** @typedef {{word: string, pull: number}} Bar */

const PAGE = 12;
/** A weight below this share of the largest is 0 but for rounding. */
const NOISE = 1e-9;

const shownCount = signal(PAGE);

/**
 * @param {string} id
 * @param {Bar[]} bars
 * @param {[string, string]} titles Of the negative side, which is on the left as in the plot, and the positive.
 * @param {number} most How many to show on each side.
 * @returns {Markup}
 */
export function barsEachWay(id, bars, titles, most) {
  const largest = bars.reduce((top, { pull }) => Math.max(top, Math.abs(pull)), 0);
  const decimals = Math.min(8, Math.max(2, 1 - Math.floor(Math.log10(largest || 1))));
  /** @param {Bar} bar */
  const item = ({ word, pull }) =>
    html`<li .style=${`--strength: ${Math.abs(pull) / largest}`}>
      <span title=${word}>${word}</span><span class="num">${pull > 0 ? "+" : ""}${fixed(pull, decimals)}</span>
    </li>`;
  return html`<div class="word-bars" id=${id}>${[-1, 1].map((sign, side) => {
    const own = bars
      .filter(({ pull }) => sign * pull > NOISE * largest)
      .sort((a, b) => sign * (b.pull - a.pull));
    return html`<div class=${side ? "positive" : "negative"}>
      <p title=${titles[side]}>${titles[side]}</p><ol aria-label=${titles[side]}>${own.slice(0, most).map(item)}</ol>
    </div>`;
  })}</div>`;
}

/** @type {(negative: string, positive: string) => [string, string]} */
export const towards = (negative, positive) => [
  t("Towards {name}", { name: negative }),
  t("Towards {name}", { name: positive }),
];

/** @param {number[]} w */
export function wordsEachWay(w) {
  const bars = w.map((pull, j) => ({ word: vocabulary.value[j], pull }));
  const { negative, positive } = shownNames.value;
  /** @type {[string, string]} */
  const titles = traits.value.hasClasses ? towards(negative, positive) : [t("Lowers f"), t("Raises f")];
  const more = smallButton(t("Show more of the {n}", { n: w.length }), () => (shownCount.value += 4 * PAGE));
  const render = () => barsEachWay("word-weights", bars, titles, shownCount.value);
  return html`<p class="note">${t("w has a weight for each word. Each use of the word adds it to f.")}</p>
    ${enlargeable({ id: "weights", title: t("Weights"), render })}
    ${w.length > 2 * shownCount.value ? html`<div class="row">${more}</div>` : nothing}`;
}
