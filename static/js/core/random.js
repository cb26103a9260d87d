import { randomLcg, randomNormal } from "../../vendor/d3.js";

/**
 * The same seed always gives the same numbers.
 * @param {number} seed
 */
export function seeded(seed) {
  // Neighbouring seeds start a congruential generator on nearly the same values, so spread them.
  const uniform = randomLcg((Math.imul(seed + 1, 0x9e3779b1) >>> 0) / 2 ** 32);
  return { uniform, normal: randomNormal.source(uniform)() };
}
