import { html, nothing } from "../../../vendor/lit-html.js";
import { problem } from "../../core/fit.js";
import { t } from "../../core/i18n.js";
import { isPlanar } from "../../core/state.js";
import { segmented } from "../../ui/widgets.js";
import { perceptronsView } from "./perceptrons.js";
import { solverSlot } from "./slot.js";
import { smoView } from "./smo.js";

const METHODS = /** @type {const} */ ([
  { value: "smo", label: t("SMO, step by step") },
  { value: "perceptrons", label: t("Perceptrons") },
]);

const projectionNote = () =>
  html`<p class="note">${t("With more than two features, the plot keeps to the SVM's final answer.")}</p>`;

/** @type {import("../../core/types.js").Panel} */
export const solverPanel = {
  id: "solver",
  title: t("Solver"),
  group: "working",
  render() {
    const { view } = solverSlot.value;
    return html`
      ${segmented({ label: t("Method"), options: METHODS, value: view, onChange: (view) => solverSlot.set({ view }) })}
      ${problem.value && !isPlanar.value ? projectionNote() : nothing}
      ${view === "smo" ? smoView() : perceptronsView()}`;
  },
};
