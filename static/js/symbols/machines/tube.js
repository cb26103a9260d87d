// Regression. α and ξ belong to a point above the tube, and α* and ξ* to one below it.

import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { epsilonOf } from "../rows.js";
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
  largestOf,
  normTerm,
  productOf,
  quadraticTerm,
  roundReach,
  slackTerm,
  sumOf,
  weightSymbol,
} from "./notation.js";

/** @import { Machine } from "./index.js" */

const { raw } = String;
const FACTOR = raw`(\alpha_i - \alpha_i^*)`;
const BOTH = raw`(\alpha_i + \alpha_i^*)`;
/** Stands for α or α*, and so on, whichever is on the point's side of the curve. */
const EITHER = "^{(*)}";

const boxFormula = () => raw`0 \le \alpha_i, \alpha_i^* \le ${boundSymbol()}`;

/** @type {Machine["caseOf"]} */
function caseOf(row, answer) {
  const [own, other] = row.label > 0 ? ["", "*"] : ["*", ""];
  const values = {
    error: apartFrom(Math.abs(row.functional), epsilonOf(answer)),
    alpha: `α${own}`,
    other: `α${other}`,
    xi: `ξ${own}`,
    size: apartFrom(row.alpha, row.bound),
    slack: num(row.slack),
    bound: boundText(row),
  };
  if (row.role === "inside_tube")
    return t(
      "|y − f(x)| = {error} < ε forces α = α* = 0: it lies inside the tube, and the curve does not depend on it.",
      values,
    );
  if (row.alpha === 0)
    return t(
      "|y − f(x)| = ε and yet α = α* = 0: it touches the tube's edge without holding it, so it is not a support vector.",
    );
  const pull = row.label > 0 ? t("It pulls the curve up.") : t("It pulls the curve down.");
  if (row.role === "outside_tube")
    return `${t("{xi} = {slack} > 0 forces {alpha} = {bound}, and {other} = 0: it is a support vector outside the tube.", values)} ${pull}`;
  if (row.mu === 0)
    return `${t("{alpha} has reached its bound {bound}, but {xi} = 0: it is a support vector, still just on the tube's edge.", values)} ${pull}`;
  return `${t("0 < {alpha} = {size} < {bound} forces {xi} = 0 and |y − f(x)| = ε: it is a free support vector, exactly on the tube's edge.", values)} ${pull}`;
}

/** @type {Machine} */
export const tube = {
  columns: () => ["target", "weight", "residual", "above", "below", "slack"],
  roles: { inside_tube: t("inside"), on_tube: t("on edge"), outside_tube: t("outside") },
  invitation: () => t("α belongs to a point above the curve, and α* to one below it."),
  caseOf,

  primal(answer) {
    const { nu } = answer.sent;
    const f = raw`w \cdot ${featuresOf(answer)}`;
    return {
      unknowns: raw`w,b,\xi,\xi^*`,
      terms: [normTerm(answer), slackTerm(answer, raw`(\xi_i + \xi_i^*)`)],
      constraints: [
        raw`y_i - ${f} - b \le \varepsilon + \xi_i,\quad \xi_i \ge 0`,
        raw`${f} + b - y_i \le \varepsilon + \xi_i^*,\quad \xi_i^* \ge 0`,
      ],
      note: nu
        ? t(
            "ν = {nu} chooses ε = {epsilon}: the ε at which the multipliers fill the share ν of their bounds, or else 0.",
            { nu: num(nu), epsilon: num(epsilonOf(answer)) },
          )
        : undefined,
    };
  },

  dual(answer) {
    const gain = sumOf(({ index, alpha, label }) => alpha * label * (answer.request.y?.[index] ?? 0));
    const width = `${num(epsilonOf(answer))} × ${num(
      sumOf(({ alpha }) => alpha),
      DIGITS,
    )}`;
    return {
      unknowns: raw`\alpha,\,\alpha^*`,
      terms: [
        {
          id: "alpha-term",
          sign: "+",
          tex: raw`\sum y_i ${FACTOR}`,
          text: num(gain, DIGITS),
          symbol: "alpha",
        },
        { id: "tube-term", sign: "-", tex: raw`\varepsilon \sum ${BOTH}`, text: width, symbol: "band" },
        quadraticTerm(answer, raw`${FACTOR} (\alpha_j - \alpha_j^*)`),
      ],
      constraints: [raw`\sum ${FACTOR} = 0,\quad ${boxFormula()}`],
    };
  },

  conditions(answer) {
    const epsilon = epsilonOf(answer);
    const [alpha, xi] = [raw`\alpha_i${EITHER}`, raw`\xi_i${EITHER}`];
    return [
      ...stationarity(answer, FACTOR),
      balance(FACTOR),
      ...nuTotal(answer, BOTH),
      feasibility(
        answer,
        raw`|y_i - f(x_i)| \le \varepsilon + ${xi}`,
        ({ functional, slack }) => `${num(Math.abs(functional))} ≤ ${num(epsilon)} + ${num(slack)}`,
      ),
      box(boxFormula()),
      tightness(
        answer,
        raw`${alpha} (\varepsilon + ${xi} \mp (y_i - f(x_i))) = 0`,
        ({ functional }) => epsilon - Math.abs(functional),
      ),
      { ...slackOnlyAtBound(answer, boundSymbol()), formula: raw`(${boundSymbol()} - ${alpha})\, ${xi} = 0` },
    ];
  },

  intercept: (answer, { label }) =>
    raw`b = y_j ${label > 0 ? "-" : "+"} \varepsilon - \sum ${FACTOR} ${productOf(answer)}`,

  loss(answer) {
    const epsilon = epsilonOf(answer);
    const reach = roundReach(
      Math.max(
        1.5 * epsilon,
        largestOf(({ functional }) => Math.abs(functional)),
      ),
    );
    return {
      losses: [
        {
          id: "hinge",
          title: t("ε-insensitive"),
          formula: raw`[|r| - \varepsilon]_+`,
          of: (residual) => Math.max(0, Math.abs(residual) - epsilon),
        },
        { id: "absolute", title: t("Absolute"), formula: "|r|", of: Math.abs },
        { id: "squared", title: t("Squared"), formula: "r^2", of: (residual) => residual ** 2 },
      ],
      axis: t("Residual r = y − f(x)"),
      range: [-reach, reach],
      bends: [-epsilon, 0, epsilon],
      sum: raw`\sum ${weightSymbol()} [|y_i - f(x_i)| - \varepsilon]_+`,
    };
  },
};
