// While the panel is open, a share of the points is kept from the fit and drawn hollow.

import { computed } from "../../../vendor/signals.js";
import { problem } from "../../core/fit.js";
import { t } from "../../core/i18n.js";
import { integer, number } from "../../core/parse.js";
import { seeded } from "../../core/random.js";
import { defineSlot, panelId, points } from "../../core/state.js";
import { steady } from "../../core/steady.js";
import { markerRadius, segment } from "../../plot/shapes.js";
import { current, following } from "../asking.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { FitRequest, Hook, Layer, Painter, Pair } from "../../core/types.js" */
/** @typedef {{accuracy: number | null, confusion: number[][], wrong: number[]}} Scores */
/** @typedef {{held_out: number[], train: Scores, test: Scores}} Holdout */

export const MOST_HELD_OUT = 0.5;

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

/** @type {(painter: Painter, pixels: Pair[], arm: number) => void} */
function drawCrosses(painter, pixels, arm) {
  const strokes = pixels.flatMap(([x, y]) =>
    [arm, -arm].map((dy) => segment(x - arm, y - dy, x + arm, y + dy)),
  );
  painter.path(strokes, { stroke: "surface", width: 4.5 });
  painter.path(strokes, { stroke: "ink", width: 2 });
}

/** @type {Layer} */
export const mistakesLayer = {
  id: "test-mistakes",
  order: 72,
  applies: () => isOpen.value,
  draw(painter, scene, frame) {
    const offset = markerRadius(scene.points.length) + 2;
    const wrong = (holdout.value.data?.test.wrong ?? []).flatMap((i) => scene.points[i] ?? []);
    const pixels = wrong.map(({ x, y }) => frame.toPixel([x, y]));
    drawCrosses(
      painter,
      pixels.map(([x, y]) => [x + offset, y - offset]),
      3.5,
    );
  },
  legend: () => [{ label: t("Test mistake"), swatch: (painter) => drawCrosses(painter, [[14, 9]], 4) }],
};
