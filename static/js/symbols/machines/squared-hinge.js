// Squared slack: α has no upper bound, and grows with its point's slack.

import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { box, slackInProportion } from "./conditions.js";
import { hinge, MARGIN_LOSSES } from "./hinge.js";
import { boundSymbol, DIGITS, normTerm, priceOf, productOf, slackTerm, sumOf } from "./notation.js";

/** @import { Machine } from "./index.js" */

const { raw } = String;
const [HINGE, ZERO_ONE] = MARGIN_LOSSES;

/** @type {Machine} */
export const squaredHinge = {
  ...hinge,
  columns: (answer) => hinge.columns(answer).filter((key) => key !== "mu"),

  caseOf(row, answer) {
    if (row.alpha === 0) return hinge.caseOf(row, answer);
    const values = { xi: num(row.slack), alpha: num(row.alpha), rule: row.weight === 1 ? "2Cξ" : "2Csξ" };
    return t(
      "ξ = {xi} > 0, so α = {rule} = {alpha}: it is a support vector. With squared slack α has no bound, and the farther a point strays, the harder it pulls.",
      values,
    );
  },

  primal: (answer) => ({
    ...hinge.primal(answer),
    terms: [normTerm(answer), slackTerm(answer, raw`\xi_i^2`, 2)],
  }),

  dual(answer) {
    const { unknowns, terms } = hinge.dual(answer);
    const ridge = sumOf(({ alpha, weight }) => alpha ** 2 / (4 * priceOf(answer) * weight));
    const tex = raw`\sum \alpha_i^2 / (4 ${boundSymbol()})`;
    return {
      unknowns,
      terms: [...terms, { id: "ridge-term", sign: "-", tex, text: num(ridge, DIGITS), symbol: "xi" }],
      constraints: [raw`\sum \alpha_i y_i = 0,\quad \alpha_i \ge 0`],
      note: t("This is the hard margin's dual, with 1/(2C) added to the Gram matrix's diagonal."),
    };
  },

  conditions(answer) {
    const own = [
      box(raw`\alpha_i \ge 0`),
      slackInProportion(answer, raw`\xi_i = \alpha_i / (2 ${boundSymbol()})`),
    ];
    return hinge
      .conditions(answer)
      .map((condition) => own.find(({ id }) => id === condition.id) ?? condition);
  },

  intercept: (answer) => raw`b = y_j (1 - \xi_j) - \sum \alpha_i y_i ${productOf(answer)}`,

  loss(answer) {
    const view = hinge.loss(answer);
    return {
      ...view,
      losses: [
        {
          id: "hinge",
          title: t("Squared hinge"),
          formula: "[1 - yf]_+^2",
          of: (margin) => HINGE.of(margin) ** 2,
        },
        { ...HINGE, id: "absolute" },
        ZERO_ONE,
      ],
      sum: `${view.sum}^2`,
    };
  },
};
