// A linear model's w as its depiction shows it, for one machine or for each of many.

import { html, nothing } from "../../vendor/lit-html.js";
import { machineName } from "../controls/machine-picker.js";
import { t } from "../core/i18n.js";
import { edit, pair } from "../core/state.js";
import { isVisible } from "../core/visible.js";
import { classLabel } from "../ui/class-label.js";
import { enlargeable } from "../ui/enlargeable.js";
import { weightKey } from "../ui/weight-key.js";

/** @import { Depiction, Markup, MulticlassFit, MulticlassResult } from "../core/types.js" */
/** @typedef {NonNullable<Depiction["weights"]>} Show */

/** Of more classes, the pairs are too many to show at once. */
const MOST_CLASSES_IN_PAIRS = 10;

/** @type {(note: string, render: () => Markup) => Markup} */
const framed = (note, render) =>
  html`<p class="note">${note}</p>${enlargeable({ id: "weights", title: t("Weights"), render })}`;

/** @type {(w: number[], show: Show) => Markup} */
export const weightTile = (w, show) =>
  framed(
    t("w has a weight for each pixel. Its colour says what ink there counts for."),
    () => html`<div class="weight-tile" id="weight-tiles">${show(w, pair.value)}${weightKey()}</div>`,
  );

/** @type {(machine: MulticlassResult["machines"][0] | undefined, show: Show, caption?: Markup) => Markup} */
function machineTile(machine, show, caption = nothing) {
  const w = machine?.fit.hyperplane.w;
  if (!w) return nothing;
  const focus = { positive: machine.positive, negative: machine.negative };
  return html`<button type="button" class="exhibit" data-machine=${[focus.negative ?? [], focus.positive].flat().join("-")}
    title=${machineName(focus)} aria-label=${machineName(focus)} ?disabled=${!isVisible("controls", "machine")}
    @click=${() => edit({ focus })}>${show(w, focus)}${caption}</button>`;
}

/** @type {(result: MulticlassResult, show: Show) => Markup} */
function pairTable({ classes, machines }, show) {
  const heads = classes.slice(0, -1);
  /** @type {(row: number, column: number) => Markup} */
  const cell = (row, column) =>
    html`<td>${machineTile(
      machines.find(({ positive, negative }) => positive === row && negative === column),
      show,
    )}</td>`;
  return html`<table class="weight-pairs" id="weight-tiles" aria-label=${t("Weights")}>
    <tr><td></td>${heads.map((column) => html`<th scope="col">${classLabel(column)}</th>`)}</tr>
    ${classes.slice(1).map((row) => html`<tr><th scope="row">${classLabel(row)}</th>${heads.map((column) => cell(row, column))}</tr>`)}
  </table>`;
}

/**
 * Null if there are too many.
 * @type {(answer: MulticlassFit, show: Show) => Markup | null}
 */
export function weightTiles({ sent, result }, show) {
  if (sent.multiclass === "ovr") {
    return framed(
      t("Each class's w. Ink on its colour counts for the class, and ink on grey against it."),
      () =>
        html`<ul class="gallery tiles gallery-box" id="weight-tiles">${result.machines.map(
          (machine) => html`<li>${machineTile(machine, show, classLabel(machine.positive))}</li>`,
        )}</ul>`,
    );
  }
  if (result.classes.length > MOST_CLASSES_IN_PAIRS) return null;
  return framed(
    t("Each pair's w. Ink on colour counts for the row's class, and ink on grey for the column's."),
    () => pairTable(result, show),
  );
}
