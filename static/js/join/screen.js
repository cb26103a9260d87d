// The projector screen without a room: the class's address in large type and as a QR code.

import { html, render } from "../../vendor/lit-html.js";
import { effect } from "../../vendor/signals.js";
import { t } from "../core/i18n.js";
import { classAddress } from "./class-address.js";
import { addressChoices, addressQuestion, qrCode, shownAddress, withoutScheme } from "./invitation.js";

const code = qrCode(() => classAddress.value?.href);

/** @param {URL} shown */
function invitation(shown) {
  const text = withoutScheme(shown);
  return html`<div class="invitation">
      <div>
        <h1>${t("Join the class")}</h1>
        <p class="how">${t("Scan the code, or type this into a browser:")}</p>
      </div>
      ${code()}
      <p id="address" .style=${`--letters: ${text.length + 3}`}><small>${shown.protocol}//</small>${text}</p>
    </div>
    ${addressChoices(shown)}`;
}

effect(() => {
  const screen = shownAddress.value ? invitation(shownAddress.value) : addressQuestion();
  render(screen, /** @type {HTMLElement} */ (document.getElementById("join")));
});
