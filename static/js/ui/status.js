// One sentence on what is happening and what to try.

import { html, nothing } from "../../vendor/lit-html.js";
import { fit, refusal, request } from "../core/fit.js";
import { concealed } from "../core/focus.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { scene, shownNames } from "../core/scene.js";
import { points, settings } from "../core/state.js";
import { steady } from "../core/steady.js";
import { isVisible } from "../core/visible.js";
import { usableTool } from "../editing/gestures.js";
import { chooseKernel } from "../editing/machine.js";

/** @import { Fit } from "../core/types.js" */
/** @typedef {{text: string, tone: "hint" | "info" | "warn", offersKernel?: boolean}} Status */

/** @returns {Status} */
function missingPoints() {
  if (points.value.length === 0) {
    return {
      tone: "info",
      text: t("No points yet. Click the plot to add some of each class, or pick a data set."),
    };
  }
  const { hollow } = scene.value;
  const hasPositive = points.value.some(({ label }, i) => label > 0 && !hollow.has(i));
  const name = shownNames.value[hasPositive ? "negative" : "positive"];
  const text = points.value.some(({ label }) => label === (hasPositive ? -1 : 1))
    ? t("No point of “{name}” has a say in the fit. Give one a weight above 0, or add one.", { name })
    : t("A boundary needs both classes. Choose “{name}” and add a point.", { name });
  return { tone: "info", text };
}

/** @param {Fit} lowered */
function whyLowered({ fallback, C, state }) {
  const values = { C: num(C), asked: num(state.settings.C) };
  if (fallback?.type === "ill_conditioned") {
    return t(
      "At C = {asked} rounding errors are too large to prove an answer, so this is the fit with C = {C}.",
      values,
    );
  }
  return state.settings.kernel === "linear"
    ? t("The classes overlap, so no line separates them. This is the soft margin with C = {C}.", values)
    : t("This kernel cannot separate the classes, so this is the soft margin with C = {C}.", values);
}

/** @returns {Status | null} */
function aboutAnswer() {
  if (!fit.value || concealed.value) return null;
  const { result, fallback, C } = fit.value;
  const offersKernel = settings.value.kernel === "linear";
  if (result.margin.width === null) {
    const text = t("With C = {C} the best w is 0: no boundary beats giving every place the same answer.", {
      C: num(C),
    });
    return { tone: "info", text: fallback ? `${t("The classes overlap.")} ${text}` : text, offersKernel };
  }
  return fallback && { tone: "info", text: whyLowered(fit.value), offersKernel };
}

export const status = steady(
  /** @returns {Status} */ () => {
    if (refusal.value) return { tone: "warn", text: refusal.value.message };
    if (!request.value) return missingPoints();
    const tool = usableTool.value;
    const obstacle = tool?.obstacle?.();
    if (obstacle) return { tone: "info", text: obstacle };
    const hint = tool && !tool.editsPoints ? tool.hint : (scene.value.locked ?? tool?.hint);
    return aboutAnswer() ?? { tone: "hint", text: hint ?? t("Drag a point to move it.") };
  },
);

export function statusLine() {
  const { text, tone, offersKernel } = status.value;
  const offer = html`<button type="button" class="button small" @click=${() => chooseKernel("rbf")}>
    ${t("Try a curve")}
  </button>`;
  return html`<div class="status ${tone}">
    <p id="status">${text}</p>
    ${offersKernel && isVisible("controls", "kernel") ? offer : nothing}
  </div>`;
}
