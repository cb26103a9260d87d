// Cross-validated accuracy over C and γ. A click on a cell picks its setting.

import { guard, html, nothing } from "../../../vendor/lit-html.js";
import { computed, signal } from "../../../vendor/signals.js";
import { clamp } from "../../core/clamp.js";
import { problem } from "../../core/fit.js";
import { num, percent } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { KERNELS } from "../../core/kernels.js";
import { remote } from "../../core/remote.js";
import { setSettings, settings } from "../../core/state.js";
import { isVisible } from "../../core/visible.js";
import { holdoutSlot } from "../../lab/split.js";
import { answered, current } from "../asking.js";
import { ARROW_KEYS } from "../marks.js";
import { isOpen } from "./holdout.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { Kernel, Pair } from "../../core/types.js" */
/** @typedef {(number | null)[][]} Accuracies */
/** @typedef {{C: number[], gamma: number[] | null, validation: Accuracies, training: Accuracies, folds: number[]}} Grid */
/** @typedef {{kernel: Kernel, C: number, gamma?: number}} Setting */
/** @typedef {{setting: Setting, validation: number | null, training: number | null}} Cell */

const GAMMAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100];
const LEAST_DOUBT = 0.03;

const isOffered = () => isVisible("controls", "validation-map");

/**
 * @param {boolean} curved The map has rows for a kernel with γ, and below them one for the linear kernel.
 * @returns {{value: Remote<Grid, {kernel: Kernel}>}}
 */
const askFor = (curved) =>
  remote(
    () => {
      if (!isOpen.value || !isOffered() || !problem.value) return null;
      const { X, y, sample_weight, kernel, degree, coef0 } = problem.value;
      /** @type {{kernel: Kernel}} */
      const own = curved ? { kernel: kernel === "linear" ? "rbf" : kernel } : { kernel: "linear" };
      const shape = curved && { degree, coef0, gamma_values: GAMMAS };
      return {
        path: "cross-validation",
        body: { X, y, sample_weight, ...own, ...shape, seed: holdoutSlot.value.seed },
      };
    },
    { delay: 200 },
  );
const [curvedGrid, linearGrid] = [askFor(true), askFor(false)];

/** @type {(outcome: Remote<Grid, {kernel: Kernel}>) => Cell[][]} */
function cellsOf({ data, body }) {
  if (!data || !body) return [];
  return data.validation.map((row, r) =>
    row.map((validation, c) => ({
      setting: { kernel: body.kernel, C: data.C[c], ...(data.gamma && { gamma: data.gamma[r] }) },
      validation,
      training: data.training[r][c],
    })),
  );
}

/** From the most flexible kernel down to the straight line. */
const rows = computed(() => [...cellsOf(linearGrid.value), ...cellsOf(curvedGrid.value)].reverse());
/** Of equals, the simplest model. */
const best = computed(() =>
  rows.value
    .toReversed()
    .flat()
    .reduce((most, cell) => ((cell.validation ?? 0) > (most.validation ?? 0) + 1e-9 ? cell : most)),
);
/** A cell within two standard errors of the best accuracy is as good as the folds can tell. */
const doubt = computed(() => {
  const count = curvedGrid.value.data?.folds.filter((fold) => fold >= 0).length ?? 1;
  // Two more right and two more wrong (Agresti and Coull) keep some doubt at 100%.
  const accuracy = ((best.value.validation ?? 0) * count + 2) / (count + 4);
  return Math.max(LEAST_DOUBT, 2 * Math.sqrt((accuracy * (1 - accuracy)) / (count + 4)));
});
const pointedAt = signal(/** @type {Pair | null} */ (null));

/** @param {Cell} cell */
const isChosen = ({ setting }) =>
  Object.entries(setting).every(([name, value]) => Reflect.get(settings.value, name) === value);

/** The cross-validated accuracy of the present settings, if they are a cell of the map. */
export const chosenValidation = computed(() =>
  current(curvedGrid.value) && current(linearGrid.value)
    ? (rows.value.flat().find(isChosen)?.validation ?? null)
    : null,
);

/**
 * A poor cell loses accuracy on its own points, and again on unseen ones. The larger loss names it.
 * @param {Cell} cell
 */
function diagnosis({ validation, training }) {
  if (validation === null || training === null) return "unknown";
  const target = best.value.validation ?? 0;
  if (target - validation <= doubt.value) return "good";
  return training - validation > target - training ? "over" : "under";
}

const KINDS = {
  under: [t("Underfits"), t("It underfits: it is too stiff even for the points that it has seen.")],
  good: [t("Near the best"), t("On this many points, no setting here is clearly better.")],
  over: [t("Overfits"), t("It overfits: it learns its own points, and does worse on unseen ones.")],
};

/** @param {Cell} cell */
function describe(cell) {
  const { setting, training, validation } = cell;
  const kind = diagnosis(cell);
  const name = `C = ${num(setting.C)}, ${setting.gamma ? `γ = ${num(setting.gamma)}` : KERNELS.linear.title}`;
  if (kind === "unknown") return t("{name}: double precision cannot certify this fit.", { name });
  const scores = { name, training: percent(training ?? 0), validation: percent(validation ?? 0) };
  return `${t("{name}: training {training}, validation {validation}.", scores)} ${KINDS[kind][1]}`;
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const [step, from] = [ARROW_KEYS[event.key], pointedAt.value];
  if (!step || !from) return;
  event.preventDefault();
  const row = /** @type {HTMLTableSectionElement} */ (event.currentTarget).rows[
    clamp(from[1] + step[1], 0, rows.value.length - 1)
  ];
  row.querySelectorAll("button")[from[0] + step[0]]?.focus();
}

/** @type {(cell: Cell, place: Pair, isEntry: boolean) => unknown} */
function cellButton(cell, place, isEntry) {
  const { setting, validation } = cell;
  const kind = diagnosis(cell);
  const shortfall = (best.value.validation ?? 0) - (validation ?? 0);
  const depth = kind === "good" ? 1 - (0.7 * shortfall) / doubt.value : Math.min(1, 0.2 + 2.5 * shortfall);
  const point = () => (pointedAt.value = place);
  return html`<td><button type="button" class="${kind} ${cell === best.value ? "best" : ""}" .style=${`--depth: ${depth}`}
    data-c=${setting.C} data-gamma=${setting.gamma ?? "none"} tabindex=${isEntry ? 0 : -1}
    aria-label=${describe(cell)} aria-pressed=${isChosen(cell)} @focus=${point} @pointerenter=${point}
    @click=${() => setSettings(setting)}>${validation === null ? "–" : Math.round(100 * validation)}</button></td>`;
}

/** @param {Cell} entry The one cell that the Tab key stops at. */
const table = (entry) =>
  html`<table class="validation-map num" id="validation-map">
    <tbody @keydown=${moveFocus} @pointerleave=${() => (pointedAt.value = null)} @focusout=${() => (pointedAt.value = null)}>
      ${rows.value.map((row, r) => {
        const { gamma } = row[0].setting;
        return html`<tr class=${gamma ? "" : "linear"}>
          <th scope="row">${gamma ? `${r ? "" : "γ "}${num(gamma)}` : KERNELS.linear.title}</th>
          ${row.map((cell, c) => cellButton(cell, [c, r], cell === entry))}
        </tr>`;
      })}
    </tbody>
    <tfoot><tr><th scope="row">C</th>${rows.value[0].map(({ setting }) => html`<th scope="col">${num(setting.C)}</th>`)}</tr></tfoot>
  </table>`;

export function mapView() {
  if (!isOffered()) return nothing;
  const outcome = curvedGrid.value;
  const status = outcome.status === "done" && linearGrid.value.status === "busy" ? "busy" : outcome.status;
  return answered({ ...outcome, status }, (_, { kernel }) => {
    const entry = rows.value.flat().find(isChosen) ?? best.value;
    const told = (pointedAt.value && rows.value[pointedAt.value[1]]?.[pointedAt.value[0]]) ?? entry;
    return html`<div>
        <p class="note">${t("5-fold accuracy (%), {kernel} kernel. Click a cell to use it.", { kernel: KERNELS[kernel].title })}</p>
        ${guard([rows.value, settings.value], () => table(entry))}
        <p class="note working-key validation-key">
          ${Object.entries(KINDS).map(([kind, [name]]) => html`<span><i class=${kind}></i>${name}</span>`)}
        </p>
      </div>
      <p id="validation-reading">${told === best.value ? html`<b>${t("Best.")}</b>` : nothing} ${describe(told)}</p>`;
  });
}
