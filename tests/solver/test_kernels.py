import numpy as np
import pytest
from numpy.testing import assert_allclose

from svm_playground.solver.kernels import KERNELS
from svm_playground.solver.kernels.polynomial import Polynomial
from svm_playground.solver.kernels.rbf import Rbf
from tests.solver.optimality import EPS, kernel_values

NAMES = [name for name, kernel in KERNELS.items() if "points" in kernel.abilities]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("d", [1, 2, 5, 30])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_values(name, d, offset):
    A, B = np.random.default_rng(d).uniform(size=(2, 9, d)) + offset
    wanted = kernel_values({"kernel": name, "gamma": 0.3, "degree": 7, "coef0": 2}, A, B)
    assert_allclose(KERNELS[name](0.3, 7, 2.0).matrix(A, B), wanted.astype(float), rtol=1e-13)


@pytest.mark.parametrize(("constant", "exact"), [(0.0, np.exp), (1.0, np.expm1)])
def test_the_exponential_is_good_to_the_last_places(constant, exact):
    distances = np.geomspace(1e-12, 15, 20_000)
    values = Rbf(constant=constant).matrix(np.zeros((1, 1)), distances[:, None])[0]
    assert_allclose(values, exact(-(distances**2)), rtol=2 * EPS)


@pytest.mark.parametrize("degree", range(1, 11))
@pytest.mark.parametrize("coef0", [0.0, 1.5])
def test_monomials_are_the_polynomial_kernels_features(degree, coef0):
    X, kernel = np.random.default_rng(degree).uniform(size=(6, 3)), Polynomial(0.7, degree, coef0)
    features = kernel.features(X)
    assert features.shape[1] == kernel.feature_count(3)
    assert_allclose(features @ features.T, kernel.matrix(X, X), rtol=1e-13)
