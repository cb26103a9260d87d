"""Regression. α belongs to a point above the tube, and α* to one below it."""

from fractions import Fraction

from svm_playground.app.explain.writeup import tex
from svm_playground.app.explain.writeup.blocks import Block, PointTable, Prose
from svm_playground.app.explain.writeup.losses.wording import (
    ALPHA,
    XI,
    Terms,
    Wording,
    compared,
    quadratic_terms,
)
from svm_playground.app.language import translate
from svm_playground.solver.explain.rational.solution import ExactSolution

EPSILON = r"\varepsilon"


class Tube(Wording):
    multipliers = (r"\alpha_i", r"\alpha_i^*")
    beta = r"(\alpha_i - \alpha_i^*)"
    slacks = r"\xi, \xi^*"
    loss = r"(\xi_i + \xi_i^*)"

    def _starred(self, symbol: str, k: int) -> str:
        return self.sub(symbol, self.problem.point[k]) + ("" if self.problem.sign[k] > 0 else "^*")

    def multiplier(self, k: int) -> str:
        return self._starred(ALPHA, k)

    def question(self) -> str:
        return translate(
            "Find the support vector regression for these points, with {C} and {epsilon}.",
            C=f"$C = {self.price}$",
            epsilon=f"${EPSILON} = {tex.given(self.problem.epsilon)}$",
        )

    def target(self, y: Fraction) -> str:
        return tex.given(y)

    def primal_idea(self) -> str:
        return translate(
            "Make the function flat and the slack small. "
            "Each point gives two constraints, one for each edge of the tube."
        )

    def constraint(self, k: int, signed_f: Terms) -> list[str]:
        problem = self.problem
        y = tex.given(problem.sign[k] * problem.y[problem.point[k]])
        error = [(y, ""), *((tex.negated(factor), symbol) for factor, symbol in signed_f)]
        allowed = tex.signed([(tex.given(problem.epsilon), ""), ("1", self._starred(XI, k))])
        return [*tex.signed(error), rf"\le {' '.join(allowed)}"]

    def slack_rule(self) -> str:
        return r"\xi_i, \xi_i^* \ge 0"

    def dual_idea(self) -> str:
        return translate(
            "Give a point's two constraints the multipliers {pair}, and set the Lagrangian's derivatives "
            "to zero. With {beta}, this remains:",
            pair=r"$\alpha_i, \alpha_i^*$",
            beta=r"$\beta_i = \alpha_i - \alpha_i^*$",
        )

    def dual_gain(self) -> str:
        return rf"\sum_i y_i \beta_i - {EPSILON} \sum_i (\alpha_i + \alpha_i^*)"

    def dual_form(self) -> str:
        return tex.wrap([self.dual_gain(), r"- \frac{1}{2} \sum_i \sum_j \beta_i \beta_j K_{ij}"], "{}")

    def dual_terms(self) -> Terms:
        problem, beta = self.problem, [symbol for _, symbol in self.balance()]
        gains = [(tex.given(y), symbol) for y, symbol in zip(problem.y, beta, strict=True)]
        tube = (tex.given(-problem.epsilon), r"\sum_i (\alpha_i + \alpha_i^*)")
        return [*gains, tube, *quadratic_terms(problem.gram, beta)]

    def balance(self) -> Terms:
        return [("1", self.sub(r"\beta", i)) for i in range(len(self.problem.y))]

    def free_idea(self) -> str:
        return translate(
            "A point whose multiplier is off its bounds lies on the tube's edge: {above} for {alpha}, "
            "and {below} for {starred}. With the known multipliers put in, and the dual's equality, that is",
            above=f"$f(x_i) = y_i - {EPSILON}$",
            alpha=r"$\alpha_i$",
            below=f"$f(x_i) = y_i + {EPSILON}$",
            starred=r"$\alpha_i^*$",
        )

    def free_equations(self) -> list[str]:
        return [rf"\sum_j \beta_j K_{{ij}} + b &= y_i \mp {EPSILON}", r"\sum_j \beta_j &= 0"]

    def edge(self, k: int) -> str:
        return f"{self.sub('y', self.problem.point[k])} {'-' if self.problem.sign[k] > 0 else '+'} {EPSILON}"

    def conclusion(self, solution: ExactSolution, function: Block) -> list[Block]:
        if not solution.squared_norm:
            return [Prose(translate("Since $w = 0$, the prediction is the same everywhere:")), function]
        return [Prose(translate("The prediction for a new point is")), function]

    def kkt_rules(self) -> list[str]:
        rules = [rf"r_i = y_i - f(x_i), \quad \beta_i = 0 &\Rightarrow |r_i| \le {EPSILON}"]
        for alpha, error in zip(self.multipliers, ("r_i", "-r_i"), strict=True):
            rules.append(rf"0 < {alpha} < {self.ceiling} &\Rightarrow {error} = {EPSILON}")
            rules.append(rf"{alpha} = {self.ceiling} &\Rightarrow {error} \ge {EPSILON}")
        return rules

    def kkt_table(self, solution: ExactSolution) -> PointTable:
        problem = self.problem
        table = PointTable(["i", *self.multipliers, "r_i", r"\xi_i + \xi_i^*"], [])
        pairs = solution.alpha.reshape(2, -1).T
        for i, error in enumerate(problem.y - solution.decision):
            limit, name = (problem.epsilon, EPSILON) if error >= 0 else (-problem.epsilon, f"-{EPSILON}")
            cells = [compared(error, limit, name), tex.fraction(solution.slack[i])]
            shown = cells if problem.weight[i] else ["", ""]
            table.rows.append([str(problem.number(i)), *map(tex.fraction, pairs[i]), *shown])
        return table
