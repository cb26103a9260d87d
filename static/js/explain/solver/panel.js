import { html, nothing } from "../../../vendor/lit-html.js";
import { problem } from "../../core/fit.js";
import { t } from "../../core/i18n.js";
import { isPlanar } from "../../core/state.js";
import { views } from "../lazy-views.js";
import { perceptronsView } from "./perceptrons.js";
import { solverSlot } from "./slot.js";

const projectionNote = () =>
  html`<p class="note">${t("With more than two features, the plot keeps to the SVM's final answer.")}</p>`;

/** @type {import("../../core/types.js").Panel} */
export const solverPanel = {
  id: "solver",
  title: "SMO",
  group: "training",
  tabs: [
    {
      id: "solver",
      title: "SMO",
      isChosen: () => solverSlot.value.view === "smo",
      patch: () => solverSlot.patch({ view: "smo", stepping: false }),
    },
    {
      id: "perceptron",
      title: t("Perceptron"),
      isChosen: () => solverSlot.value.view === "perceptrons",
      patch: () => solverSlot.patch({ view: "perceptrons" }),
    },
  ],
  render: () => html`${problem.value && !isPlanar.value ? projectionNote() : nothing}
    ${solverSlot.value.view === "smo" ? views.view((own) => own.smoView()) : perceptronsView()}`,
};
