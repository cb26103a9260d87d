// The Probe tool, and its readout under the plot.

import { html, nothing } from "../../../vendor/lit-html.js";
import { computed } from "../../../vendor/signals.js";
import { fit } from "../../core/fit.js";
import { BLANK, num, subscript } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { scene, shownNames } from "../../core/scene.js";
import { isPlanar, settings } from "../../core/state.js";
import { landing } from "../../editing/snap.js";
import { classMark } from "../../ui/widgets.js";
import { planarObstacle, shownFit, total } from "../answer.js";
import { figure } from "../figures.js";
import { placeOf } from "../vectors.js";
import { signed } from "./layer.js";
import { pin, probeReading, probeReply } from "./reading.js";

/** @import { Pointer, Tool } from "../../core/types.js" */
/** @import { Reading } from "./reading.js" */

const NAMED_PULLS = 3;

/** @param {Reading} reading */
const classOf = ({ label }) =>
  label ? shownNames.value[label > 0 ? "positive" : "negative"] : t("On the boundary");

/** @param {Reading} reading */
const distanceOf = ({ distance }) => (distance === null ? BLANK : num(distance));

export const probeSentence = computed(() => {
  const reading = probeReading.value;
  if (!reading) return null;
  const values = { f: num(reading.decision), name: classOf(reading), distance: distanceOf(reading) };
  return t("f(x) = {f}: {name}. Distance {distance}.", values);
});

/**
 * f(x) as the sum of its pulls and b.
 * @param {Reading} reading
 */
function sumOfPulls({ pulls, decision }) {
  const named = pulls
    .slice(0, NAMED_PULLS)
    .map(({ index, pull }) => [`x${subscript(index + 1)}`, signed(pull)]);
  const others = pulls.slice(NAMED_PULLS);
  if (others.length)
    named.push([t("{n} more", { n: others.length }), signed(total(others, ({ pull }) => pull))]);
  named.push(["b", signed(decision - total(pulls, ({ pull }) => pull))]);
  return named.map(([name, value]) => html`<span>${name} <b>${value}</b></span> `);
}

function readout() {
  if (!isPlanar.value) return nothing;
  const { error, status } = probeReply.value;
  const reading = fit.value && probeReading.value;
  const hasKernel = settings.value.kernel !== "linear";
  const predicted = reading && [reading.label ? classMark(reading.label) : nothing, " ", classOf(reading)];
  return html`<dl class="probe-readout ${status}">
      ${figure("probe-place", "x", reading ? `(${reading.at.map((part) => num(part, 4)).join(", ")})` : BLANK)}
      ${figure("probe-decision", "f(x)", reading ? num(reading.decision) : BLANK)}
      ${figure("probe-class", t("Predicted class"), predicted ?? BLANK)}
      ${figure("probe-distance", hasKernel ? t("Distance in feature space") : t("Distance |f|/‖w‖"), reading ? distanceOf(reading) : BLANK)}
    </dl>
    ${
      hasKernel
        ? html`<p id="probe-pulls" class="num">
            <span>${t("Pulls αᵢyᵢK(xᵢ, x)")}</span> ${error?.message ?? (reading ? sumOfPulls(reading) : nothing)}
          </p>`
        : nothing
    }`;
}

/** The server is asked about the fit alone, so a panel's own curve cannot be read. */
function panelObstacle() {
  const { model } = scene.value;
  return model && !model.w && !shownFit(scene.value)
    ? t("The plot shows this panel's own model. Close the panel to probe the SVM.")
    : null;
}

/** @param {Pointer} pointer */
const pinAt = ({ at }) => pin.set({ at: placeOf(landing(at)) });

/** @type {Tool} */
export const probe = {
  id: "probe",
  title: t("Probe"),
  icon: "M12 5a7 7 0 1 0 0 14a7 7 0 1 0 0-14M12 2v6M12 16v6M2 12h6M16 12h6",
  key: "r",
  hint: t("Point anywhere to see how a new point there would be classified. Click to pin the probe."),
  obstacle: () => planarObstacle() ?? panelObstacle(),
  press(start) {
    if (!isPlanar.value) return null;
    pinAt(start);
    return { move: pinAt };
  },
  render: readout,
};
