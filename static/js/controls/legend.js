import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../core/i18n.js";
import { scene } from "../core/scene.js";
import { isVisible } from "../core/visible.js";
import { legendOf } from "../plot/figure.js";
import { sketch } from "../ui/sketch.js";

export const SWATCH = { width: 28, height: 18 };
/** A longer legend scrolls, which the keyboard must be able to do. */
const MOST_UNSCROLLED = 5;
const MOST_AT_FULL_SIZE = 7;

export function legend() {
  if (!isVisible("controls", "legend")) return nothing;
  // A swatch may depend on the kind of model as well as on its label.
  const kind = `${scene.value.kind} ${Boolean(scene.value.model?.w)}`;
  const items = legendOf(scene.value).map(({ label, key, swatch, isNarrow, action }) => {
    const words =
      action && isVisible("controls", "view")
        ? html`<button type="button" title=${action.title} @click=${action.run}>${label}</button>`
        : label;
    return html`<li class=${isNarrow ? "narrow" : nothing}>${sketch(`${kind} ${key} ${label}`, SWATCH, swatch)}${words}</li>`;
  });
  return html`<ul class="legend ${items.length > MOST_AT_FULL_SIZE ? "long" : ""}" id="legend" aria-label=${t("Legend")}
    tabindex=${items.length > MOST_UNSCROLLED ? 0 : nothing}>${items}</ul>`;
}
