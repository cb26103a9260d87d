// What the student has done to a step's points.

/** @typedef {{x: number, y: number, label: number}} Point */

/** @type {(a: Point, b: Point) => boolean} */
const coincide = (a, b) => a.x === b.x && a.y === b.y;

/** @type {(a: Point, b: Point | undefined) => boolean} */
const isSame = (a, b) => a.label === b?.label && coincide(a, b);

/**
 * For each point, whether it is new, or has left the place or the class that it began with.
 * @param {Point[]} now
 * @param {Point[]} given
 */
export function moved(now, given) {
  if (now.length >= given.length) return now.map((point, i) => !isSame(point, given[i]));
  // Erasing renumbers the points, so each may be any one of those given.
  const unclaimed = [...given];
  return now.map((point) => {
    const index = unclaimed.findIndex((other) => isSame(point, other));
    if (index >= 0) unclaimed.splice(index, 1);
    return index < 0;
  });
}

/** @type {(now: Point[], given: Point[]) => boolean} */
export const kept = (now, given) => given.every((point, i) => isSame(point, now[i]));

/**
 * For each point, whether another lies in the same place.
 * @param {Point[]} points
 */
export const stacked = (points) =>
  points.map((point, i) => points.some((other, k) => k !== i && coincide(point, other)));

/**
 * The least distance between points of opposite classes.
 * @param {Point[]} points
 */
export function closest(points) {
  const negatives = points.filter(({ label }) => label < 0);
  let least = Infinity;
  for (const { x, y } of points.filter(({ label }) => label > 0)) {
    for (const other of negatives) least = Math.min(least, Math.hypot(x - other.x, y - other.y));
  }
  return least;
}
