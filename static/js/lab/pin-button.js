import { html } from "../../vendor/lit-html.js";
import { anyFit } from "../core/fit.js";
import { t } from "../core/i18n.js";
import { isPinned, MOST_PINS, pinPresent, pins } from "./rivals.js";

export function pinButton() {
  const isFull = pins.value.length >= MOST_PINS;
  const label = isPinned.value
    ? t("Pinned")
    : isFull
      ? t("At most {n} pins", { n: MOST_PINS })
      : t("Pin this fit");
  return html`<button type="button" class="button small" id="pin-fit" title=${t("Keep it, to compare it with others.")}
    ?disabled=${isPinned.value || isFull || !anyFit.value} @click=${pinPresent}>${label}</button>`;
}
