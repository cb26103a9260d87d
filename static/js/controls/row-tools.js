// The toolbar of real data, whose points cannot be edited: it picks out a class, and offers the depiction's trial.

import { html, live, nothing } from "../../vendor/lit-html.js";
import { pickedClass } from "../core/attention.js";
import { t } from "../core/i18n.js";
import { classNames } from "../core/names.js";
import { depiction, panels } from "../core/registry.js";
import { traits } from "../core/state.js";
import { visible } from "../core/visible.js";
import { MOST_ADDED_CLASSES } from "../editing/classes.js";
import { lookOf } from "../plot/looks.js";
import { markOfClass } from "../ui/class-mark.js";
import { button, inputOf } from "../ui/widgets.js";
import { showPanel } from "./panels.js";

/** @type {(name: string, index: number) => unknown} */
const classButton = (name, index) =>
  html`<button type="button" class="button class-button compact" .style=${`--class: var(--${lookOf(index).color})`}
    data-class=${index} title=${t("Pick out “{name}”", { name })} aria-pressed=${pickedClass.value === index}
    @click=${() => (pickedClass.value = pickedClass.peek() === index ? null : index)}>
    ${markOfClass(index)}<span>${name}</span>
  </button>`;

function classMenu() {
  /** @param {Event} event */
  function pick(event) {
    const index = Number(inputOf(event).value);
    pickedClass.value = index < 0 ? null : index;
  }
  return html`<select id="picked-class" class="class-menu" aria-label=${t("Class to pick out")} @change=${pick}>
    ${[t("All classes"), ...classNames.value].map(
      (name, k) =>
        html`<option value=${k - 1} .selected=${live(k - 1 === (pickedClass.value ?? -1))}>${name}</option>`,
    )}
  </select>`;
}

export function classPicker() {
  if (!traits.value.hasClasses) return nothing;
  return classNames.value.length > MOST_ADDED_CLASSES ? classMenu() : classNames.value.map(classButton);
}

export function trialButton() {
  const panel = panels.value.find(({ id }) => id === depiction.value?.trial);
  // A lesson opens its panels itself.
  if (!panel || visible.value.panels || panel.applies?.() === false) return nothing;
  const begin = () => {
    showPanel(panel.id);
    depiction.peek()?.beginTrial?.();
  };
  return button(panel.title, begin, { id: "try-a-row", look: "primary" });
}
