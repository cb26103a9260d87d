import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../core/i18n.js";
import { scene } from "../core/scene.js";
import { isVisible } from "../core/visible.js";
import { legendOf } from "../plot/figure.js";
import { sketch } from "./sketch.js";

export const SWATCH = { width: 28, height: 18 };

export function legend() {
  if (!isVisible("controls", "legend")) return nothing;
  // A swatch may depend on the kind of model as well as on its label.
  const kind = scene.value.model?.w ? "straight" : "curved";
  return html`<ul class="legend" id="legend" aria-label=${t("Legend")}>
    ${legendOf(scene.value).map(
      ({ label, swatch }) => html`<li>${sketch(`${kind} ${label}`, SWATCH, swatch)}${label}</li>`,
    )}
  </ul>`;
}
