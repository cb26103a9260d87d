// The side bar's first part: presets, edits of the whole data set, and earlier work.

import { html, nothing } from "../../vendor/lit-html.js";
import { computed, signal } from "../../vendor/signals.js";
import { percent } from "../core/format.js";
import { t } from "../core/i18n.js";
import { derive } from "../core/points.js";
import { presets } from "../core/registry.js";
import { rowAt } from "../core/rows.js";
import { points, rows } from "../core/state.js";
import { isVisible, onlyVisible } from "../core/visible.js";
import {
  balanceClasses,
  clearPoints,
  dataFields,
  loadData,
  resetWeights,
  restoreWork,
  swapClasses,
} from "../editing/data.js";
import { discardWork, keepWork, shelf, stateOfWork } from "../storage/shelf.js";
import { ICONS } from "./icons.js";
import { notify } from "./notices.js";
import { extraControls, section } from "./section.js";
import { thumbnail } from "./sketch.js";
import { iconButton, slider } from "./widgets.js";

/** @import { Preset, Recipe, Row } from "../core/types.js" */

const SIZES = [10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500, 1000, 2000, 5000];
const THUMBNAIL_RECIPE = { size: 70, noise: 0.15, seed: 1 };

const recipe = signal({ size: 60, noise: 0.3, seed: 1 });
const loaded = signal(/** @type {{preset: Preset, rows: Row[]} | null} */ (null));
/** Size and noise apply only while the points are still the preset's own, so they never wipe an edit. */
const untouched = computed(() => (loaded.value?.rows === rows.value ? loaded.value.preset : null));

let latestChoice = 0;

/**
 * @param {Preset} preset
 * @param {string} [merge]
 */
async function choose(preset, merge) {
  const choice = ++latestChoice;
  try {
    const data = await preset.make(recipe.value);
    if (choice !== latestChoice) return;
    loadData(data, { merge });
    loaded.value = { preset, rows: data.rows };
  } catch (error) {
    const cause = error instanceof Error ? error.message : "";
    notify(t("{name} could not be loaded: {cause}", { name: preset.title, cause }));
  }
}

/** @param {Preset} preset */
function presetButton(preset) {
  const makePoints = () => {
    const data = preset.thumbnail ?? preset.make(THUMBNAIL_RECIPE);
    return "rows" in data ? derive(dataFields(data)).points : [];
  };
  return html`<button type="button" class="thumbnail" data-preset=${preset.id}
    aria-pressed=${untouched.value === preset} @click=${() => choose(preset)}>
    ${thumbnail(preset, makePoints, !preset.thumbnail)}<span>${preset.title}</span>
  </button>`;
}

/** @param {Preset} preset */
function recipeControls(preset) {
  const { size, noise, seed } = recipe.value;
  /** @type {(changes: Partial<Recipe>, merge?: string) => void} */
  const change = (changes, merge) => {
    recipe.value = { ...recipe.value, ...changes };
    choose(preset, merge);
  };
  return html`<div class="recipe">
    ${slider({
      id: "preset-size",
      label: t("Size"),
      min: 0,
      max: SIZES.length - 1,
      step: 1,
      value: SIZES.indexOf(size),
      text: String(size),
      onInput: (index) => change({ size: SIZES[index] }, "size"),
    })}
    ${slider({
      id: "preset-noise",
      label: t("Noise"),
      min: 0,
      max: 1,
      step: 0.05,
      value: noise,
      text: percent(noise),
      onInput: (value) => change({ noise: value }, "noise"),
    })}
    ${iconButton({ id: "preset-seed", label: t("Another sample"), path: ICONS.shuffle, run: () => change({ seed: seed + 1 }) })}
  </div>`;
}

function presetPicker() {
  const offered = onlyVisible("presets", presets.value);
  if (offered.length === 0) return nothing;
  const preset = untouched.value;
  return html`<div class="thumbnails">${offered.map(presetButton)}</div>
    ${preset?.adjustable ? recipeControls(preset) : nothing}
    ${preset?.credit ? html`<p class="note">${preset.credit}</p>` : nothing}`;
}

const isEmpty = computed(() => rows.value.length === 0);
const isWeighted = computed(() => rows.value.some(({ weight }) => weight !== 1));

function editButtons() {
  /** @type {(id: string, label: string, hint: string, run: () => void) => unknown} */
  const button = (id, label, hint, run) =>
    html`<button type="button" class="button small" id=${id} title=${hint} ?disabled=${isEmpty.value}
      @click=${run}>${label}</button>`;
  return html`<div class="edit-buttons">
    ${button("swap", t("Swap"), t("Swap the two classes"), swapClasses)}
    ${
      isWeighted.value
        ? button("balance", t("Unweight"), t("Set every weight to 1"), resetWeights)
        : button("balance", t("Balance"), t("Give both classes the same total weight"), balanceClasses)
    }
    ${button("clear", t("Clear"), t("Delete all points"), clearPoints)}
  </div>`;
}

/** @param {import("../storage/shelf.js").Work} work */
function earlierButton(work) {
  const sample = () =>
    derive(dataFields({ rows: work.sample.map(([x, y, index]) => rowAt(x, y, index)) })).points;
  const title = t("{n} points", { n: work.count });
  async function discard() {
    const earlier = await stateOfWork(work);
    discardWork(work);
    document.querySelector("#earlier-work")?.querySelector("summary")?.focus();
    if (earlier)
      notify(t("Deleted from earlier work."), { action: { label: t("Undo"), run: () => keepWork(earlier) } });
  }
  return html`<div class="earlier">
    <button type="button" class="thumbnail" @click=${() => restoreWork(work)}>
      ${thumbnail(work, sample, work.equal)}<span>${title}</span>
    </button>
    ${iconButton({ label: t("Delete: {title}", { title }), path: ICONS.close, run: discard })}
  </div>`;
}

function earlierWork() {
  if (shelf.value.length === 0) return nothing;
  return html`<details id="earlier-work">
    <summary>${t("Earlier work")}</summary>
    <div class="thumbnails">${shelf.value.map(earlierButton)}</div>
  </details>`;
}

const leftOutCount = computed(() => rows.value.length - points.value.length);

function leftOut() {
  if (leftOutCount.value === 0) return nothing;
  return html`<p class="note advice" id="left-out">
    ${t("Points that lack a value needed here: {n}. They are kept, but not fitted or drawn.", { n: leftOutCount.value })}
  </p>`;
}

export function dataSection() {
  return section(t("Data"), [
    isVisible("controls", "presets") ? presetPicker() : nothing,
    isVisible("controls", "edit") ? editButtons() : nothing,
    ...extraControls("data"),
    leftOut(),
    earlierWork(),
  ]);
}
