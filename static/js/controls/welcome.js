// Where no panel is open: what the machine is for, the way to the course, and things to try.

import { html, nothing } from "../../vendor/lit-html.js";
import { computed } from "../../vendor/signals.js";
import { concealed } from "../core/focus.js";
import { t } from "../core/i18n.js";
import { scene } from "../core/scene.js";
import { url } from "../core/server.js";
import { kind } from "../core/state.js";

const PURPOSES = {
  binary: t(
    "An SVM learns from examples to tell two kinds apart, such as spam and mail. Of all the lines between them it takes the one with the widest gap.",
  ),
  multiclass: t("An SVM parts only two classes, so here several share the work and decide together."),
  regress: t(
    "To predict a number, an SVM lays the flattest tube that it can over the points. Only those on or outside it count.",
  ),
  novelty: t(
    "Given only normal examples, an SVM draws a boundary round them. What falls outside is new, or faulty.",
  ),
};

const TIPS = {
  binary: [
    t("Drag a ringed point, and then one without a ring. Only the support vectors hold the line."),
    t("Pick Rings, and find a kernel that separates them."),
  ],
  multiclass: [
    t("Choose one machine above, to see its band and its support vectors."),
    t("Switch to one against the rest, and find the places that no machine claims."),
  ],
  regress: [
    t("Drag the tube's edge. A taller tube needs fewer support vectors."),
    t("Pick Outliers, and drag a far point further. The line does not follow it."),
  ],
  novelty: [
    t("Slide ν, and count the points that are left outside."),
    t("Pick Two clouds, and raise γ until the boundary splits."),
  ],
};

const isLocked = computed(() => scene.value.locked !== null);

export function welcome() {
  // The tips ask for points to be dragged, and for the answer to be watched.
  if (isLocked.value || concealed.value) return nothing;
  return html`<div class="suggestions">
    <p id="purpose">${PURPOSES[kind.value]}
      <a id="first-lesson" href=${url("lessons/line")}>${t("Start with lesson 1")}</a>
    </p>
    <h2>${t("Try this")}</h2>
    <ol>${TIPS[kind.value].map((tip) => html`<li>${tip}</li>`)}</ol>
  </div>`;
}
