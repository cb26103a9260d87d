// Fitting more than two features. The server projects the points; the plot shows that picture.

import { computed, effect, untracked } from "../../vendor/signals.js";
import { fit, refusal, request } from "../core/fit.js";
import { t } from "../core/i18n.js";
import { post } from "../core/server.js";
import { adjust, points, view } from "../core/state.js";
import { sameJson } from "../core/steady.js";
import { dataset, datasetOf, fitsAll, fitted, rowsOf, scaled, variableName, viewOf } from "./dataset.js";

/** @import { Fit, Hook, Pair, Point, View } from "../core/types.js" */
/** @typedef {{points: Point[], width: number | null}} Picture */

const allFeatures = computed(() => {
  const data = dataset.value;
  return rowsOf(points.value, data).map(({ features }) => features.map((value, k) => scaled(data, k, value)));
});

const variables = computed(() => fitted(dataset.value).map((k) => variableName(dataset.value, k)));

/** The picture of the present points, if it has come. It may be of an earlier C. */
const picture = computed(() => {
  const answer = fit.value;
  return answer?.points === points.value ? /** @type {Picture | null} */ (answer.extras.projection) : null;
});

/** @type {(shown: Picture, answer: Fit) => {x: string, y: string}} */
function axisNames({ width }, { request }) {
  if (width === null) return { x: t("main direction"), y: t("second direction") };
  return {
    x:
      request.kernel === "linear"
        ? t("signed distance to the hyperplane")
        : t("signed distance to the hyperplane, in feature space"),
    y: t("main remaining direction"),
  };
}

/** @type {Hook} */
export const projection = {
  id: "projection",
  request(body) {
    if (!fitsAll(dataset.value)) return body;
    const { view: _, ...rest } = body;
    return { ...rest, X: allFeatures.value };
  },
  async complete(answer, signal) {
    if (!fitsAll(datasetOf(answer.state))) return null;
    /** @type {{points: Pair[], width: number | null}} */
    const { points: places, width } = await post("project", answer.request, { signal });
    return {
      width,
      points: answer.points.map((point, i) => ({ ...point, x: places[i][0], y: places[i][1] })),
    };
  },
  scene(scene) {
    const { fit: answer, model } = scene;
    if (!fitsAll(dataset.value)) return answer?.extras.projection ? { ...scene, model: null } : scene;
    const locked = t("A picture of {d} features with true distances. To edit points, fit two features.", {
      d: dataset.value.features.length,
    });
    const shown = picture.value;
    if (!shown || !answer) {
      const coming = request.value !== null && refusal.value === null;
      return { ...scene, locked, model: null, points: coming ? [] : scene.points };
    }
    return {
      ...scene,
      locked,
      points: shown.points,
      names: { ...scene.names, ...axisNames(shown, answer) },
      variables: variables.value,
      model: model && { ...model, points: shown.points, w: shown.width ? [2 / shown.width, 0] : null, b: 0 },
    };
  },
};

/** Keeps each new picture in view, unless the user has panned or zoomed. */
export function followPicture() {
  /** @type {View | undefined} */
  let framed;
  effect(() => {
    const shown = picture.value;
    if (!shown) return;
    untracked(() => {
      const untouched = [framed, viewOf(points.value)].some((own) => sameJson(own, view.value));
      framed = viewOf(shown.points);
      if (untouched) adjust({ view: framed });
    });
  });
}
