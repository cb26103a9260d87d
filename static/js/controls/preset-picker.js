// The task's ready-made data sets, with their size and noise.

import { html, nothing } from "../../vendor/lit-html.js";
import { computed, signal } from "../../vendor/signals.js";
import { dragging } from "../core/attention.js";
import { percent } from "../core/format.js";
import { t } from "../core/i18n.js";
import { flushPaint } from "../core/paint.js";
import { derive } from "../core/points.js";
import { presets } from "../core/registry.js";
import { classes, columns, rows, task } from "../core/state.js";
import { isVisible, onlyVisible, visible } from "../core/visible.js";
import { dataFields, loadData } from "../editing/data.js";
import { loaded, SIZES } from "../presets/loaded.js";
import { workId } from "../storage/fingerprint.js";
import { ICONS } from "../ui/icons.js";
import { notify } from "../ui/notices.js";
import { sketch, THUMBNAIL, thumbnail } from "../ui/sketch.js";
import { iconButton, slider } from "../ui/widgets.js";
import { showPanel } from "./panels.js";

/** @import { Preset, Recipe } from "../core/types.js" */

const THUMBNAIL_RECIPE = { size: 70, noise: 0.15, seed: 1 };

/**
 * The preset last loaded, while its rows are unedited. Only then are size and noise offered, so that they
 * never wipe out an edit.
 */
const untouched = computed(() => {
  const last = loaded.value;
  if (dragging.value !== null || rows.value.length !== last.count) return null;
  if (workId({ rows: rows.value }) !== last.rows) return null;
  return presets.value.find(({ id, task: own = "classify" }) => id === last.id && own === task.value) ?? null;
});

let latestChoice = 0;
const isUnfolded = signal(false);

/**
 * @param {Preset} preset
 * @param {Partial<Recipe>} [changes]
 * @param {string} [merge]
 */
async function loadPreset(preset, changes, merge) {
  const choice = ++latestChoice;
  const recipe = { ...loaded.value, ...changes };
  try {
    const data = await preset.make(recipe);
    if (choice !== latestChoice) return;
    const { slots } = loaded.patch({ ...recipe, id: preset.id, count: data.rows.length, rows: workId(data) });
    // Another size or noise keeps the settings that the user has tried since.
    const settings = changes ? {} : data.settings;
    loadData({ ...data, task: preset.task, settings, slots: { ...data.slots, ...slots } }, { merge });
    if (preset.panel && isVisible("panels", preset.panel)) showPanel(preset.panel);
  } catch (error) {
    const cause = error instanceof Error ? error.message : "";
    notify(t("{name} could not be loaded: {cause}", { name: preset.title, cause }));
  }
}

/** @param {Preset} preset */
function thumbnailOf(preset) {
  if (preset.drawThumbnail) return sketch(preset, THUMBNAIL, preset.drawThumbnail);
  const makePoints = () => {
    const data = preset.thumbnail ?? preset.make(THUMBNAIL_RECIPE);
    return "rows" in data ? derive(dataFields({ ...data, task: preset.task })).points : [];
  };
  return thumbnail(preset, makePoints, !preset.thumbnail);
}

/** @type {(preset: Preset, options?: FocusOptions) => void} */
function focusPreset({ id }, options) {
  flushPaint();
  /** @type {HTMLElement | null} */ (document.querySelector(`[data-preset="${id}"]`))?.focus(options);
}

/** @type {(preset: Preset, isTabStop: boolean) => unknown} */
function presetButton(preset, isTabStop) {
  /** Loading a preset can reorder the list, so the focus is then put back on its button. */
  async function pick() {
    await loadPreset(preset);
    if (document.activeElement?.matches("[data-preset]"))
      focusPreset(preset, { preventScroll: Boolean(preset.panel) });
  }
  return html`<button type="button" class="thumbnail" data-preset=${preset.id} tabindex=${isTabStop ? 0 : -1}
    aria-pressed=${untouched.value === preset} @click=${pick}>
    ${thumbnailOf(preset)}<span>${preset.title}</span>
  </button>`;
}

/** @param {Preset[]} folded */
function moreButton([first]) {
  if (!first) return nothing;
  function unfold() {
    isUnfolded.value = true;
    focusPreset(first);
  }
  return html`<button type="button" class="thumbnail" id="more-presets" tabindex="-1" @click=${unfold}>
    ${thumbnailOf(first)}<span>${t("More data…")}</span>
  </button>`;
}

/**
 * The presets are one stop for Tab, and the arrows move among them.
 * @param {KeyboardEvent} event
 */
function moveFocus(event) {
  const button = /** @type {HTMLElement} */ (event.target);
  const [before, after] = [button.previousElementSibling, button.nextElementSibling];
  const next = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

/** @param {Preset} preset */
function recipeControls(preset) {
  const { size, noise, seed } = loaded.value;
  return html`<div class="recipe">
    ${slider({
      id: "preset-size",
      label: t("Size"),
      min: 0,
      max: SIZES.length - 1,
      step: 1,
      value: SIZES.indexOf(size),
      text: String(size),
      onInput: (index) => loadPreset(preset, { size: SIZES[index] }, "size"),
    })}
    ${slider({
      id: "preset-noise",
      label: t("Noise"),
      min: 0,
      max: 1,
      step: 0.05,
      value: noise,
      text: percent(noise),
      onInput: (value) => loadPreset(preset, { noise: value }, "noise"),
    })}
    ${iconButton({ id: "preset-seed", label: t("Another sample"), path: ICONS.shuffle, run: () => loadPreset(preset, { seed: seed + 1 }) })}
  </div>`;
}

/**
 * The task's presets. To keep the first screen simple, generated sets of three or more classes are hidden
 * while there are two classes. With more, they come first.
 */
function offeredPresets() {
  const all = onlyVisible("presets", presets.value).filter(
    ({ task: own = "classify" }) => own === task.value,
  );
  if (visible.value.presets) return all;
  if (classes.value.length === 2)
    return all.filter(({ manyClasses, adjustable }) => !(manyClasses && adjustable));
  return [...all.filter(({ manyClasses }) => manyClasses), ...all.filter(({ manyClasses }) => !manyClasses)];
}

export function presetPicker() {
  const offered = offeredPresets();
  if (offered.length === 0) return nothing;
  const preset = untouched.value;
  const isPlain = !visible.value.presets && classes.value.length === 2 && columns.value.features.length === 0;
  const folded = isPlain && !isUnfolded.value ? offered.filter(({ isFolded }) => isFolded) : [];
  const shown = offered.filter((own) => !folded.includes(own));
  const stop = preset && shown.includes(preset) ? preset : shown[0];
  const look =
    columns.value.features.length > 0 ? "short scrolling" : classes.value.length > 2 ? "short" : "";
  return html`<div class="thumbnails ${look}" role="toolbar" aria-label=${t("Data sets")} @keydown=${moveFocus}>
      ${shown.map((own) => presetButton(own, own === stop))}${moreButton(folded)}
    </div>
    ${preset?.adjustable ? recipeControls(preset) : nothing}
    ${preset?.credit ? html`<p class="note credit">${preset.credit}</p>` : nothing}`;
}
