// One sentence on what is happening and what to try.

import { html, nothing } from "../../vendor/lit-html.js";
import { computed } from "../../vendor/signals.js";
import { refusal, request } from "../core/fit.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { hasFeatureSpace, hasNoBoundary } from "../core/model.js";
import { shownNames } from "../core/names.js";
import { sideOf } from "../core/predictions.js";
import { depiction } from "../core/registry.js";
import { panelModel, scene } from "../core/scene.js";
import { points, settings, traits } from "../core/state.js";
import { traitsOf } from "../core/tasks/index.js";
import { isVisible } from "../core/visible.js";
import { usableTool } from "../editing/gestures.js";
import { byTouch } from "../ui/device.js";
import { focusPlot } from "../ui/plot-focus.js";
import { draft, slip } from "./model/formula-draft.js";
import { BALANCE, offerFor, showEigenvalues, TRY_A_CURVE } from "./offers.js";
import { shownAnswer, summary } from "./summary/shown.js";

/** @import { AnyFit, Fit } from "../core/types.js" */
/** @import { Offer } from "./offers.js" */
/** @typedef {{text: string, tone: "hint" | "info" | "warn", offer?: Offer}} Status */

function missingPoints() {
  if (points.value.length === 0) {
    return traits.value.hasClasses
      ? t("No points yet. Add some of each class on the plot, or pick a data set.")
      : t("No points yet. Add some on the plot, or pick a data set.");
  }
  if (!traits.value.hasClasses)
    return t("No point counts in the fit. Give one a weight above 0, or add one.");
  const hasPositive = points.value.some(({ label, weight }) => label > 0 && weight > 0);
  const name = shownNames.value[hasPositive ? "negative" : "positive"];
  return points.value.some(({ label }) => label === (hasPositive ? -1 : 1))
    ? t("No point of “{name}” counts in the fit. Give one a weight above 0, or add one.", { name })
    : t("A boundary needs both classes. Choose “{name}” and add a point.", { name });
}

/** @param {AnyFit} lowered */
function whyLowered({ fallback, C, state, kind }) {
  const values = { C: num(C), asked: num(state.settings.C) };
  if (fallback?.type === "other_machine") {
    return t("Another machine has no answer at C = {asked}, so all of them vote with C = {C}.", values);
  }
  if (fallback?.type === "ill_conditioned") {
    return t(
      "At C = {asked} rounding errors are too large to prove an answer, so this is the fit with C = {C}.",
      values,
    );
  }
  if (fallback?.ctx.fault === "indefinite") {
    return t(
      "These points refute the kernel, so it has no hard margin. This is the fit with C = {C}.",
      values,
    );
  }
  if (state.settings.kernel === "features") {
    return t("These features do not separate the classes, so this is the soft margin with C = {C}.", values);
  }
  if (state.settings.kernel !== "linear") {
    return t("This kernel cannot separate the classes, so this is the soft margin with C = {C}.", values);
  }
  return kind === "multiclass"
    ? t("Some classes overlap, so each machine has the soft margin with C = {C}.", values)
    : t("The classes overlap, so no line separates them. This is the soft margin with C = {C}.", values);
}

/**
 * A fit that gives every training point the same class.
 * @param {Fit} answer
 * @returns {Omit<Status, "tone"> | null}
 */
function oneSided({ points: own, result, C }) {
  const sides = new Set(result.decision.filter((_, i) => own[i].weight > 0).map(sideOf));
  if (sides.size > 1) return null;
  const side = sides.has(1) ? 1 : -1;
  const values = { name: shownNames.value[side > 0 ? "positive" : "negative"], C: num(C) };
  const lead = own.reduce((sum, { label, weight }) => sum + side * label * weight, 0);
  const text = t(
    "With C = {C} it is cheapest to call every point “{name}”. A larger C makes errors cost more.",
    values,
  );
  return { text, offer: lead > 1e-6 && !own.some(({ aside }) => aside) ? BALANCE : undefined };
}

/** @param {AnyFit} flat */
function whyFlat({ kind, C, fallback, sent }) {
  const text = traitsOf(kind).words.flat({ C: num(C) });
  return fallback?.type === "not_separable"
    ? `${sent.feature_map ? t("No flat boundary fits these features.") : t("The classes overlap.")} ${text}`
    : text;
}

/** @returns {Omit<Status, "tone"> | null} */
function aboutAnswer() {
  const answer = shownAnswer.value;
  if (!answer) return null;
  if (panelModel.value) {
    const isLowered = answer.C !== settings.value.C && settings.value.nu === null;
    const values = { asked: num(settings.value.C), C: num(answer.C) };
    return isLowered
      ? { text: t("C = {asked} has no answer in this view, so it uses C = {C}.", values) }
      : null;
  }
  const offer = settings.value.kernel === "linear" ? TRY_A_CURVE : undefined;
  if (answer.kind !== "multiclass" && hasNoBoundary(answer.result) && hasFeatureSpace(answer.result)) {
    return { text: whyFlat(answer), offer: traitsOf(answer.kind).hasTarget ? undefined : offer };
  }
  if (answer.fallback) {
    return { text: whyLowered(answer), offer: answer.fallback.ctx.fault ? showEigenvalues() : offer };
  }
  // A lesson can hide the remarks below, so that the student discovers these things.
  if (!isVisible("controls", "remarks")) return null;
  const isRefuted = summary.value?.verdict === "local" && settings.value.kernel === "formula";
  const useless = answer.kind === "binary" && !isRefuted ? oneSided(answer) : null;
  if (useless || summary.value?.verdict !== "local") return useless;
  return {
    text: t("This kernel is not positive definite, so a better answer may exist. Its Gram matrix shows why."),
    offer: showEigenvalues(),
  };
}

/** Choosing an offer reads all the data, so it is done once for each refusal. */
const wayOut = computed(() => (refusal.value ? offerFor(refusal.value) : undefined));

export const status = computed(
  /** @returns {Status} */ () => {
    if (draft.value !== null && slip.value) {
      return { tone: "info", text: t("Until this can be read, the page keeps the formula before it.") };
    }
    if (refusal.value) return { tone: "warn", text: refusal.value.message, offer: wayOut.value };
    if (!request.value) return { tone: "info", text: missingPoints() };
    const tool = usableTool.value;
    const obstacle = tool?.obstacle?.();
    if (obstacle) return { tone: "info", text: obstacle };
    const about = aboutAnswer();
    if (about) return { tone: "info", ...about };
    if (depiction.value) {
      const pointing = byTouch.value ? t("Tap to see a row.") : t("Hover to see a row.");
      // The way to unlock the points is of no use for pictures, and a lesson may not offer it.
      return {
        tone: "hint",
        text:
          isVisible("controls", "features") && !depiction.value.isTile
            ? `${pointing} ${scene.value.locked}`
            : pointing,
      };
    }
    const hint = tool && !tool.editsPoints ? tool.hint : (scene.value.locked ?? tool?.hint);
    return { tone: "hint", text: hint ?? t("Drag a point to move it.") };
  },
);

/** @param {Offer} offer */
function offerButton({ label, run, control }) {
  if (control && !isVisible("controls", control)) return nothing;
  /** Taking the offer removes its button, so move the focus to the plot first. */
  function take() {
    focusPlot();
    run();
  }
  return html`<button type="button" class="button small" id="status-offer" @click=${take}>${label}</button>`;
}

/** @param {string} text No line breaks inside a "C = 10". */
const withWholeEquations = (text) =>
  text
    .split(/(\S = [^\s，。]+)/)
    .map((part, k) => (k % 2 ? html`<span class="unbroken">${part}</span>` : part));

export function statusLine() {
  const { text, tone, offer } = status.value;
  return html`<div class="status ${tone}"><p id="status">${withWholeEquations(text)}</p>${offer ? offerButton(offer) : nothing}</div>`;
}
