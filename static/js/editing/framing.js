// The view that shows a data set.

import { extent } from "../../vendor/d3.js";
import { derive } from "../core/points.js";
import { emptyState } from "../core/schema.js";
import { viewAround } from "../plot/frame.js";

/** @import { Point, State, View } from "../core/types.js" */

/** Past this ratio of two ranges, the wider feature all but decides the distances alone. */
const WIDELY = 5;

/** @param {number[][]} columns */
export function differWidely(columns) {
  const ranges = columns.map((values) => extent(values)).map(([low = 0, high = 0]) => high - low);
  const [least = 1, most = 1] = extent(ranges.filter((range) => range > 0));
  return most > WIDELY * least;
}

/**
 * One scale for both axes, unless that would flatten the points to a streak.
 * @param {Point[]} points
 */
export const viewOf = (points) =>
  viewAround(points, { equal: !differWidely([points.map(({ x }) => x), points.map(({ y }) => y)]) });

/**
 * @param {State} state
 * @returns {View}
 */
export function viewFor(state) {
  const { points, isPlanar } = derive(state);
  if (points.length === 0) return emptyState().view;
  return isPlanar ? viewOf(points) : { ...viewOf(points), auto: true };
}
