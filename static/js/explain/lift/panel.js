// The lift and the Gram matrix: two ways to see a feature space.

import { html, nothing } from "../../../vendor/lit-html.js";
import { problem } from "../../core/fit.js";
import { equation, num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { EVERY_KIND } from "../../core/kinds.js";
import { shownNames } from "../../core/scene.js";
import { isPlanar } from "../../core/state.js";
import { segmented } from "../../ui/widgets.js";
import { answered } from "../asking.js";
import { gramView } from "./gram-view.js";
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

function liftView() {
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

/** @type {import("../../core/types.js").Panel} */
export const liftPanel = {
  id: "lift",
  title: t("3-D lift"),
  group: "kernel",
  kinds: EVERY_KIND,
  tabs: [
    {
      id: "lift",
      kinds: ["binary"],
      title: t("3-D lift"),
      isChosen: () => liftSlot.value.view !== "gram",
      patch: () => liftSlot.patch({ view: "decision" }),
    },
    {
      id: "gram",
      kinds: EVERY_KIND,
      title: t("Gram matrix"),
      isChosen: () => liftSlot.value.view === "gram",
      patch: () => liftSlot.patch({ view: "gram" }),
    },
  ],
  render() {
    const { view } = liftSlot.value;
    if (view === "gram") return gramView();
    return html`
      ${segmented({ label: t("The third axis"), options: HEIGHTS, value: view, onChange: (view) => liftSlot.set({ view }) })}
      ${liftView()}`;
  },
};
