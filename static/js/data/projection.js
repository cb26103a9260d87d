// Fitting more features than the plot has axes. The plot shows a picture of the answer in their place.

import { computed, effect } from "../../vendor/signals.js";
import { anyFit, refusal, request } from "../core/fit.js";
import { t } from "../core/i18n.js";
import { variables } from "../core/names.js";
import { post } from "../core/server.js";
import { autoView, isPlanar, points } from "../core/state.js";
import { viewOf } from "../editing/framing.js";

/** @import { AnyFit, Hook, Pair, Point } from "../core/types.js" */
/** @typedef {{points: Point[], width: number | null}} Picture */

/** The picture of the present points, if it has come. It may be of an earlier C. */
const picture = computed(() => {
  const answer = anyFit.value;
  return answer?.points === points.value ? /** @type {Picture | null} */ (answer.extras.projection) : null;
});

/** @type {(shown: Picture, answer: AnyFit) => {x: string, y: string}} */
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
  async complete(answer, signal) {
    if (answer.sent.X[0].length <= 2) return null;
    /** @type {{points: Pair[], width: number | null}} */
    const { points: places, width } = await post("project", answer.request, { signal });
    return {
      width,
      points: answer.points.map((point, i) => ({ ...point, x: places[i][0], y: places[i][1] })),
    };
  },
  scene(scene) {
    const { anyFit: answer, model } = scene;
    if (isPlanar.value) return answer?.extras.projection ? { ...scene, model: null } : scene;
    const locked = t("A picture of {d} features with true distances. To edit points, fit two features.", {
      d: variables.value.length,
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

/** Keeps each new picture in view, until the user pans or zooms. */
export function followPicture() {
  effect(() => {
    if (isPlanar.value) autoView.value = null;
    else if (picture.value) autoView.value = viewOf(picture.value.points);
  });
}
