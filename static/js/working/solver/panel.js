import { html } from "../../../vendor/lit-html.js";
import { t } from "../../core/i18n.js";
import { segmented } from "../../ui/widgets.js";
import { perceptronsView } from "./perceptrons.js";
import { solverSlot } from "./slot.js";
import { smoView } from "./smo.js";

const METHODS = /** @type {const} */ ([
  { value: "smo", label: t("SMO, step by step") },
  { value: "perceptrons", label: t("Perceptrons") },
]);

/** @type {import("../../core/types.js").Panel} */
export const solverPanel = {
  id: "solver",
  title: t("Solver"),
  group: "working",
  render() {
    const { view } = solverSlot.value;
    return html`
      ${segmented({ label: t("Method"), options: METHODS, value: view, onChange: (view) => solverSlot.set({ view }) })}
      ${view === "smo" ? smoView() : perceptronsView()}`;
  },
};
