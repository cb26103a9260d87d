// The hard and the soft margin.

import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { isOnWrongSide } from "../answer.js";
import { normOf } from "../rows.js";
import {
  balance,
  box,
  feasibility,
  nuTotal,
  slackOnlyAtBound,
  stationarity,
  tightness,
} from "./conditions.js";
import {
  apartFrom,
  boundSymbol,
  boundText,
  DIGITS,
  featuresOf,
  isDefinite,
  isStraight,
  largestOf,
  normTerm,
  productOf,
  quadraticTerm,
  roundReach,
  slackTerm,
  sumOf,
  weightSymbol,
} from "./notation.js";

/** @import { MachineFit, Row } from "../rows.js" */
/** @import { Loss, Machine } from "./index.js" */

const { raw } = String;
const FACTOR = raw`\alpha_i y_i`;

/** @type {Loss[]} */
export const MARGIN_LOSSES = [
  { id: "hinge", title: t("Hinge"), formula: "[1 - yf]_+", of: (margin) => Math.max(0, 1 - margin) },
  {
    id: "zero-one",
    title: t("0-1"),
    formula: raw`I(\hat y \ne y)`,
    of: (margin, label = -1) => Number(isOnWrongSide(label, margin)),
  },
  { id: "perceptron", title: t("Perceptron"), formula: "[-yf]_+", of: (margin) => Math.max(0, -margin) },
  {
    id: "logistic",
    title: t("Logistic"),
    formula: raw`\ln(1 + e^{-yf})`,
    of: (margin) => Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin))),
  },
];

/**
 * @param {Row} row
 * @param {Record<string, string>} values
 */
function onEdge({ alpha, mu }, values) {
  if (alpha === 0)
    return t(
      "y·f(x) = 1 and yet α = 0: it touches its edge of the band without holding it, so it is not a support vector.",
    );
  if (mu === Infinity)
    return t(
      "α = {alpha} > 0 forces y·f(x) = 1: it is a support vector, exactly on its edge of the band.",
      values,
    );
  if (mu === 0)
    return t(
      "α has reached its bound {bound}, so μ = 0 would allow slack, but ξ = 0: it is a support vector, still just on its edge.",
      values,
    );
  return t(
    "0 < α = {alpha} < {bound}, so μ > 0 forces ξ = 0 and α > 0 forces y·f(x) = 1: it is a free support vector, exactly on its edge.",
    values,
  );
}

/**
 * @param {Row} row
 * @param {Record<string, string>} values
 */
function violating({ role }, values) {
  if (role === "inside")
    return t(
      "0 < ξ = {xi} < 1 forces μ = 0, so α = {bound}: it is a support vector inside the band, and still classified correctly.",
      values,
    );
  if (role === "on_boundary")
    return t("ξ = 1 forces μ = 0, so α = {bound}: it is a support vector exactly on the boundary.", values);
  return t(
    "ξ = {xi} > 1 forces μ = 0, so α = {bound}: it is a support vector across the boundary, and misclassified.",
    values,
  );
}

/** @type {Machine["caseOf"]} */
function caseOf(row, answer) {
  const values = {
    margin: apartFrom(row.functional, 1),
    alpha: apartFrom(row.alpha, row.bound),
    xi: apartFrom(row.slack, 1),
    bound: boundText(row),
  };
  if (row.role === "outside")
    return t(
      "y·f(x) = {margin} > 1 forces α = 0: it lies outside the band, and the boundary does not depend on it.",
      values,
    );
  if (row.role === "on_margin") return onEdge(row, values);
  if (!isDefinite(answer)) return violating(row, values);
  const norm = normOf(answer);
  if (!norm)
    return t(
      "ξ = {xi} > 0 forces μ = 0, so α = {bound}. With w = 0 there is no band to measure it from.",
      values,
    );
  const distance = num(row.slack / norm);
  const where = isStraight(answer)
    ? t("It is ξ/‖w‖ = {distance} from its own edge.", { distance })
    : t("In feature space it is ξ/‖w‖ = {distance} from its own edge.", { distance });
  return `${violating(row, values)} ${where}`;
}

/** @type {(answer: MachineFit) => string} */
const boxOf = ({ C }) => (C === "inf" ? raw`\alpha_i \ge 0` : raw`0 \le \alpha_i \le ${boundSymbol()}`);

/** @type {Machine} */
export const hinge = {
  columns: (answer) => [
    "label",
    "weight",
    "alpha",
    ...(answer.C === "inf" ? [] : ["mu", "slack"]),
    "functional",
    ...(isDefinite(answer) ? ["geometric"] : []),
  ],
  roles: {
    outside: t("outside"),
    on_margin: t("on edge"),
    inside: t("inside"),
    on_boundary: t("f = 0"),
    misclassified: t("wrong"),
  },
  invitation: () => t("yf is the functional margin, and yf/‖w‖ the geometric."),
  caseOf,

  primal(answer) {
    const margin = raw`y_i (w \cdot ${featuresOf(answer)} + b) \ge 1`;
    if (answer.C === "inf") return { unknowns: raw`w,\,b`, terms: [normTerm(answer)], constraints: [margin] };
    const { nu } = answer.sent;
    return {
      unknowns: raw`w,\,b,\,\xi`,
      terms: [normTerm(answer), slackTerm(answer, raw`\xi_i`)],
      constraints: [raw`${margin} - \xi_i,\quad \xi_i \ge 0`],
      note: nu
        ? t("ν = {nu} chooses C = {C}: the C at which the multipliers fill the share ν of their bounds.", {
            nu: num(nu),
            C: num(answer.C),
          })
        : undefined,
    };
  },

  dual: (answer) => ({
    unknowns: raw`\alpha`,
    terms: [
      {
        id: "alpha-term",
        sign: "+",
        tex: raw`\sum \alpha_i`,
        text: num(
          sumOf(({ alpha }) => alpha),
          DIGITS,
        ),
        symbol: "alpha",
      },
      quadraticTerm(answer, raw`\alpha_i \alpha_j y_i y_j`),
    ],
    constraints: [raw`\sum ${FACTOR} = 0,\quad ${boxOf(answer)}`],
  }),

  conditions(answer) {
    const isSoft = answer.C !== "inf";
    return [
      ...stationarity(answer, FACTOR),
      balance(FACTOR),
      ...nuTotal(answer, raw`\alpha_i`),
      feasibility(
        answer,
        isSoft ? raw`y_i f(x_i) \ge 1 - \xi_i,\ \xi_i \ge 0` : raw`y_i f(x_i) \ge 1`,
        ({ functional, slack }) => `${num(functional)} ≥ 1${isSoft ? ` − ${num(slack)}` : ""}`,
      ),
      box(boxOf(answer)),
      tightness(
        answer,
        raw`\alpha_i (y_i f(x_i) - 1${isSoft ? raw` + \xi_i` : ""}) = 0`,
        ({ functional }) => functional - 1,
      ),
      ...(isSoft ? [slackOnlyAtBound(answer, boundSymbol())] : []),
    ];
  },

  intercept: (answer) => raw`b = y_j - \sum ${FACTOR} ${productOf(answer)}`,

  loss() {
    const reach = roundReach(
      Math.max(
        2,
        largestOf(({ functional }) => -functional),
      ),
    );
    return {
      losses: MARGIN_LOSSES,
      axis: t("Functional margin y·f(x)"),
      range: [-reach, Math.max(3, reach / 2)],
      bends: [0, 1],
      sum: raw`\sum ${weightSymbol()} [1 - y_i f(x_i)]_+`,
    };
  },
};
