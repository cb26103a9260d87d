"""The hard and the soft margin."""

from fractions import Fraction

from svm_playground.app.explain.writeup import tex
from svm_playground.app.explain.writeup.blocks import Block, Formula, PointTable, Prose
from svm_playground.app.explain.writeup.losses.wording import XI, Terms, Wording, compared, quadratic_terms
from svm_playground.app.language import translate
from svm_playground.solver.explain.rational.solution import ExactSolution


class Hinge(Wording):
    def question(self) -> str:
        if self.problem.C is None:
            return translate("Find the hard-margin support vector machine for these points.")
        return translate(
            "Find the soft-margin support vector machine for these points, with {C}.",
            C=f"$C = {self.price}$",
        )

    def target(self, y: Fraction) -> str:
        return f"{int(y):+}"

    def primal_idea(self) -> str:
        if self.problem.C is None:
            return translate("The widest margin has the shortest $w$. Each point gives one constraint.")
        return translate("Make the margin wide and the slack small. Each point gives one constraint.")

    def constraint(self, k: int, signed_f: Terms) -> list[str]:
        return [*tex.signed(signed_f), r"\ge 1" if self.problem.C is None else rf"\ge 1 - {self.sub(XI, k)}"]

    def slack_rule(self) -> str | None:
        return None if self.problem.C is None else r"\xi_i \ge 0"

    def dual_idea(self) -> str:
        return translate(
            "Give each constraint a multiplier, and set the Lagrangian's derivatives to zero. This remains:"
        )

    def dual_gain(self) -> str:
        return r"\sum_i \alpha_i"

    def dual_form(self) -> str:
        return r"\sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j K_{ij}"

    def dual_terms(self) -> Terms:
        alpha = [*map(self.multiplier, range(len(self.problem.y)))]
        return [("1", symbol) for symbol in alpha] + quadratic_terms(self.problem.curvature, alpha)

    def balance(self) -> Terms:
        return [(str(y), self.multiplier(i)) for i, y in enumerate(self.problem.y)]

    def free_idea(self) -> str:
        return translate(
            "A point whose multiplier is off its bounds lies on the margin, so {rule}. "
            "With the known multipliers put in, and the dual's equality, that is",
            rule="$f(x_i) = y_i$",
        )

    def free_equations(self) -> list[str]:
        return [r"\sum_j \alpha_j y_j K_{ij} + b &= y_i", r"\sum_j \alpha_j y_j &= 0"]

    def edge(self, k: int) -> str:
        return self.sub("y", k)

    def conclusion(self, solution: ExactSolution, function: Block) -> list[Block]:
        if not solution.squared_norm:
            flat = translate("Since $w = 0$, the decision function is constant and there is no boundary:")
            return [Prose(flat), function]
        return [
            Prose(translate("The boundary is $f(x) = 0$, and a new point takes the sign of")),
            function,
            Prose(translate("The margin's width is")),
            Formula(rf"\frac{{2}}{{\|w\|}} {tex.root(4 / solution.squared_norm)}"),
        ]

    def kkt_rules(self) -> list[str]:
        idle = r"\alpha_i = 0 &\Rightarrow y_i f(x_i) \ge 1"
        if self.problem.C is None:
            return [idle, r"\alpha_i > 0 &\Rightarrow y_i f(x_i) = 1"]
        return [
            idle,
            rf"0 < \alpha_i < {self.ceiling} &\Rightarrow y_i f(x_i) = 1",
            rf"\alpha_i = {self.ceiling} &\Rightarrow y_i f(x_i) \le 1",
        ]

    def kkt_table(self, solution: ExactSolution) -> PointTable:
        problem, soft = self.problem, self.problem.C is not None
        table = PointTable(["i", r"\alpha_i", "y_i f(x_i)", *[r"\xi_i"] * soft], [])
        for i, margin in enumerate(problem.y * solution.decision):
            cells = [compared(margin, Fraction(1), "1"), *[tex.fraction(solution.slack[i])] * soft]
            shown = cells if problem.weight[i] else [""] * len(cells)
            table.rows.append([str(problem.number(i)), tex.fraction(solution.alpha[i]), *shown])
        return table
