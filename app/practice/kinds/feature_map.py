"""Map points that no line separates by a given φ, and find the hard margin among their features."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from svm_playground.app.explain.writeup import tex
from svm_playground.app.explain.writeup.blocks import Prose, SolutionSection
from svm_playground.app.explain.writeup.document import write_up
from svm_playground.app.explain.writeup.formulas import feature_map_tex
from svm_playground.app.language import translate
from svm_playground.app.practice.by_hand import are_simple, hard_margin
from svm_playground.app.practice.draws import Draws
from svm_playground.app.practice.exercise import Diagnosis, Exercise, Kind, Part, Values, Work
from svm_playground.app.practice.optimum import Optimum
from svm_playground.app.practice.statement import factor, listed, point_table, step
from svm_playground.solver import NotSeparable, TooLarge
from svm_playground.solver.explain.rational.arithmetic import as_fractions
from svm_playground.solver.explain.rational.formulas import exact_features, value_of
from svm_playground.solver.explain.rational.problem import exact_problem
from svm_playground.solver.explain.rational.solution import ExactSolution, solve_exactly
from svm_playground.solver.formulas.formula import Formula
from svm_playground.solver.kernels.mapped import FeatureMap

COUNT = 4
FEATURE_MAPS = (
    ("x1^2", "x2^2"),
    ("x1", "x2^2"),
    ("x1^2", "x2"),
    ("x1", "x1*x2"),
    ("x1 + x2", "x1*x2"),
    ("x1", "x1^2 + x2^2"),
)


class MappedOptimum:
    """`flat` is the linear optimum on the features, and `new` has the features of the new point."""

    def __init__(self, flat: ExactSolution, new: list[int]) -> None:
        self.flat, self.new, self.optimum = flat, new, Optimum(flat)
        self.features: Values = tuple(flat.problem.X.ravel())
        self.f = self.decision({"w": self.optimum.w, "b": (flat.b,)})

    def decision(self, work: Work) -> Values:
        return (np.array(work["w"], object) @ self.new + work["b"][0],)

    def diagnose_features(self, work: Work) -> Diagnosis:
        pairs = enumerate(zip(work["features"], self.features, strict=True))
        points = sorted({k // 2 for k, (given, right) in pairs if given != right})
        message = translate(r"Put {points} into $\phi$ again. Mind the signs.", points=listed(points))
        return Diagnosis("wrong_features", message, points)

    def following_features(self, part: Part) -> Part:
        """The part, which is also right if it is the optimum for the student's own features."""

        def follows(work: Work) -> Iterator[Values]:
            yield from part.follows(work)
            if work["features"] != self.features:
                X = np.array(work["features"], object).reshape(COUNT, 2)
                with suppress(NotSeparable, TooLarge):
                    own = solve_exactly(replace(self.flat.problem, X=X))
                    yield {"w": tuple(own.beta @ X), "b": (own.b,), "alpha": tuple(own.alpha)}[part.id]

        return replace(part, follows=follows)

    def parts(self) -> list[Part]:
        symbols = [rf"\phi^{{({k + 1})}}(x_{i + 1})" for i in range(COUNT) for k in range(2)]
        optimum = [*self.optimum.line_parts(), self.optimum.multiplier_part()]
        return [
            Part(
                "features", translate("The features"), symbols, self.features, diagnose=self.diagnose_features
            ),
            *map(self.following_features, optimum),
            Part(
                "decision",
                translate("The decision value"),
                ["f(z)"],
                self.f,
                lambda work: [self.decision(work)],
            ),
        ]

    def hints(self) -> list[str]:
        return [
            translate(r"Put each point into $\phi$, and sketch the results. There a line separates them."),
            translate(
                "The support vectors are {points}. Every other multiplier is 0.",
                points=listed(self.flat.free),
            ),
            translate(
                r"Each support vector has $w \cdot \phi(x_i) + b = y_i$. "
                r"Put $w = \sum \alpha_i y_i \phi(x_i)$ into those equations, "
                r"and add $\sum \alpha_i y_i = 0$."
            ),
        ]

    def last_step(self) -> SolutionSection:
        pairs = zip(self.optimum.w, map(Fraction, self.new), strict=True)
        products = " + ".join(rf"{factor(w)} \cdot {factor(value)}" for w, value in pairs)
        rows = [
            rf"\phi(z) &= {tex.point(map(str, self.new))}",
            f"f(z) &= {products} + {factor(self.flat.b)}",
            f"&= {tex.fraction(self.f[0])}",
        ]
        return step("decision", translate("The decision value"), translate("Do the same with $z$."), rows)


def _mapped(formulas: list[Formula], points: list[list[int]]) -> list[list[int]]:
    return [[int(value_of(formula, x, x).fraction) for formula in formulas] for x in as_fractions(points)]


def is_separable(X: list[list[int]], y: list[int]) -> bool:
    """For four points in the plane. Most draws fail this check, and a fit for each would be slow."""
    a, b, c, d = X
    # The only λ, up to scale, with Σλᵢxᵢ = 0 and Σλᵢ = 0. The hulls meet if its signs are the classes'.
    dependence = [_area(b, c, d), -_area(a, c, d), _area(a, b, d), -_area(a, b, c)]
    if any(dependence):
        signed = [weight * label for weight, label in zip(dependence, y, strict=True)]
        return min(signed) < 0 < max(signed)
    # The points lie on one line, and comparing them as lists orders them along it.
    positive, negative = ([x for x, label in zip(X, y, strict=True) if label == side] for side in (1, -1))
    return max(positive) < min(negative) or max(negative) < min(positive)


def _area(a: list[int], b: list[int], c: list[int]) -> int:
    """Twice the triangle's signed area."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def draw(draws: Draws) -> Exercise | None:
    *X, new_point = draws.points(COUNT + 1, -2, 2)
    y, texts = draws.labels(COUNT), draws.choice(FEATURE_MAPS)
    if is_separable(X, y):
        return None
    formulas = FeatureMap(texts, 2).formulas
    *features, new = _mapped(formulas, [*X, new_point])
    if not is_separable(features, y) or (flat := hard_margin(features, y)) is None:
        return None
    mapped, plain = MappedOptimum(flat, new), exact_problem(X, y, "inf")
    if not (are_simple(mapped.f) and all(mapped.f)):
        return None
    problem = replace(plain, linear=False, own=exact_features(formulas, plain.X))
    question = translate(
        "No line separates these points. Map them by {map}, find the hard margin in that space, "
        "and then $f(z)$ at the new point {z}.",
        map=f"${feature_map_tex(formulas, 2)}$",
        z=f"$z = {tex.point(map(str, new_point))}$",
    )
    return Exercise(
        problem,
        statement=[Prose(question), point_table(problem)],
        parts=mapped.parts(),
        hints=mapped.hints(),
        worked=lambda: [*write_up(ExactSolution(problem, flat.alpha))[1:], mapped.last_step()],
        new_point=new_point,
    )


KIND = Kind("feature-map", lambda: translate("Solve with a given φ"), "own-kernels", draw, out_of=5)
