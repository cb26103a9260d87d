/** @import { Bounds, Pair } from "../core/types.js" */

/**
 * The lines between regions that tile a view, each once, so that a dashed line keeps its gaps.
 * @param {Pair[][]} rings
 * @param {Bounds} view
 * @returns {Pair[][]}
 */
export function bordersOf(rings, { x, y }) {
  /** @type {(from: Pair, to: Pair) => boolean} */
  const isOnRim = (from, to) =>
    [x, y].some(([low, high], axis) =>
      [low, high].some((side) => [from, to].every((at) => Math.abs(at[axis] - side) < 1e-3 * (high - low))),
    );
  const seen = new Set();
  /** @type {Pair[][]} */
  const borders = [];
  for (const ring of rings) {
    for (let k = 1; k < ring.length; k++) {
      const [from, to] = [ring[k - 1], ring[k]];
      if (isOnRim(from, to) || seen.has(`${to} ${from}`)) continue;
      seen.add(`${from} ${to}`);
      const last = borders.at(-1);
      if (last?.at(-1) === from) last.push(to);
      else borders.push([from, to]);
    }
  }
  return borders;
}
