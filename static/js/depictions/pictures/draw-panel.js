// The panel in which the student draws, and sees the label, the votes and the support vectors that pull most.

import { html, nothing } from "../../../vendor/lit-html.js";
import { hasManyClasses, machineName } from "../../controls/machine-picker.js";
import { refusal } from "../../core/fit.js";
import { fixed, num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { classNames, shownNames } from "../../core/names.js";
import { remoteStatus } from "../../core/remote.js";
import { lookOf } from "../../plot/looks.js";
import { classLabel } from "../../ui/class-label.js";
import { byTouch } from "../../ui/device.js";
import { enlargeable } from "../../ui/enlargeable.js";
import { gallery } from "../../ui/gallery.js";
import { smallButton } from "../../ui/widgets.js";
import { clearPad, pad, strokes } from "./pad.js";
import { inkPicture } from "./picture.js";
import { preparedInk, reading, reply } from "./reading.js";

/** @import { Reading } from "./reading.js" */

const MOST_BARS = 10;
const PULLS_A_SIDE = 4;

/** @param {number | null} index Null is the rest. */
const nameOf = (index) => (index === null ? t("the rest") : classNames.value[index]);

/** @param {Reading} own */
function votes({ label, tally, machine }) {
  if (tally.length === 0) {
    const alone = html`<p class="note">${t("Only the machine “{name}” is asked.", { name: machineName(machine) })}</p>`;
    return html`<div><p class="num">f(x) = ${num(machine.decision)}</p>${hasManyClasses() ? alone : nothing}</div>`;
  }
  const best = tally.toSorted((a, b) => b.score - a.score).slice(0, MOST_BARS);
  const isVote = machine.negative !== null;
  const [low, high] = [isVote ? 0 : best[best.length - 1].score, best[0].score];
  const title = isVote ? t("Votes") : t("f against the rest");
  return html`<div><p class="note">${title}</p>
    <ul class="votes num" id="draw-votes" aria-label=${title}>${tally
      .filter((entry) => best.includes(entry))
      .map(({ class: index, score }) => {
        const bar = `--share: ${(score - low) / (high - low) || 0}; --class: var(--${lookOf(index).color})`;
        const text = isVote ? score : fixed(score, 1);
        return html`<li class=${index === label ? "won" : ""} title="${nameOf(index)}: ${text}">
          <b>${nameOf(index)}</b><i .style=${bar}></i><span class=${isVote || index === label ? "" : "sr-only"}>${text}</span>
        </li>`;
      })}</ul>
  </div>`;
}

function verdict() {
  const [ink, own] = [preparedInk.value, reading.value];
  if (!ink) return html`<p class="note">${t("The SVM has never seen your handwriting. Can it read it?")}</p>`;
  const label = own && (own.label === null ? shownNames.value.negative : classLabel(own.label));
  const isLong = own && nameOf(own.label).length > 2;
  return html`<div class="seen">
      <div><p class="note">${t("It sees")}</p>${inkPicture(ink, () => ink)}</div>
      <div role="status"><p class="note">${t("It reads")}</p><strong id="draw-label" class=${isLong ? "long" : ""}>${label ?? "…"}</strong></div>
    </div>
    ${own ? votes(own) : nothing}`;
}

/** @param {Reading} own */
function pulls({ label, tally, machine, pulls: terms }) {
  const sides = [
    { sign: 1, index: machine.positive },
    { sign: -1, index: machine.negative },
  ];
  const [first, second] = label === machine.negative ? sides.toReversed() : sides;
  const contest =
    tally.length && machine.negative !== null ? t("Runner-up: {name}.", { name: nameOf(second.index) }) : "";
  return html`<p class="note">${contest} ${t("These support vectors pull most:")}</p>
    <div class="pulls">${[first, second].map(({ sign, index }, k) => {
      const strongest = terms.filter(({ pull }) => sign * pull > 0).slice(0, PULLS_A_SIDE);
      return html`<div><p>${t("Towards {name}", { name: nameOf(index) })}</p>
        ${gallery(k ? "pulls-against" : "pulls-for", strongest, (term) => ({ index: term.index, caption: num(Math.abs(term.pull), 2) }))}
      </div>`;
    })}</div>`;
}

function view() {
  const invitation = byTouch.value ? t("Draw here with a finger") : t("Draw here");
  const isStale = reply.value.overdue && reply.value.status === "busy";
  return html`<div class="drawing ${isStale ? "stale" : ""}">
    <div class="drawing-pad">${pad(invitation)}
      ${smallButton(t("Wipe"), clearPad, { id: "wipe-pad", disabled: strokes.value.length === 0 })}
    </div>
    <div class="drawing-verdict">${verdict()}</div>
    <div class="drawing-pulls">${reading.value ? pulls(reading.value) : nothing}</div>
  </div>`;
}

/** @param {string} title */
export const drawPanel = (title) =>
  html`<div>${enlargeable({ id: "draw", title, render: view })}${refusal.value ? nothing : remoteStatus(reply.value)}</div>`;
