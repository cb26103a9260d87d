// The test points, and how the model does on them.

import { computed } from "../../../vendor/signals.js";
import { problem } from "../../core/fit.js";
import { concealed } from "../../core/focus.js";
import { t } from "../../core/i18n.js";
import { integer, number } from "../../core/parse.js";
import { following } from "../../core/remote.js";
import { withTestRows } from "../../core/split.js";
import { defineSlot, edit, panelId, points, rows } from "../../core/state.js";
import { steady } from "../../core/steady.js";
import { isVisible } from "../../core/visible.js";
import { markerRadius, visiblePixels } from "../../plot/shapes.js";
import { current } from "../asking.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { FitRequest, Layer, Painter, Pair } from "../../core/types.js" */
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

const heldOut = steady(() => points.value.flatMap(({ test }, index) => (test ? [index] : [])));

/** The slider's place: 0 until some rows are held out. */
export const heldShare = computed(() => (heldOut.value.length ? holdoutSlot.value.share : 0));

/** @param {Partial<typeof holdoutSlot.value>} changes */
export function holdOut(changes) {
  const { share, seed } = { ...holdoutSlot.value, ...changes };
  edit({ rows: withTestRows(rows.peek(), share, seed), ...holdoutSlot.patch(changes) }, { merge: "holdout" });
}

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
  applies: () => isOpen.value && !concealed.value && isVisible("controls", "test-score"),
  draw(painter, scene, frame) {
    const offset = 0.75 * markerRadius(scene.points.length) + 4;
    const wrong = (holdout.value.data?.test.wrong ?? []).flatMap((i) => scene.points[i] ?? []);
    for (const [x, y] of wrong.length <= MOST_BADGES ? visiblePixels(frame, wrong) : []) {
      drawBadge(painter, [x + offset, y - offset]);
    }
  },
  legend: () => [{ label: t("Test mistake"), swatch: (painter) => drawBadge(painter, [14, 9]) }],
};
