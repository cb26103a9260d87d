// The KKT conditions, each checked here from the answer's own numbers.

import { num } from "../../core/format.js";
import { normOf, total } from "../answer.js";
import { vectorText } from "../marks.js";

/** @import { Fit } from "../../core/types.js" */
/** @import { Row } from "../answer.js" */

/**
 * @typedef {object} Condition
 * @property {string} id
 * @property {string} formula As TeX.
 * @property {string} symbol What it lights on the plot.
 * @property {boolean} holds
 * @property {(row?: Row) => string | undefined} numbers The formula in today's numbers, or in one point's.
 */

/** The most that the server's certificate lets through, in units of f. */
const TOLERANCE = 1e-4;
/** A sum that cancels keeps about this share of its terms' size as rounding. */
const CANCELLATION = 1e-8;
const MOST_COMPONENTS = 3;

/** @type {(terms: number[], expected: number) => boolean} */
const addsUpTo = (terms, expected) =>
  Math.abs(total(terms, (term) => term) - expected) <=
  CANCELLATION * total(terms, Math.abs) + TOLERANCE * Math.abs(expected);

/**
 * @param {Fit} answer
 * @param {Row[]} supporters
 * @returns {Condition}
 */
function stationarity(answer, supporters) {
  const { w } = answer.result.hyperplane;
  const norm = normOf(answer);
  const { X } = answer.request;
  const { decision } = answer.result;
  // With a kernel w has no coordinates, but its product with that sum must still be ‖w‖².
  const holds = w
    ? w.every((part, k) =>
        addsUpTo(
          supporters.map(({ alpha, label, index }) => alpha * label * X[index][k]),
          part,
        ),
      )
    : addsUpTo(
        supporters.map(({ alpha, label, index }) => alpha * label * decision[index]),
        norm ** 2,
      );
  const isShort = w && w.length <= MOST_COMPONENTS;
  return {
    id: "w",
    formula: w ? String.raw`w = \sum \alpha_i y_i x_i` : String.raw`w = \sum \alpha_i y_i \phi(x_i)`,
    symbol: w ? "w-sum" : "alpha",
    holds,
    numbers: () => (isShort ? vectorText(norm ? w : w.map(() => 0)) : `‖w‖ = ${num(norm)}`),
  };
}

/**
 * @param {Row[]} supporters
 * @returns {Condition}
 */
function balance(supporters) {
  const terms = supporters.map(({ alpha, label }) => alpha * label);
  const [up, down] = [1, -1].map((sign) => num(total(terms, (term) => Math.max(0, sign * term))));
  return {
    id: "balance",
    formula: String.raw`\sum \alpha_i y_i = 0`,
    symbol: "alpha",
    holds: addsUpTo(terms, 0),
    numbers: () => `${up} − ${down}`,
  };
}

/**
 * @param {Fit} answer
 * @param {Row[]} rows
 * @param {string} bound α's upper bound, as TeX.
 * @returns {Condition[]}
 */
export function conditionsOf(answer, rows, bound) {
  const isSoft = answer.C !== "inf";
  const voters = rows.filter(({ weight }) => weight > 0);
  const supporters = voters.filter(({ alpha }) => alpha > 0);
  /** @param {Row} row How far its constraint is from tight. */
  const spare = ({ label, index, slack }) => label * answer.result.decision[index] - 1 + (isSoft ? slack : 0);
  /** @type {(text: (row: Row) => string) => Condition["numbers"]} */
  const ofPoint = (text) => (row) => (row?.weight ? text(row) : undefined);

  /** @type {Condition[]} */
  const conditions = [
    stationarity(answer, supporters),
    balance(supporters),
    {
      id: "margin",
      formula: isSoft ? String.raw`y_i f(x_i) \ge 1 - \xi_i,\ \xi_i \ge 0` : String.raw`y_i f(x_i) \ge 1`,
      symbol: "band",
      holds: voters.every((row) => spare(row) >= -TOLERANCE && row.slack >= 0),
      numbers: ofPoint(
        ({ functional, slack }) => `${num(functional)} ≥ 1${isSoft ? ` − ${num(slack)}` : ""}`,
      ),
    },
    {
      id: "box",
      formula: isSoft ? String.raw`0 \le \alpha_i \le ${bound}` : String.raw`\alpha_i \ge 0`,
      symbol: "alpha",
      holds: voters.every(({ alpha, bound }) => alpha >= 0 && alpha <= bound * (1 + CANCELLATION)),
      numbers: ofPoint(({ alpha, bound }) =>
        isSoft ? `0 ≤ ${num(alpha)} ≤ ${num(bound)}` : `${num(alpha)} ≥ 0`,
      ),
    },
    {
      id: "tight",
      formula: String.raw`\alpha_i (y_i f(x_i) - 1${isSoft ? String.raw` + \xi_i` : ""}) = 0`,
      symbol: "support-vectors",
      holds: supporters.every((row) => Math.abs(spare(row)) <= TOLERANCE),
      numbers: ofPoint(({ alpha, functional }) => `${num(alpha)} × ${num(Math.max(0, functional - 1))}`),
    },
  ];
  if (!isSoft) return conditions;
  return conditions.concat({
    id: "slack",
    formula: String.raw`\mu_i \xi_i = 0,\ \mu_i = ${bound} - \alpha_i`,
    symbol: "xi",
    holds: voters.every(({ mu, slack }) => mu === 0 || slack <= TOLERANCE),
    numbers: ofPoint(({ mu, slack }) => `${num(mu)} × ${num(slack)}`),
  });
}
