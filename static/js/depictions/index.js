// Real data as what they are: the depictions that show a row, and the tabs that show many.

import { effect } from "../../vendor/signals.js";
import { t } from "../core/i18n.js";
import { EVERY_KIND } from "../core/kinds.js";
import { depiction } from "../core/registry.js";
import { panelId } from "../core/state.js";
import { lazy } from "../ui/lazy.js";
import { pickedClassLayer } from "./picked-class.js";
import { drawPanel, pictures, shapeMenu } from "./pictures/index.js";
import { sentences, writePanel } from "./sentences/index.js";
import { messageLayer } from "./sentences/message-layer.js";
import { namedValues } from "./values.js";

/** @import { Feature, Panel } from "../core/types.js" */

const views = lazy(() => import("./views.js"));

/** @type {(id: string, title: string, view: keyof typeof import("./views.js")) => Panel} */
const panel = (id, title, view) => ({
  id,
  title,
  group: "examples",
  kinds: EVERY_KIND,
  applies: () => depiction.value !== null,
  render: () => views.view((module) => module[view]()),
});

/** @type {Feature} */
export const depictions = {
  depictions: [sentences, pictures, namedValues],
  panels: [
    writePanel,
    drawPanel,
    panel("rows", t("All"), "rowsPanel"),
    panel("support", t("Support vectors"), "supportPanel"),
    panel("mistakes", t("Mistakes"), "mistakesPanel"),
    panel("weights", t("Weights"), "weightsPanel"),
  ],
  controls: [shapeMenu],
  layers: [messageLayer, pickedClassLayer],
  start() {
    effect(() => {
      document.documentElement.classList.toggle("has-trial", panelId.value === depiction.value?.trial);
    });
  },
};
