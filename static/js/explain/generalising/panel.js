// How well the model does on points that it has not seen.

import { html, nothing } from "../../../vendor/lit-html.js";
import { problem } from "../../core/fit.js";
import { percent } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { points } from "../../core/state.js";
import { heldShare, holdoutSlot, MOST_HELD_OUT } from "../../lab/split.js";
import { ICONS } from "../../ui/icons.js";
import { iconButton, slider } from "../../ui/widgets.js";
import { holdOut } from "./holdout.js";
import { mapView } from "./map.js";
import { scoresView } from "./scores.js";

const FEW_POINTS = 30;

function split() {
  const [share, { seed }] = [heldShare.value, holdoutSlot.value];
  return html`<div class="holdout-split">
    ${slider({
      id: "holdout-share",
      label: t("Held out for testing (hollow)"),
      min: 0,
      max: MOST_HELD_OUT,
      step: 0.05,
      value: share,
      text: percent(share),
      onInput: (share) => holdOut({ share }),
    })}
    ${iconButton({
      id: "holdout-shuffle",
      label: t("Hold out other points"),
      path: ICONS.shuffle,
      run: () => holdOut({ seed: seed + 1 }),
    })}
  </div>`;
}

const fewPoints = () =>
  html`<p class="note">${t("So few points say little. Try Moons with plenty of points and noise.")}</p>`;

/** @type {import("../../core/types.js").Panel} */
export const generalisingPanel = {
  id: "generalising",
  title: t("Cross-validation"),
  group: "test",
  render: () =>
    problem.value
      ? html`${split()}${scoresView()}${points.value.length < FEW_POINTS ? fewPoints() : nothing}${mapView()}`
      : scoresView(),
};
