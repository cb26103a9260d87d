// The worked solution: what it asks of the server, and of the plot.

import { t } from "../../core/i18n.js";
import { serves } from "../../core/kinds.js";
import { remote } from "../../core/remote.js";
import { kind, panelId } from "../../core/state.js";
import { views } from "../lazy-views.js";
import { members, ownProblem } from "../training.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { AnyRequest, Hook, Panel } from "../../core/types.js" */
/** @import { Solution } from "./write-up.js" */

/** @type {{value: Remote<Solution, AnyRequest>}} */
export const solution = remote(() => {
  if (panelId.value !== "solution" || !ownProblem.value || !serves(solutionPanel, kind.value)) return null;
  return { path: "solution", body: { ...ownProblem.value, numbers: members.value.map((i) => i + 1) } };
});

/** @type {Hook} The write-up calls the points by their numbers. */
export const numbersHook = {
  id: "solution",
  scene: (scene) =>
    solution.value.data
      ? { ...scene, state: { ...scene.state, layers: { numbers: true, ...scene.state.layers } } }
      : scene,
};

/** @type {Panel} */
export const solutionPanel = {
  id: "solution",
  title: t("Worked solution"),
  group: "theory",
  kinds: ["binary", "regress"],
  render: () => views.view((own) => own.solutionView()),
};
