// While the panel is open, a share of the points is kept from the fit and drawn hollow.

import { computed } from "../../../vendor/signals.js";
import { problem } from "../../core/fit.js";
import { concealed } from "../../core/focus.js";
import { t } from "../../core/i18n.js";
import { integer, number } from "../../core/parse.js";
import { seeded } from "../../core/random.js";
import { defineSlot, panelId, points } from "../../core/state.js";
import { steady } from "../../core/steady.js";
import { markerRadius, visiblePixels } from "../../plot/shapes.js";
import { current, following } from "../asking.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { FitRequest, Hook, Layer, Painter, Pair } from "../../core/types.js" */
/** @typedef {{accuracy: number | null, confusion: number[][], wrong: number[]}} Scores */
/** @typedef {{held_out: number[], train: Scores, test: Scores}} Holdout */

export const MOST_HELD_OUT = 0.5;
/** More would bury the points. */
const MOST_BADGES = 200;

export const holdoutSlot = defineSlot(
  "holdout",
  { share: 0.3, seed: 0 },
  { share: number(0, MOST_HELD_OUT), seed: integer(0, 2 ** 31) },
);

export const isOpen = computed(() => panelId.value === "generalising");

/** Each point draws a lot that depends only on its number, so adding a point hardly changes the rest. */
const heldOut = steady(() => {
  if (!isOpen.value) return [];
  const { share, seed } = holdoutSlot.value;
  const { uniform } = seeded(seed);
  const lots = points.value.map((point, index) => ({ point, index, lot: uniform() }));
  return [1, -1].flatMap((label) => {
    const own = lots
      .filter(({ point }) => point.label === label && point.weight > 0)
      .sort((a, b) => a.lot - b.lot);
    return own.slice(0, Math.min(own.length - 1, Math.round(share * own.length))).map(({ index }) => index);
  });
});

/** @type {Hook} */
export const holdoutHook = {
  id: "holdout",
  request(request) {
    if (heldOut.value.length === 0) return request;
    const held = new Set(heldOut.value);
    return {
      ...request,
      sample_weight: request.y.map((_, i) => (held.has(i) ? 0 : (request.sample_weight?.[i] ?? 1))),
    };
  },
  scene: (scene) =>
    heldOut.value.length ? { ...scene, hollow: new Set([...scene.hollow, ...heldOut.value]) } : scene,
};

/** @type {{value: Remote<Holdout, FitRequest>}} */
export const holdout = following(() =>
  isOpen.value && problem.value
    ? { path: "holdout", body: { ...problem.value, held_out: heldOut.value } }
    : null,
);

export const holdoutScores = computed(() => current(holdout.value));

/** @type {(painter: Painter, at: Pair) => void} */
function drawBadge(painter, at) {
  painter.circles([[...at, 6.5]], { fill: "ink", stroke: "surface" });
  painter.text("!", [at[0], at[1] + 0.5], { color: "surface", size: 11, bold: true, align: "middle" });
}

/** @type {Layer} */
export const mistakesLayer = {
  id: "test-mistakes",
  order: 72,
  applies: () => isOpen.value && !concealed.value,
  draw(painter, scene, frame) {
    const offset = 0.75 * markerRadius(scene.points.length) + 4;
    const wrong = (holdout.value.data?.test.wrong ?? []).flatMap((i) => scene.points[i] ?? []);
    for (const [x, y] of wrong.length <= MOST_BADGES ? visiblePixels(frame, wrong) : []) {
      drawBadge(painter, [x + offset, y - offset]);
    }
  },
  legend: () => [{ label: t("Test mistake"), swatch: (painter) => drawBadge(painter, [14, 9]) }],
};
