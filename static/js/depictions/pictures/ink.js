// Which of a table's values are paper, and which are ink.

import { computed } from "../../../vendor/signals.js";
import { valueAt } from "../../core/sparse.js";
import { derived } from "../../core/state.js";
import { featuresInOrder, shape } from "./shape.js";

/** @import { Row } from "../../core/types.js" */

/** This many rows, spread over the table, speak for all. */
const SAMPLE_SIZE = 500;
/** In handwriting at least this share of the pixels is all but blank. In a photograph far less is. */
const BLANK_SHARE = 0.3;
const FAINT = 0.1;

const order = computed(() => (shape.value ? featuresInOrder(shape.value) : []));

/** @param {Row} row */
const pixelsOf = ({ values }) => order.value.map((k) => Number(valueAt(values, k)));

const sample = computed(() => {
  const { used } = derived.value;
  const step = Math.ceil(used.length / SAMPLE_SIZE);
  return used.filter((_, index) => index % step === 0).map(pixelsOf);
});

/** The values of blank paper and of full ink. In a photograph the paper is white, the greatest value. */
export const tones = computed(() => {
  const values = sample.value.flat();
  const low = values.reduce((least, value) => Math.min(least, value), Infinity);
  const high = values.reduce((most, value) => Math.max(most, value), -Infinity);
  /** @param {number} end */
  const shareAt = (end) =>
    values.filter((value) => Math.abs(value - end) <= FAINT * (high - low)).length / values.length;
  const [dark, light] = [shareAt(low), shareAt(high)];
  const isWriting = low < high && Math.max(dark, light) >= BLANK_SHARE;
  return isWriting && dark >= light
    ? { paper: low, ink: high, isWriting }
    : { paper: high, ink: low, isWriting };
});

/** @param {number[]} pixels */
function inkIn(pixels) {
  const { paper, ink } = tones.value;
  return pixels.map((value) => (value - paper) / (ink - paper) || 0);
}

/**
 * A row's ink, from 0 to 1, in reading order.
 * @param {Row} row
 */
export const inkOf = (row) => inkIn(pixelsOf(row));

export const sampleInk = computed(() => sample.value.map(inkIn));

/**
 * The values of the row that has this ink.
 * @param {number[]} amounts
 */
export function valuesOf(amounts) {
  const { paper, ink } = tones.value;
  const values = amounts.map(() => paper);
  order.value.forEach((k, place) => {
    values[k] = paper + amounts[place] * (ink - paper);
  });
  return values;
}
