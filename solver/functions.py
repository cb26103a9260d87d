"""The two forms of a fitted decision function."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.kernels import POLY, RBF, Kernel
from svm_playground.solver.monomials import monomials

# Values computed at a time: few enough to stay in the processor's cache.
_BLOCK = 2**18


def features_of(kernel: Kernel, X: Floats) -> Floats:
    return monomials(kernel, X) if kernel.kind == POLY else X


def _blocks(X: Floats, values_per_row: int, budget: Budget) -> Iterator[slice]:
    rows = max(32, _BLOCK // max(1, values_per_row))
    for start in range(0, len(X), rows):
        budget.check()
        yield slice(start, start + rows)


class Plane(NamedTuple):
    """f(x) = w·(φ(x) − centre) + offset, where φ is x itself or its monomials."""

    kernel: Kernel
    centre: Floats
    w: Floats
    offset: float

    def at(self, X: Floats, budget: Budget = UNLIMITED) -> Floats:
        f = np.empty(len(X))
        for block in _blocks(X, len(self.w), budget):
            f[block] = (features_of(self.kernel, X[block]) - self.centre) @ self.w
        return f + self.offset

    def separated(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats, float]:
        """U, V and c with f(xs[i], ys[j]) = U[i]·V[j] + c."""
        if self.kernel.kind != POLY:
            along_x, along_y = self.w[0] * (xs - self.centre[0]), self.w[1] * (ys - self.centre[1])
            return np.c_[along_x, np.ones(len(xs))], np.c_[np.ones(len(ys)), along_y], self.offset
        # A monomial at (x, y) is its value at (x, u) times that at (u, y), over that at (u, u).
        unit = self.kernel.gamma**-0.5
        U = monomials(self.kernel, np.c_[xs, np.full(len(xs), unit)]) * self.w
        V = monomials(self.kernel, np.c_[np.full(len(ys), unit), ys])
        at_unit = monomials(self.kernel, np.full((1, 2), unit))
        V = np.divide(V, at_unit, out=np.zeros_like(V), where=at_unit > 0)
        return U, V, self.offset - float(self.w @ self.centre)


class Expansion(NamedTuple):
    """f(x) = Σ βᵢK(pointᵢ, x − centre) + offset."""

    kernel: Kernel
    centre: Floats
    points: Floats
    beta: Floats
    offset: float

    def at(self, X: Floats, budget: Budget = UNLIMITED) -> Floats:
        f = np.empty(len(X))
        for block in _blocks(X, len(self.beta), budget):
            f[block] = self.kernel.matrix(X[block] - self.centre, self.points) @ self.beta
        return f + self.offset

    def separated(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats, float]:
        """As `Plane.separated`."""
        if self.kernel.kind != RBF:
            w = self.beta @ features_of(self.kernel, self.points)
            centre = np.zeros(len(w)) if self.kernel.kind == POLY else self.centre
            return Plane(self.kernel, centre, w, self.offset).separated(xs, ys)
        # RBF is the product of its values along each axis. In order of x, a row of U is mostly zeros.
        order, kernel = self.points[:, 0].argsort(), self.kernel._replace(less=0.0)
        U = kernel.matrix(xs[:, None] - self.centre[0], self.points[order, :1])
        U *= self.beta[order]
        return U, kernel.matrix(ys[:, None] - self.centre[1], self.points[order, 1:]), self.offset
