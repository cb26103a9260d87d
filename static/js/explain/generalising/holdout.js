// The test points, and how the model does on them.

import { computed } from "../../../vendor/signals.js";
import { problem } from "../../core/fit.js";
import { concealed } from "../../core/focus.js";
import { t } from "../../core/i18n.js";
import { following } from "../../core/remote.js";
import { edit, panelId, points, rows } from "../../core/state.js";
import { steady } from "../../core/steady.js";
import { isVisible } from "../../core/visible.js";
import { holdoutSlot, withDrawnRows } from "../../lab/split.js";
import { markerRadius, visiblePixels } from "../../plot/shapes.js";
import { current } from "../asking.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { FitRequest, Layer, Painter, Pair } from "../../core/types.js" */
/** @typedef {{accuracy: number | null, confusion: number[][], wrong: number[]}} Scores */
/** @typedef {{held_out: number[], train: Scores, test: Scores}} Holdout */

/** More would bury the points. */
const MOST_BADGES = 200;

export const isOpen = computed(() => panelId.value === "generalising");

const heldOut = steady(() => points.value.flatMap(({ test }, index) => (test ? [index] : [])));

/** @param {Partial<typeof holdoutSlot.value>} changes */
export async function holdOut(changes) {
  const drawn = await withDrawnRows(rows.peek(), "classify", { ...holdoutSlot.value, ...changes });
  edit({ rows: drawn, ...holdoutSlot.patch({ ...changes, file: "" }) }, { merge: "holdout" });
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
