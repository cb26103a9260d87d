// w as an arrow at a right angle to the boundary.

import { t } from "../../core/i18n.js";
import { isLinear } from "../answer.js";
import { drawNormal, placeOnLine } from "../marks.js";

/** Away from the middle, where the support vectors and the width's triangle tend to be. */
const ALONG_THE_LINE = 0.78;

/** @type {import("../../core/types.js").Layer} */
export const normal = {
  id: "w",
  title: t("Normal vector w"),
  order: 72,
  symbols: ["w"],
  applies: isLinear,
  draw(painter, { model }, frame, lit) {
    if (!model?.w) return;
    const foot = placeOnLine(model.w, model.b, frame, ALONG_THE_LINE);
    if (foot) drawNormal(painter, frame, foot, model.w, { color: "ink", lit });
  },
};
