// Rows of pixels as pictures: the depiction, the choice of their shape, and the panel to draw in.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../core/i18n.js";
import { sameJson } from "../../core/json.js";
import { WITH_CLASSES } from "../../core/kinds.js";
import { depiction } from "../../core/registry.js";
import { classes, columns } from "../../core/state.js";
import { menu } from "../../data/feature-choice.js";
import { lazy } from "../../ui/lazy.js";
import { namedValues } from "../values.js";
import { tones } from "./ink.js";
import { rowPicture, weightPicture } from "./picture.js";
import { picturesSlot, possibleWidths, shape } from "./shape.js";

/** @import { Control, Depiction, Panel } from "../../core/types.js" */

const drawing = lazy(() => import("./draw-panel.js"));

/** @type {Depiction} */
export const pictures = {
  id: "pictures",
  applies: () => shape.value !== null,
  row: rowPicture,
  isTile: true,
  hasOneUnit: true,
  weights: weightPicture,
  trial: "draw",
};

/** @type {Panel} */
export const drawPanel = {
  id: "draw",
  get title() {
    return classes.value.every((name) => /^\d$/.test(name)) ? t("Draw a digit") : t("Draw your own");
  },
  tabs: [{ id: "draw", title: t("Draw") }],
  group: "examples",
  kinds: WITH_CLASSES,
  applies: () => depiction.value === pictures && tones.value.isWriting,
  render: () => drawing.view((module) => module.drawPanel(drawPanel.title)),
};

/** @type {Control} */
export const shapeMenu = {
  id: "pictures",
  section: "data",
  render() {
    if (
      possibleWidths.value.length === 0 ||
      (depiction.value !== pictures && depiction.value !== namedValues)
    )
      return nothing;
    const shapes = [false, true].flatMap((byColumns) =>
      possibleWidths.value.map((width) => ({
        width,
        height: columns.value.features.length / width,
        byColumns,
      })),
    );
    const names = shapes.map(({ width, height, byColumns }) =>
      byColumns
        ? t("{width} × {height}, by columns", { width, height })
        : t("{width} × {height} pictures", { width, height }),
    );
    return html`<div id="picture-shape">${menu({
      name: "shape",
      label: t("Rows as"),
      options: [t("Named values"), ...names],
      index: 1 + shapes.findIndex((own) => sameJson(own, shape.value)),
      onChange: (k) =>
        picturesSlot.set({ width: shapes[k - 1]?.width ?? 0, byColumns: shapes[k - 1]?.byColumns ?? false }),
    })}</div>`;
  },
};
