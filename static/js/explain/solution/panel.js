// The worked solution, and ways to turn the points on the plot into a tidy exercise.

import { html, nothing } from "../../../vendor/lit-html.js";
import { fit, isCurrent, problem } from "../../core/fit.js";
import { t } from "../../core/i18n.js";
import { remote } from "../../core/remote.js";
import { isPlanar, panelId, points } from "../../core/state.js";
import { removePoints, updatePoints } from "../../editing/points.js";
import { roundedPlaces } from "../../editing/rounding.js";
import { copyText } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import { download } from "../../ui/download.js";
import { answered, current, pointLimitOf } from "../asking.js";
import { smallButton } from "../offers.js";
import { summary, writeUp } from "./write-up.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { FitRequest, Hook, Panel } from "../../core/types.js" */
/** @import { Solution } from "./write-up.js" */

/** @type {{value: Remote<Solution, FitRequest>}} */
const solution = remote(() =>
  panelId.value === "solution" && problem.value ? { path: "solution", body: problem.value } : null,
);

/** @type {Hook} The write-up calls the points by their numbers. */
export const numbersHook = {
  id: "solution",
  scene: (scene) =>
    solution.value.data
      ? { ...scene, state: { ...scene.state, layers: { numbers: true, ...scene.state.layers } } }
      : scene,
};

/** @param {Solution} data */
function actions(data) {
  const outdated = !current(solution.value);
  const save = () => download("svm-solution.tex", new Blob([data.latex], { type: "application/x-tex" }));
  const enlarge = () =>
    openDialog({ title: t("Worked solution"), wide: true, render: () => writeUp(data, { whole: true }) });
  return html`<div class="row">
    ${smallButton("copy-latex", t("Copy LaTeX"), () => copyText(data.latex), outdated)}
    ${smallButton("save-latex", t("Save .tex"), save, outdated)}
    ${smallButton("enlarge-solution", t("Enlarge"), enlarge, outdated)}
  </div>`;
}

/** @param {Solution} data */
function offerToRound({ alpha }) {
  const rounded = isPlanar.value && /\d{4}/.test(alpha.join()) ? roundedPlaces(points.value) : null;
  if (!rounded) return nothing;
  const round = () => updatePoints((_, index) => rounded[index]);
  return html`<div class="row offer">
    <p class="note">${t("Round coordinates give shorter fractions.")}</p>
    ${smallButton("round-points", t("Round the points"), round)}
  </div>`;
}

/** @param {number} limit */
function offerToThin(limit) {
  const support = isCurrent.value && isPlanar.value ? fit.value?.result.support_vectors : undefined;
  if (!support || support.length > limit) return nothing;
  const thin = () => removePoints((index) => !support.includes(index));
  return html`<p class="note">${t("The support vectors alone give the same w.")}</p>
    <div class="row">${smallButton("keep-support", t("Keep only these {n} points", { n: support.length }), thin)}</div>`;
}

/** @type {Panel} */
export const solutionPanel = {
  id: "solution",
  title: t("Worked solution"),
  group: "theory",
  render() {
    const limit = pointLimitOf(solution.value);
    return html`<div class="stack">
      ${answered(solution.value, (data) => [summary(data), actions(data), offerToRound(data), writeUp(data)])}
      ${limit ? offerToThin(limit) : nothing}
    </div>`;
  },
};
