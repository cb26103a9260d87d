// Of three or more classes: where no class wins outright, and the machines' own lines.

import { t } from "../../core/i18n.js";
import { lookOf } from "../looks.js";
import { hatching } from "../region.js";
import { corners, inPixels, levelLine, segment } from "../shapes.js";

/** @import { Color, Layer, Painter, Pair, Scene } from "../../core/types.js" */

/** With more machines their lines are a web. */
const MOST_LINES = 15;

/** @type {(painter: Painter, outlines: Pair[][]) => void} The class that the tie-break gives shows through. */
function drawHatched(painter, outlines) {
  painter.path(outlines, { fill: "surface", opacity: 0.45 });
  painter.path(hatching(outlines, 8), { stroke: "muted", opacity: 0.6 });
}

/** @type {Layer} */
export const undecided = {
  id: "undecided",
  title: t("Where no class wins outright"),
  on: true,
  order: 16,
  kinds: ["multiclass"],
  symbols: ["undecided"],
  draw(painter, { model }, frame, lit) {
    const outlines = inPixels(frame, model?.regions?.undecided ?? []);
    drawHatched(painter, outlines);
    if (lit) painter.path(outlines, { fill: "accent", opacity: 0.3 });
  },
  legend({ model, state }) {
    if (!model?.regions?.undecided.length) return [];
    const label = state.settings.multiclass === "ovo" ? t("Tied vote") : t("Claimed by none, or by several");
    return [{ label, swatch: (painter) => drawHatched(painter, [corners({ x: [2, 26], y: [2, 16] })]) }];
  },
};

/** @param {Scene} scene */
const machinesOf = ({ anyFit, model }) =>
  model && anyFit?.kind === "multiclass" ? anyFit.result.machines : [];

/** @type {(painter: Painter, line: Pair[], colors: Color[]) => void} Dashes of the two colours in turn. */
function drawStriped(painter, line, [first, second]) {
  painter.path([line], { stroke: first, width: 1.75 });
  painter.path([line], { stroke: second, width: 1.75, dash: [6, 10] });
}

/** @type {Layer} */
export const machineLines = {
  id: "machines",
  title: t("Each machine's line"),
  order: 38,
  kinds: ["multiclass"],
  symbols: ["machines"],
  applies: (scene) =>
    scene.state.settings.kernel === "linear" && !scene.variables && machinesOf(scene).length <= MOST_LINES,
  draw(painter, scene, frame) {
    for (const { positive, negative, fit } of machinesOf(scene)) {
      const { w, b } = fit.hyperplane;
      const line = w?.length === 2 && levelLine(w, b, 0, frame.bounds);
      const colors = [lookOf(positive).color, negative === null ? "grey" : lookOf(negative).color];
      if (line) drawStriped(painter, line.map(frame.toPixel), /** @type {Color[]} */ (colors));
    }
  },
  legend: () => [
    {
      label: t("One machine's f = 0"),
      swatch: (painter) => drawStriped(painter, segment(2, 9, 26, 9), [lookOf(0).color, lookOf(1).color]),
    },
  ],
};
