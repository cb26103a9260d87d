import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from svm_playground.solver import fit
from svm_playground.solver.kernels import KERNELS, Kernel
from svm_playground.solver.kernels.polynomial import Polynomial
from svm_playground.solver.kernels.rbf import Rbf
from svm_playground.solver.numerics.compiled_forms import fill_by_form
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


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("d", [2, 7])
def test_a_kernel_is_what_it_declares(name, d):
    kernel, rng = KERNELS[name](0.7, 3, 1.0), np.random.default_rng(d)
    X = rng.normal(size=(300, d))
    gram, few = kernel.matrix(X, X), X[:30]
    values = np.linalg.eigvalsh(gram[:30, :30] if d == 2 else gram)
    assert_allclose(kernel.gram(X), gram, atol=1e-12 * abs(gram).max())
    assert_allclose(kernel.matrix(csr_array(few), csr_array(X)), gram[:30], atol=1e-12 * abs(gram).max())
    assert_allclose([kernel.diagonal(X), kernel.diagonal(csr_array(X))], [gram.diagonal()] * 2, rtol=1e-13)
    assert abs(gram).max() <= max(kernel.largest_value((X**2).sum(axis=1).max()), gram.diagonal().max()) * (
        1 + 1e-13
    )
    assert kernel.can("definite") == (values[0] > -1e-12 * values[-1])
    assert kernel.can("strictly_definite") == (values[0] > 1e-12 * values[-1])
    assert kernel.can("shift_invariant") == np.allclose(kernel.matrix(few + 1, X + 1), gram[:30])
    if kernel.compiled_form:
        assert_allclose(by_form(kernel, X, np.arange(30)), gram[:30], atol=1e-12 * abs(gram).max())
    if kernel.can("coordinates"):
        assert_allclose(kernel.features(X) @ kernel.features(X).T, gram, atol=1e-12 * abs(gram).max())
    elif kernel.can("separated"):
        assert_allclose(
            np.prod([kernel.matrix(x[:, None], x[:, None]) for x in X.T], axis=0), gram, atol=1e-14
        )


def by_form(kernel, X, some):
    fill_by_form(
        kernel.compiled_form, X.T.copy(), (X**2).sum(axis=1), some, out := np.empty((len(some), len(X)))
    )
    return out


@pytest.mark.parametrize("kernel", [Rbf(0.7), Rbf(0.01, constant=1.0), Polynomial(0.7, 5, 1.5)], ids=repr)
@pytest.mark.parametrize("d", [1, 3, 4, 5, 30])
def test_a_compiled_form_gives_its_kernels_values(kernel, d):
    X, some = np.random.default_rng(d).uniform(size=(37, d)), np.array([36, 0, 5])
    assert_allclose(by_form(kernel, X, some), kernel.matrix(X[some], X), rtol=1e-13, atol=1e-15)


@pytest.mark.parametrize("gamma", [0.5, 30])
def test_near_points_far_from_the_origin_keep_their_digits(gamma):
    X = np.random.default_rng(0).normal(size=(40, 9)) / 9 + np.arange(40)[:, None] % 4 * 30
    wanted = kernel_values({"kernel": "rbf", "gamma": gamma}, X, X).astype(float)
    assert_allclose(Rbf(gamma).matrix(X, X), wanted, rtol=0, atol=200 * EPS)
    assert_allclose(by_form(Rbf(gamma), X, np.arange(40)), wanted, rtol=0, atol=200 * EPS)


class Intersection(Kernel):
    """It is a function neither of x − z nor of x·z."""

    name, abilities = "intersection", ("points", "definite")

    def fill(self, A, B, out):
        out[:] = np.minimum(A[:, None], B).sum(axis=2)


@pytest.mark.parametrize(("n", "classes"), [(60, 2), (60, 3), (1000, 2)])
def test_a_kernel_may_be_any_function(n, classes, monkeypatch):
    monkeypatch.setitem(KERNELS, "intersection", Intersection)
    X = np.random.default_rng(0).uniform(size=(n, 3))
    y, gram = (X.sum(axis=1) * 2 % classes).astype(int), Intersection().matrix(X, X)
    wanted = fit(gram, y, 10, "precomputed").decision_function(gram)
    assert_allclose(fit(X, y, 10, "intersection").decision_function(X), wanted, atol=1e-8)
