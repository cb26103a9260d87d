"""The parts α, w and b of a linear optimum, and what can be wrong with each."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from svm_playground.app.explain.writeup import tex
from svm_playground.app.explain.writeup.blocks import Prose
from svm_playground.app.explain.writeup.document import write_up
from svm_playground.app.language import translate
from svm_playground.app.practice.by_hand import solution_from
from svm_playground.app.practice.exercise import Exercise, Part, Slip, Values, Work
from svm_playground.app.practice.statement import equals, numbered, point_table
from svm_playground.solver.explain.rational.solution import ExactSolution


def unbalanced(total: Fraction, points: Sequence[int] = (), *, regresses: bool = False) -> Slip:
    """Multipliers that break the dual's equality."""
    terms = r"\sum (\alpha_i - \alpha_i^*)" if regresses else r"\sum \alpha_i y_i"
    message = translate("Yours give {sum}, and it must be 0.", sum=equals(terms, total))
    return Slip("unbalanced", message, points)


def find_the_optimum(solution: ExactSolution, question: str, hints: list[str]) -> Exercise:
    optimum = Optimum(solution)
    return Exercise(
        solution.problem,
        statement=[Prose(question), point_table(solution.problem)],
        parts=[*optimum.line_parts(), optimum.multiplier_part()],
        hints=hints,
        worked=lambda: write_up(solution)[1:],
        line=line_of,
    )


def line_of(work: Work) -> Values | None:
    return work["w"] + work["b"] if "w" in work and "b" in work else None


def listed(points: list[int]) -> str:
    return "$" + ", ".join(tex.sub("x", i) for i in points) + "$"


class Optimum:
    def __init__(self, solution: ExactSolution) -> None:
        self.solution, self.problem = solution, solution.problem
        self.regresses = self.problem.loss == "tube"
        self.multipliers_id = "dual_coef" if self.regresses else "alpha"
        self.w: Values = tuple(solution.beta @ self.problem.X)

    def line_parts(self) -> list[Part]:
        symbols = [f"w^{{({k + 1})}}" for k in range(len(self.w))] if len(self.w) > 1 else ["w"]
        title = translate("The slope") if self.regresses else translate("The normal vector")
        return [
            Part("w", title, symbols, self.w, self._following_w, self._line_slip),
            Part("b", translate("The intercept"), ["b"], (self.solution.b,), self._following_b, self._b_slip),
        ]

    def multiplier_part(self) -> Part:
        count = len(self.problem.y)
        symbols = numbered(r"\alpha", count)
        if self.regresses:
            symbols = [f"{symbol} - {symbol}^*" for symbol in symbols]
        return Part(
            self.multipliers_id,
            translate("The multipliers"),
            symbols,
            tuple(self.solution.beta if self.regresses else self.solution.alpha),
            diagnose=lambda work: self._multiplier_slip(self._own(work)),
            is_right=lambda values: self._own({self.multipliers_id: values}).is_optimal(),
        )

    def _own(self, work: Work) -> ExactSolution:
        """What the student's multipliers describe. Where they were not asked for, the true ones."""
        if (values := work.get(self.multipliers_id)) is None:
            return self.solution
        if self.regresses:
            return solution_from(self.problem, values)
        return ExactSolution(self.problem, np.array(values, object))

    def _following_w(self, work: Work) -> Iterator[Values]:
        if any(w := tuple(self._own(work).beta @ self.problem.X)):
            yield w

    def _following_b(self, work: Work) -> Iterator[Values]:
        if not any(work["w"]):
            return
        if (scale := self._scale(work["w"])) is not None and not self.regresses:
            yield (scale * self.solution.b,)
        for k in {*self.solution.free, *self._own(work).free}:
            yield (self.problem.edge[k] - self.problem.X[self.problem.point[k]] @ work["w"],)

    def _scale(self, w: Values) -> Fraction | None:
        """The λ for which w is λ times the true one, if there is one."""
        scale: Fraction = np.array(w, object) @ np.array(self.w, object) / self.solution.squared_norm
        return scale if w == tuple(scale * entry for entry in self.w) else None

    def _b_slip(self, work: Work) -> Slip | None:
        problem = self.problem
        off_the_margin = [k for k, b in enumerate(self.solution.tight_b) if (b,) == work["b"]]
        if work.get("w", self.w) != self.w or not off_the_margin:
            return self._line_slip(work)
        i = int(problem.point[off_the_margin[0]])
        message = translate(
            "This $b$ comes from {point}. "
            "Only a point whose multiplier lies strictly between its bounds gives $b$.",
            point=listed([i]),
        )
        return Slip("wrong_point", message, [i])

    def _line_slip(self, work: Work) -> Slip | None:
        if line_of(work) is None:
            return None
        problem, (b,) = self.problem, work["b"]
        scale = self._scale(work["w"])
        if scale and not self.regresses and b == scale * self.solution.b:
            return _same_line_slip(scale, self.solution.free)
        w = np.array(work["w"], object)
        shortfall = np.maximum(problem.sign * (problem.edge - (problem.X @ w + b)[problem.point]), 0)
        if problem.C is None and shortfall.any():
            worst = int(shortfall.argmax())
            message = translate(
                r"Your line breaks the constraint of {point}: it has {margin}, and needs at least 1.",
                point=listed([worst]),
                margin=equals("y f(x)", 1 - shortfall[worst]),
            )
            return Slip("broken_constraint", message, np.flatnonzero(shortfall).tolist())
        if problem.C is None:
            message = translate("Your line meets every constraint, but another does so with a wider margin.")
            return Slip("not_optimal", message)
        message = translate(
            "Your line costs {cost}. Another costs less.",
            cost=equals(r"\tfrac{1}{2}\|w\|^2 + C \sum \xi_i", w @ w / 2 + problem.C * shortfall.sum()),
        )
        return Slip("not_optimal", message, problem.point[shortfall > 0].tolist())

    def _multiplier_slip(self, own: ExactSolution) -> Slip:
        point = self.problem.point
        if (own.alpha < 0).any():
            message = translate(r"A multiplier is never negative. The class's sign is in $y_i$.")
            return Slip("outside_box", message, point[own.alpha < 0].tolist())
        if (above := own.alpha > self.problem.bound).any():
            return Slip("outside_box", translate("No multiplier may be above $C$."), point[above].tolist())
        if total := own.beta.sum():
            return unbalanced(total, regresses=self.regresses)
        if self.regresses and (own.beta == -self.solution.beta).all():
            return Slip(
                "flipped_sign", translate("The signs are flipped. A point above the line pulls it up.")
            )
        message = translate(
            "These multipliers are allowed, but others give the dual objective more than their {value}.",
            value=f"${tex.fraction(own.dual)}$",
        )
        return Slip("not_optimal", message)


def _same_line_slip(scale: Fraction, on_margin: list[int]) -> Slip:
    if scale < 0:
        message = translate(
            "The line is right, but its sign is flipped: $f$ must be positive on the +1 side."
        )
        return Slip("flipped_sign", message)
    message = translate(
        "The line is right, but not its scale. The points on its margin have {margin}, and need exactly 1.",
        margin=equals("y f(x)", scale),
    )
    return Slip("not_scaled", message, on_margin)
