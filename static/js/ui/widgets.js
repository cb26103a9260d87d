// The controls that every part of the page shares.

import { html, live, nothing } from "../../vendor/lit-html.js";
import { endEdit } from "../core/state.js";
import { lookOfSide } from "../plot/looks.js";
import { lookMark } from "./class-mark.js";

/** @import { Markup } from "../core/types.js" */

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {string} pathData */
export const icon = (pathData) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${pathData} /></svg>`;

/**
 * The marker of one side of the two-class problem on show.
 * @param {number} label
 */
export const classMark = (label) => lookMark(lookOfSide(label > 0 ? 1 : -1));

/** @typedef {{id?: string, look?: string, disabled?: boolean, pressed?: boolean}} ButtonOptions `look` is classes. */

/** @type {(label: string, run: () => unknown, options?: ButtonOptions) => Markup} */
export const button = (label, run, { id, look = "", disabled = false, pressed } = {}) =>
  html`<button type="button" class="button ${look}" id=${id ?? nothing} aria-pressed=${pressed ?? nothing}
    ?disabled=${disabled} @click=${run}>${label}</button>`;

/** @type {typeof button} */
export const smallButton = (label, run, options = {}) =>
  button(label, run, { ...options, look: `small ${options.look ?? ""}` });

/** @param {{label: string, path: string, run: () => void, id?: string, disabled?: boolean, pressed?: boolean}} button */
export function iconButton({ label, path, run, id, disabled = false, pressed }) {
  return html`<button type="button" class="button quiet square" id=${id ?? nothing} title=${label}
    aria-label=${label} aria-pressed=${pressed ?? nothing} ?disabled=${disabled} @click=${run}>
    ${icon(path)}
  </button>`;
}

/**
 * @param {object} slider
 * @param {string} slider.id
 * @param {Markup} slider.label
 * @param {number} slider.min
 * @param {number} slider.max
 * @param {number} slider.step
 * @param {number} slider.value
 * @param {string} slider.text The value as it is read out.
 * @param {Markup} [slider.readout] Shown in place of the text.
 * @param {(value: number) => void} slider.onInput
 */
export function slider({ id, label, min, max, step, value, text, readout, onInput }) {
  return html`<div class="slider">
    <label for=${id}>${label}</label>
    ${readout ?? html`<span class="num readout" aria-hidden="true">${text}</span>`}
    <input id=${id} type="range" min=${min} max=${max} step=${step} .value=${live(String(value))}
      aria-valuetext=${text} @change=${endEdit}
      @input=${(/** @type {Event} */ event) => onInput(inputOf(event).valueAsNumber)} />
  </div>`;
}

/** @param {{id?: string, label: Markup, checked: boolean, onChange: (checked: boolean) => void}} toggle */
export function toggle({ id, label, checked, onChange }) {
  return html`<label class="toggle">
    <input type="checkbox" id=${id ?? nothing} .checked=${live(checked)}
      @change=${(/** @type {Event} */ event) => onChange(inputOf(event).checked)} />
    <span>${label}</span>
  </label>`;
}

/**
 * @template T
 * @param {{label: string, options: readonly {value: T, label: Markup}[], value: T, onChange: (value: T) => void}} choice
 */
export function segmented({ label, options, value, onChange }) {
  return html`<div class="segmented" role="group" aria-label=${label}>
    ${options.map(
      (option) => html`<button type="button" aria-pressed=${option.value === value} data-value=${option.value}
        @click=${() => option.value !== value && onChange(option.value)}>${option.label}</button>`,
    )}
  </div>`;
}
