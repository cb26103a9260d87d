// Ways out, for a view that the chosen machine has no answer to.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../core/i18n.js";
import { setSettings } from "../core/state.js";
import { isVisible } from "../core/visible.js";
import { chooseKernel } from "../editing/machine.js";

/** @import { Refusal } from "../core/server.js" */

/** @type {(id: string, label: string, run: () => void, disabled?: boolean) => unknown} */
export const smallButton = (id, label, run, disabled = false) =>
  html`<button type="button" class="button small" id=${id} ?disabled=${disabled} @click=${run}>${label}</button>`;

/** By the field that was refused, which is also the id of its control. */
const OFFERS = {
  kernel: { label: t("Use the linear kernel"), run: () => chooseKernel("linear") },
  loss: { label: t("Use plain slack"), run: () => setSettings({ loss: "hinge" }) },
};

/** @param {Refusal | null} refusal */
export function wayOut(refusal) {
  const [field, offer] = Object.entries(OFFERS).find(([name]) => refusal?.loc?.at(-1) === name) ?? [];
  if (!field || !offer || !isVisible("controls", field)) return nothing;
  return html`<div class="row">${smallButton("way-out", offer.label, offer.run)}</div>`;
}
