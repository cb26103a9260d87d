"""The polynomial kernel, whose coordinates are monomials."""

import math
from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from svm_playground.solver.arrays import LARGEST, Floats, Ints, Matrix, entries
from svm_playground.solver.compiled import entry
from svm_playground.solver.kernels.kernel import COEF0, DEGREE, GAMMA, Kernel
from svm_playground.solver.numerics.compiled_forms import CompiledForm, raise_to_power
from svm_playground.solver.numerics.pairwise import inner_products, squared_norms
from svm_playground.solver.numerics.vectors import largest_entry


class Polynomial(Kernel):
    name, title, formula = "poly", "Polynomial", "({gamma} x·z + {coef0})^{degree}"
    parameters = (GAMMA, DEGREE, COEF0)
    abilities = ("points", "definite", "coordinates", "separated", "rational")

    def fill(self, A: Matrix, B: Matrix, out: Floats) -> None:
        inner_products(A, B, out)
        raise_to_power(out.ravel(), *self.compiled_form)

    @property
    def compiled_form(self) -> CompiledForm:
        return float(self.gamma), float(self.coef0), self.degree

    def diagonal(self, X: Matrix) -> Floats:
        raise_to_power(values := squared_norms(X), *self.compiled_form)
        return values

    def overflows_on(self, X: Matrix) -> bool:
        largest = self.gamma * X.shape[1] * largest_entry(entries(X)) ** 2 + self.coef0
        return bool(largest > (LARGEST**2) ** (1 / self.degree))

    def feature_count(self, dimension: int) -> int:
        return math.comb(dimension + (self.coef0 > 0) + self.degree - 1, self.degree)

    def features(self, X: Floats) -> Floats:
        """The multinomial theorem on (√γ x, √coef0)."""
        factors, roots = _terms(X.shape[1] + (self.coef0 > 0), self.degree)
        return _multiply_out(X, math.sqrt(self.gamma), math.sqrt(self.coef0), factors, roots)

    def separate(self, w: Floats, centre: Floats, xs: Floats, ys: Floats) -> tuple[Floats, Floats, float]:
        """A monomial at (x, y) is its value at (x, u) times that at (u, y), over that at (u, u)."""
        count, places = len(xs), np.full((len(xs) + len(ys) + 1, 2), self.gamma**-0.5)
        places[:count, 0], places[count:-1, 1] = xs, ys
        features = self.features(places)
        U, V, at_unit = features[:count] * w, features[count:-1], features[-1]
        return U, np.divide(V, at_unit, out=np.zeros_like(V), where=at_unit > 0), -float(w @ centre)


@lru_cache(maxsize=64)
def _terms(variables: int, degree: int) -> tuple[Ints, Floats]:
    """Each monomial's variables, and the root of its multinomial coefficient."""
    terms = list(combinations_with_replacement(range(variables), degree))
    repeats = [math.prod(map(math.factorial, Counter(term).values())) for term in terms]
    return np.array(terms, np.int64), np.sqrt(math.factorial(degree) / np.array(repeats))


@entry
def _multiply_out(X: Floats, scale: float, constant: float, factors: Ints, roots: Floats) -> Floats:
    n, d = X.shape
    features, variables = np.empty((n, len(roots))), np.empty(d + 1)
    variables[d] = constant
    for i in range(n):
        for j in range(d):
            variables[j] = scale * X[i, j]
        for term in range(len(roots)):
            product = roots[term]
            for j in range(factors.shape[1]):
                product *= variables[np.uint64(factors[term, j])]
            features[i, term] = product
    return features
