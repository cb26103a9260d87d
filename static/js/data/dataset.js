// What the state knows of an imported data set, and how its rows become the points on the plot.
//
// A point's `features` are its row in the file's units. Its x and y are two of them, standardised if that is
// on; when the point has been moved, x and y are the truth.

import { extent } from "../../vendor/d3.js";
import { superscript } from "../core/format.js";
import { t } from "../core/i18n.js";
import * as parse from "../core/parse.js";
import { defineSlot } from "../core/state.js";
import { viewAround } from "../plot/frame.js";

/** @import { Label, Pair, Point, State } from "../core/types.js" */

/** @typedef {{mean: number[], deviation: number[]}} Scaling */
/**
 * @typedef {object} Dataset
 * @property {string[]} features Their names; none for points that were not imported.
 * @property {string} label
 * @property {Pair} shown Which two features are across and up.
 * @property {boolean} all Whether all the features are fitted, and not only those two.
 * @property {Scaling | null} scaling
 */
/** @typedef {{features: number[], label: Label, weight: number}} Row */

export const LONGEST_NAME = 900;
const MOST_CELLS = 10_000_000;
/** Past this ratio of two ranges, the wider feature all but decides the distances alone. */
const WIDELY = 5;

/** @type {Dataset} */
const PLAIN = { features: [], label: "", shown: [0, 1], all: false, scaling: null };

export const dataset = defineSlot(
  "dataset",
  PLAIN,
  {
    features: parse.listOf(parse.text(LONGEST_NAME)),
    label: parse.text(LONGEST_NAME),
    shown: parse.pair(parse.integer(0, MOST_CELLS)),
    all: parse.flag,
    scaling: parse.nullable(
      parse.record({
        mean: parse.listOf(parse.number()),
        deviation: parse.listOf(parse.number(Number.MIN_VALUE)),
      }),
    ),
  },
  { undoable: true, ofData: true },
);

/** @param {{slots: Record<string, object | null>}} state */
export const datasetOf = ({ slots }) => /** @type {Dataset} */ (slots.dataset ?? PLAIN);

/**
 * The slot's parser sees one field at a time. This checks a stranger's state as a whole.
 * @param {State} state
 */
export function checkDataset(state) {
  const { features, shown, scaling } = datasetOf(state);
  const width = Math.max(2, features.length);
  const lists = [scaling?.mean, scaling?.deviation, ...state.points.map((point) => point.features)];
  const agrees = lists.every((list) => !list || list.length === width);
  if (
    !agrees ||
    Math.max(...shown) >= width ||
    shown[0] === shown[1] ||
    width * state.points.length > MOST_CELLS
  ) {
    throw new parse.StateError(t("Its features do not agree with its points."));
  }
}

/** @param {Dataset} data */
export const fitsAll = ({ all, features }) => all && features.length > 2;

/** @param {Dataset} data The indices of the features that the SVM sees. */
export const fitted = (data) => (fitsAll(data) ? data.features.map((_, k) => k) : data.shown);

/** @type {(data: Dataset, k: number) => {mean: number, deviation: number}} */
export const scalingOf = ({ scaling }, k) => ({
  mean: scaling?.mean[k] ?? 0,
  deviation: scaling?.deviation[k] ?? 1,
});

/** @type {(data: Dataset, k: number, value: number) => number} */
export function scaled(data, k, value) {
  const { mean, deviation } = scalingOf(data, k);
  return (value - mean) / deviation;
}

/** @type {(data: Dataset, k: number) => string} Its name in the file's units. */
export const featureName = ({ features }, k) =>
  (features[k] || `x${k + 1}`).replace(/^x(\d+)$/, (_, digits) => `x⁽${superscript(Number(digits))}⁾`);

/** @type {(data: Dataset, k: number) => string} Its name as the SVM sees it. */
export function variableName(data, k) {
  const name = featureName(data, k);
  if (!data.scaling) return name;
  return /^x⁽.*⁾$/.test(name) ? `z${name.slice(1)}` : `z(${name})`;
}

/** @param {number[]} values */
const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

/**
 * A point that was added on the plot has only two features. The others are its class's means.
 * @param {Point[]} points
 * @param {Dataset} data
 * @returns {Row[]}
 */
export function rowsOf(points, data) {
  const width = Math.max(2, data.features.length);
  /** @type {(point: Point) => number[] | undefined} */
  const own = ({ features }) => (features?.length === width ? features : undefined);
  /** @type {Map<Label, number[]>} */
  const centres = new Map();
  /** @param {Label} label */
  function centre(label) {
    if (!centres.has(label)) {
      const rows = points.flatMap((point) => (point.label === label && own(point) ? [own(point) ?? []] : []));
      centres.set(
        label,
        Array.from({ length: width }, (_, k) => meanOf(rows.map((row) => row[k]))),
      );
    }
    return centres.get(label) ?? [];
  }
  return points.map((point) => {
    const features = [...(own(point) ?? centre(point.label))];
    data.shown.forEach((k, axis) => {
      const drawn = axis ? point.y : point.x;
      const { mean, deviation } = scalingOf(data, k);
      // Scaling back would turn 5.1 into 5.1000000000000005, so only a moved point is.
      if (scaled(data, k, features[k]) !== drawn) features[k] = mean + drawn * deviation;
    });
    return { features, label: point.label, weight: point.weight };
  });
}

/**
 * Each feature's mean and standard deviation, as scikit-learn's StandardScaler has them.
 * @param {Row[]} rows
 * @returns {Scaling}
 */
export function standardScaling(rows) {
  const columns = (rows[0]?.features ?? []).map((_, k) => rows.map(({ features }) => features[k]));
  const mean = columns.map(meanOf);
  const deviation = columns.map((values, k) =>
    values.every((value) => value === values[0])
      ? 1
      : Math.sqrt(meanOf(values.map((value) => (value - mean[k]) ** 2))) || 1,
  );
  return { mean, deviation };
}

/** @param {number[][]} columns */
function differWidely(columns) {
  const ranges = columns.map((values) => extent(values)).map(([low = 0, high = 0]) => high - low);
  const [least = 1, most = 1] = extent(ranges.filter((range) => range > 0));
  return most > WIDELY * least;
}

/** @type {(rows: Row[], data: Dataset) => boolean} */
export const needsScaling = (rows, data) =>
  differWidely(fitted(data).map((k) => rows.map(({ features }) => features[k])));

/**
 * One scale for both axes, unless that would flatten the points to a streak.
 * @param {Point[]} points
 */
export const viewOf = (points) =>
  viewAround(points, { equal: !differWidely([points.map(({ x }) => x), points.map(({ y }) => y)]) });

/**
 * The part of the state that shows these rows in this way.
 * @param {Row[]} rows
 * @param {Dataset} data
 */
export function arrange(rows, data) {
  const [across, up] = data.shown;
  const keepsRows = data.features.length > 2 || data.scaling !== null;
  /** @type {Point[]} */
  const points = rows.map(({ features, label, weight }) => ({
    x: scaled(data, across, features[across]),
    y: scaled(data, up, features[up]),
    label,
    weight,
    ...(keepsRows && { features }),
  }));
  const names = { x: variableName(data, across), y: variableName(data, up) };
  return { points, names, view: viewOf(points), slots: { dataset: data } };
}
