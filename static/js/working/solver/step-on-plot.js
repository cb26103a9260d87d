// Puts the shown step's model on the plot in place of the answer, which stays as a dotted line.

import { concealed } from "../../core/focus.js";
import { subscript } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { modelOf } from "../../core/scene.js";
import { drawLabels } from "../../plot/labels.js";
import { inPixels, levelLine } from "../../plot/shapes.js";
import { current, following, isPlanar, plotView } from "../asking.js";
import { lineEntry } from "../marks.js";
import { position, shownAlpha, shownStep, walk } from "./walk.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { Bounds, Curves, Hook, Layer, Model, Style } from "../../core/types.js" */

/** @type {Style} */
const EXACT = { stroke: "muted", width: 2.5, dash: [0.1, 6] };

const isShown = () => current(walk.value) !== null && isPlanar.value;

/** @type {{value: Remote<{curves: Curves, field: number[][]}, {view: Bounds}>}} */
const picture = following(() => {
  const [step, { body }] = [shownStep.value, walk.value];
  if (!step || step.w || !isShown()) return null;
  return { path: "curves", body: { ...body, alpha: shownAlpha.value, b: step.b, view: plotView() } };
});

/** @type {Hook} */
export const stepHook = {
  id: "solver",
  scene(scene) {
    if (!isShown()) return scene;
    const [step, { data, body }] = [shownStep.value, picture.value];
    /** @type {Model} */
    const model = {
      points: scene.points,
      w: step?.w?.some(Boolean) ? step.w : null,
      b: step?.b ?? 0,
      curves: data?.curves ?? null,
      field: data && body && { x: body.view.x, y: body.view.y, values: data.field },
      alpha: shownAlpha.value,
    };
    const caption = step ? t("SMO after step {n}", { n: position.value }) : t("SMO starts with every α at 0");
    return { ...scene, model, caption };
  },
};

/** @type {Layer} */
export const stepLayer = {
  id: "smo-step",
  order: 39,
  applies: () => isShown() && !concealed.value,
  draw(painter, { fit, points }, frame) {
    const exact = fit && modelOf(fit);
    const line = exact?.w && levelLine(exact.w, exact.b, 0, frame.bounds);
    painter.path(inPixels(frame, line ? [line] : (exact?.curves?.boundary ?? [])), EXACT);
    const labels = (shownStep.value?.pair ?? []).map((i) => ({
      text: `  α${subscript(i + 1)}  `,
      pixel: frame.toPixel([points[i].x, points[i].y]),
    }));
    drawLabels(painter, frame, labels, { points: [], style: { color: "accent", bold: true, size: 15 } });
  },
  legend: () => [lineEntry(t("Exact boundary"), EXACT)],
};
