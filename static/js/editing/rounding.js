/** @typedef {{x: number, y: number}} Place */

const STEPS_PER_UNIT = [1, 2, 4, 10, 20, 100];

/** @param {Place[]} places */
const countDistinct = (places) => new Set(places.map(({ x, y }) => `${x} ${y}`)).size;

/**
 * The places on the coarsest grid that keeps distinct ones distinct. Null if that moves none, or there is none.
 * @param {Place[]} places
 */
export function roundedPlaces(places) {
  const distinct = countDistinct(places);
  for (const steps of STEPS_PER_UNIT) {
    /** @param {number} value */
    const round = (value) => Math.round(value * steps) / steps || 0;
    const rounded = places.map(({ x, y }) => ({ x: round(x), y: round(y) }));
    if (countDistinct(rounded) < distinct) continue;
    return rounded.some(({ x, y }, i) => x !== places[i].x || y !== places[i].y) ? rounded : null;
  }
  return null;
}
