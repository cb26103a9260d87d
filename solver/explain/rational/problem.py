"""A problem with each of its numbers read as a fraction."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np

from svm_playground.solver.errors import InvalidInput, TooLarge
from svm_playground.solver.explain.rational.arithmetic import Fractions, decimal, decimals, require_printable
from svm_playground.solver.problem import Problem

MAX_FEATURES = 20

Monomial = tuple[int, ...]  # the features that are multiplied: (0, 0, 1) is x⁽¹⁾x⁽¹⁾x⁽²⁾


@dataclass(frozen=True)
class ExactProblem:
    """The kernel is (γ x·z + coef0)^degree, which with the defaults is the linear one."""

    X: Fractions
    y: Fractions
    weight: Fractions
    C: Fraction | None  # None is the hard margin
    linear: bool = True
    gamma: Fraction = Fraction(1)
    coef0: Fraction = Fraction(0)
    degree: int = 1

    @cached_property
    def gram(self) -> Fractions:
        gram: Fractions = (self.gamma * (self.X @ self.X.T) + self.coef0) ** self.degree
        require_printable(gram.ravel())
        return gram

    @cached_property
    def bound(self) -> Fractions:
        if self.C is None:
            return np.array([math.inf if weight else weight for weight in self.weight], object)
        return np.asarray(self.weight * self.C)

    def term_count(self) -> int:
        """How many terms `expand` can give."""
        return math.comb(self.X.shape[1] + self.degree, self.degree)

    def expand(self, beta: Fractions) -> dict[Monomial, Fraction]:
        """Σ βᵢK(xᵢ, x) multiplied out by the multinomial theorem, highest power first."""
        terms: dict[Monomial, Fraction] = {}
        for power in range(self.degree, -1, -1):
            factor = self.gamma**power * self.coef0 ** (self.degree - power)
            for monomial in combinations_with_replacement(range(self.X.shape[1]), power):
                repeats = math.prod(math.factorial(monomial.count(k)) for k in set(monomial))
                ways = math.perm(self.degree, power) // repeats
                terms[monomial] = ways * factor * (beta @ self.X[:, list(monomial)].prod(axis=1))
        return terms


def read_exactly(problem: Problem, scaled_gamma: bool = False) -> ExactProblem:
    """`scaled_gamma` says that γ was given as "scale", so that its double is only an approximation."""
    kernel = problem.kernel
    if kernel.name not in ("linear", "poly"):
        raise InvalidInput(
            "Only the linear and polynomial kernels have a solution in fractions. Choose one of them.",
            loc=("kernel",),
        )
    if problem.X.shape[1] > MAX_FEATURES:
        raise TooLarge("A worked solution has a limit of {limit} features.", loc=("X",), limit=MAX_FEATURES)
    X, y, weight = decimals(problem.X), decimals(problem.y), decimals(problem.weight)
    C = None if math.isinf(problem.C) else decimal(problem.C)
    if kernel.name == "linear":
        return ExactProblem(X, y, weight, C)
    gamma = _scale(X, weight) if scaled_gamma else decimal(kernel.gamma)
    return ExactProblem(X, y, weight, C, False, gamma, decimal(kernel.coef0), kernel.degree)


def _scale(X: Fractions, weight: Fractions) -> Fraction:
    mean = (weight @ X).sum() / (weight.sum() * X.shape[1])
    spread: Fraction = (weight @ (X - mean) ** 2).sum() / weight.sum()
    return 1 / spread if spread else Fraction(1)
