import { html, nothing } from "../../vendor/lit-html.js";
import { controls } from "../core/registry.js";
import { isVisible, onlyVisible } from "../core/visible.js";

/** @import { Control, Markup } from "../core/types.js" */

/**
 * A titled part of a side bar, left out when it has nothing to show.
 * @param {string} title
 * @param {Markup[]} parts
 */
export function section(title, parts) {
  if (parts.every((part) => part === nothing || !part)) return nothing;
  return html`<section class="section"><h2>${title}</h2>${parts}</section>`;
}

/** @type {(control: string, render: () => Markup) => Markup} */
export const ifVisible = (control, render) => (isVisible("controls", control) ? render() : nothing);

/**
 * What the features add to a section.
 * @param {Control["section"]} name
 */
export function extraControls(name) {
  return onlyVisible("controls", controls.value)
    .filter((control) => control.section === name)
    .map((control) => control.render());
}
