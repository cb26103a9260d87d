// Whether a table's rows are pictures, and how a row's values are laid out as one.

import { range } from "../../../vendor/d3.js";
import { computed } from "../../../vendor/signals.js";
import { computedJson } from "../../core/json.js";
import { flag, integer, nullable } from "../../core/parse.js";
import { valueAt } from "../../core/sparse.js";
import { columns, defineSlot, derived, rows } from "../../core/state.js";

/** @typedef {{width: number, height: number, byColumns: boolean}} Shape MATLAB stores a picture by columns. */

const [FEWEST_PIXELS, MOST_PIXELS] = [35, 10_000];
/** The longer side is at most this many times the shorter. */
const MOST_OBLONG = 2;
const PIXEL_NAME = /^(pix|px|像素|\d+x\d+$)/i;

/** A `width` of null is guessed, and one of 0 shows no pictures. */
export const picturesSlot = defineSlot(
  "pictures",
  { width: /** @type {number | null} */ (null), byColumns: false },
  { width: nullable(integer(0, MOST_PIXELS)), byColumns: flag },
  { undoable: true, ofData: true },
);

const pixelCount = computed(() => columns.value.features.length);

/** The widths that a picture of this many features could have. */
export const possibleWidths = computedJson(() => {
  const count = pixelCount.value;
  if (count < FEWEST_PIXELS || count > MOST_PIXELS || derived.value.features.length !== count) return [];
  const [least, most] = [Math.sqrt(count / MOST_OBLONG), Math.sqrt(count * MOST_OBLONG)];
  return range(Math.ceil(least), Math.floor(most) + 1).filter((width) => count % width === 0);
});

/** A square number of features are pixels if they are named so, or if the first, a corner, is always blank. */
function guessedWidth() {
  const side = Math.sqrt(pixelCount.value);
  if (!Number.isInteger(side)) return 0;
  const isNamed = columns.value.features.every((name) => PIXEL_NAME.test(name));
  return isNamed || rows.value.every(({ values }) => valueAt(values, 0) === 0) ? side : 0;
}

export const shape = computedJson(() => {
  if (possibleWidths.value.length === 0) return null;
  const { width: chosen, byColumns } = picturesSlot.value;
  const width = chosen ?? guessedWidth();
  return possibleWidths.value.includes(width) ? { width, height: pixelCount.value / width, byColumns } : null;
});

/**
 * The feature behind each pixel, in reading order.
 * @param {Shape} own
 */
export const featuresInOrder = ({ width, height, byColumns }) =>
  range(width * height).map((k) => (byColumns ? (k % width) * height + Math.floor(k / width) : k));
