// What a screen reader hears.

import { effect } from "../../vendor/signals.js";
import { isCurrent, refusal } from "../core/fit.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { scene } from "../core/scene.js";
import { summary } from "./result.js";
import { status } from "./status.js";

/** The result is spoken once the hand has rested for this long. */
const PAUSE_MS = 600;

/** @param {number} index */
export function describePoint(index) {
  const { points, names, model } = scene.peek();
  const point = points[index];
  const name = point.label > 0 ? names.positive : names.negative;
  const place = t("Point {n}, {name}, at ({x}, {y}).", {
    n: index + 1,
    name,
    x: num(point.x, 4),
    y: num(point.y, 4),
  });
  return model?.points[index] === point && model.alpha?.[index] ? `${place} ${t("Support vector")}` : place;
}

/**
 * @param {{x: number, y: number}} place
 * @param {number | null} index The point that is there.
 */
export const describePlace = ({ x, y }, index) =>
  index === null ? `(${num(x, 4)}, ${num(y, 4)})` : describePoint(index);

/** @param {HTMLElement} region */
export function speakResults(region) {
  effect(() => {
    if (!isCurrent.value && !refusal.value) return;
    const shown = isCurrent.value ? summary.value : null;
    const sentences = [
      status.value.tone === "hint" ? "" : status.value.text,
      shown
        ? t(
            "Boundary: {equation}. Width {width}, {supportVectors} support vectors, total slack {slack}.",
            shown,
          )
        : "",
    ];
    const text = sentences.join(" ").trim();
    const timer = setTimeout(() => region.textContent !== text && region.replaceChildren(text), PAUSE_MS);
    return () => clearTimeout(timer);
  });
}
