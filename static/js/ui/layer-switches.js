// The side bar's last part: which layers are drawn.

import { html, live, nothing } from "../../vendor/lit-html.js";
import { t } from "../core/i18n.js";
import { layers } from "../core/registry.js";
import { scene } from "../core/scene.js";
import { adjust, state } from "../core/state.js";
import { steady } from "../core/steady.js";
import { onlyVisible } from "../core/visible.js";
import { isSwitchedOn } from "../plot/figure.js";
import { inputOf } from "./widgets.js";

/** So few switches are not worth folding away. */
const MOST_UNFOLDED = 5;

/** The extras come first: they are what people open the list for. */
const switches = steady(() =>
  onlyVisible("layers", layers.value)
    .filter((layer) => layer.title && (layer.applies?.(scene.value) ?? true))
    .toSorted((a, b) => Number(a.on ?? false) - Number(b.on ?? false))
    .map((layer) => ({ id: layer.id, title: layer.title, on: isSwitchedOn(layer, scene.value) })),
);

export function layerSwitches() {
  if (switches.value.length === 0) return nothing;
  const boxes = switches.value.map(({ id, title, on }) => {
    /** @param {Event} event */
    const change = (event) => adjust({ layers: { ...state.value.layers, [id]: inputOf(event).checked } });
    return html`<label class="toggle">
      <input type="checkbox" data-layer=${id} .checked=${live(on)} @change=${change} /><span>${title}</span>
    </label>`;
  });
  return html`<details class="section" id="layers" ?open=${boxes.length <= MOST_UNFOLDED}>
    <summary><h2>${t("Show")}</h2></summary>
    <div class="switches">${boxes}</div>
  </details>`;
}
