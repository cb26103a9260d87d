"""The polynomial kernel's feature space, written out where it is small."""

import math
from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import entry
from svm_playground.solver.kernels import Kernel

# Up to this many features, working with coordinates is faster than with kernel values.
FEW_FEATURES = 128


def has_few_monomials(kernel: Kernel, dimension: int) -> bool:
    return monomial_count(kernel, dimension) <= FEW_FEATURES


def monomial_count(kernel: Kernel, dimension: int) -> int:
    return math.comb(dimension + (kernel.coef0 > 0) + kernel.degree - 1, kernel.degree)


def monomials(kernel: Kernel, X: Floats) -> Floats:
    """φ(x) for each row x, so that φ(x)·φ(z) = K(x, z): the multinomial theorem on (√γ x, √coef0)."""
    factors, roots = _terms(X.shape[1] + (kernel.coef0 > 0), kernel.degree)
    return _multiply_out(X, math.sqrt(kernel.gamma), math.sqrt(kernel.coef0), factors, roots)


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
