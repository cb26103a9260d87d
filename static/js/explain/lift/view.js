// The lift's panel: the choice of a third axis, the picture, and what its plane does.

import { html, nothing } from "../../../vendor/lit-html.js";
import { problem } from "../../core/fit.js";
import { equation, num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { shownNames } from "../../core/scene.js";
import { isPlanar } from "../../core/state.js";
import { segmented } from "../../ui/widgets.js";
import { answered } from "../asking.js";
import { lifted, liftSlot } from "./lifted.js";
import { spaceView } from "./space-view.js";

/** @import { Lift, LiftRequest } from "./lifted.js" */

const HEIGHTS = /** @type {const} */ ([
  { value: "decision", label: t("This fit's f(x)") },
  { value: "radius", label: t("Radius²") },
  { value: "product", label: t("Product") },
]);

const CASES = {
  radius: [
    t("A model of its own."),
    t("The squared radius is a third feature z, and a linear SVM is fitted to all three."),
  ],
  product: [
    t("A model of its own."),
    t("The coordinates' product is a third feature z, and a linear SVM is fitted to all three."),
  ],
  decision: [
    t("The current fit."),
    t(
      "The height is its decision value, and the boundary is where that is 0. Radius² and Product lift the points first, and fit a plane to them.",
    ),
  ],
};

/**
 * @param {Lift} data
 * @param {LiftRequest} body
 */
function verdict({ plane, mistakes, fit }, { C, feature }) {
  if (!plane) return t("Here w = 0, so there is no plane.");
  const { x, y } = shownNames.value;
  const name = feature === "decision" ? "f(x) = 0" : equation(plane.w, plane.b, [x, y, "z"]);
  const used = fit.params.C ?? C;
  return html`${
    mistakes
      ? t("The plane {name} leaves {n} on the wrong side.", { name, n: mistakes })
      : t("The plane {name} separates the classes.", { name })
  }
    ${t("Its cut falls back on the boundary in the plot.")}
    ${used === undefined || C === undefined || used === C ? nothing : t("The chosen C has no answer here, so this uses C = {C}.", { C: num(used) })}`;
}

function liftedPoints() {
  if (problem.value && !isPlanar.value) {
    return html`<p class="callout">${t("The lift starts from two features. Choose two, or look at the Gram matrix.")}</p>`;
  }
  return answered(lifted.value, (data, body) => {
    const [title, text] = CASES[body.feature];
    return html`<p id="lift-case"><b>${title}</b> ${text}</p>
      ${spaceView()}
      <p id="lift-verdict">${verdict(data, body)}</p>`;
  });
}

export function liftView() {
  const value = liftSlot.value.view;
  return html`${segmented({ label: t("The third axis"), options: HEIGHTS, value, onChange: (view) => liftSlot.set({ view }) })}
    ${liftedPoints()}`;
}
