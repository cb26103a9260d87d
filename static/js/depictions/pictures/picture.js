// A row, or a linear w, as a picture.

import { guard } from "../../../vendor/lit-html.js";
import { bySize } from "../../core/weights.js";
import { channels, palette } from "../../plot/palette.js";
import { signColors } from "../../ui/weight-key.js";
import { inkOf, tones } from "./ink.js";
import { featuresInOrder, shape } from "./shape.js";

/** @import { ClassPair, Row } from "../../core/types.js" */
/** @import { Shape } from "./shape.js" */

/** A pixel is drawn as a block, so that the picture stays sharp in an exported figure. */
const LEAST_SIDE = 64;
/** Scaled by the one largest weight, the rest of a picture would be faint. */
const SHARE_AT_FULL_COLOR = 0.05;

/**
 * @param {Shape} own
 * @param {number[][]} colors Each pixel's red, green and blue to 255, and its opacity to 1.
 */
function canvasOf({ width, height }, colors) {
  const block = Math.ceil(LEAST_SIDE / Math.max(width, height));
  const image = new ImageData(block * width, block * height);
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const [red, green, blue, opacity] = colors[Math.floor(y / block) * width + Math.floor(x / block)];
      image.data.set([red, green, blue, 255 * opacity], 4 * (y * image.width + x));
    }
  }
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.className = "picture";
  canvas.setAttribute("aria-hidden", "true");
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @type {(key: unknown, amounts: () => number[]) => unknown} */
export function inkPicture(key, amounts) {
  const [own, { isWriting }, ink] = [shape.value, tones.value, channels(palette.value.ink)];
  /** @param {number} amount Writing follows the theme. A photograph must not turn into its negative. */
  const colorOf = (amount) => (isWriting ? [...ink, amount] : [...Array(3).fill(255 * (1 - amount)), 1]);
  return guard([key, own, tones.value, palette.value], () => own && canvasOf(own, amounts().map(colorOf)));
}

/** @param {Row} row */
export const rowPicture = (row) => inkPicture(row.values, () => inkOf(row));

/**
 * Each pixel has the colour of the side that ink there counts for, as strongly as it counts.
 * @type {(w: number[], sides: ClassPair) => unknown}
 */
export function weightPicture(w, sides) {
  const [own, { paper, ink }, names] = [shape.value, tones.value, signColors(sides)];
  const [forIt, against] = names.map((name) => channels(palette.value[name]));
  return guard([w, own, tones.value, palette.value, ...names], () => {
    if (!own) return null;
    const full = Math.abs(w[bySize(w)[Math.floor(SHARE_AT_FULL_COLOR * w.length)]]) || 1;
    const pulls = featuresInOrder(own).map((k) => (Math.sign(ink - paper) * w[k]) / full);
    return canvasOf(
      own,
      pulls.map((pull) => [...(pull > 0 ? forIt : against), Math.min(1, Math.abs(pull))]),
    );
  });
}
