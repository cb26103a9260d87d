"""The general dual on its own, with no machine around it."""

import os
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.optimize import LinearConstraint, minimize

from svm_playground.solver import Budget, fit, method
from svm_playground.solver.dual.kernel_values import Workspace
from svm_playground.solver.dual.solving import solve_dual
from tests.solver.duals import SHAPES, TRUE_KERNELS, assert_solves, gram_of, in_rounds, random_dual
from tests.solver.family import MACHINES, sample
from tests.solver.test_sparse import words

each_shape = pytest.mark.parametrize("shape", SHAPES)
each_kernel = pytest.mark.parametrize("kernel", TRUE_KERNELS)


@each_shape
@each_kernel
def test_kkt_holds(shape, kernel):
    for seed in range(25):
        dual = random_dual(shape, kernel, seed)
        assert_solves(dual, solve_dual(dual))


@each_shape
@each_kernel
@pytest.mark.parametrize("seed", range(2))
def test_agrees_with_an_independent_qp_solver(shape, kernel, seed):
    """SLSQP gets β as the difference of two variables, each at least 0."""
    dual = random_dual(shape, kernel, seed, n=12)._replace(weight=np.ones(12))
    dual = dual._replace(total=np.clip(dual.total, dual.low.sum(), dual.high.sum()))
    solution, K = solve_dual(dual), gram_of(dual).astype(float)
    size = abs(solution.beta).max() or 1.0
    both = np.r_[np.eye(12), -np.eye(12)]
    Q, gain = size * both @ (K + dual.ridge * np.eye(12)) @ both.T, both @ dual.target - dual.epsilon
    ends = np.maximum(np.c_[np.r_[dual.low, -dual.high], np.r_[dual.high, -dual.low]] / size, 0)
    steep = abs(Q).max()
    other = minimize(
        lambda u: ((u @ Q @ u / 2 - gain @ u) / steep, (Q @ u - gain) / steep),
        ends[:, 0],
        jac=True,
        method="SLSQP",
        bounds=ends,
        constraints=LinearConstraint(both.sum(axis=1), dual.total / size, dual.total / size),
        options={"ftol": 1e-16, "maxiter": 2000},
    )
    assert_allclose(solution.certificate.dual / size / steep, -other.fun, rtol=1e-7, atol=1e-12)


@pytest.mark.parametrize("shape", ["tube", "total", "anything"])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("factor", [1e-30, 1e-9, 1e12, 1e30])
def test_any_scale(shape, kernel, factor):
    for seed in range(6):
        dual = random_dual(shape, kernel, seed, n=40)
        scaled = dual._replace(
            **{name: getattr(dual, name) * factor for name in ("target", "low", "high", "total", "epsilon")}
        )
        wanted = solve_dual(dual).decision
        assert_allclose(solve_dual(scaled).decision / factor, wanted, atol=1e-8 * max(1, abs(wanted).max()))


def test_targets_far_from_zero_only_move_b():
    dual = random_dual("tube", "rbf", 0, n=50)._replace(target=np.arange(50.0) % 7, epsilon=0.5)
    assert_allclose(
        solve_dual(dual._replace(target=dual.target + 1e12)).beta, solve_dual(dual).beta, rtol=1e-12
    )


@each_shape
@each_kernel
def test_row_order_changes_no_bit(shape, kernel):
    dual = random_dual(shape, kernel, 1, n=90)
    order = np.random.default_rng(0).permutation(90)
    shuffled = dual._replace(
        **{name: getattr(dual, name)[order] for name in ("X", "target", "low", "high", "weight")}
    )
    assert_array_equal(solve_dual(shuffled).beta, solve_dual(dual).beta[order])


@each_shape
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_any_start_and_a_shared_workspace_change_only_the_route(shape, kernel):
    for seed in range(8):
        dual, workspace = random_dual(shape, kernel, seed, n=60), Workspace()
        with in_rounds():
            first = solve_dual(dual, workspace=workspace)
        values = workspace.values
        wider = dual._replace(
            low=2 * dual.low, high=2 * dual.high, total=2 * dual.total, epsilon=dual.epsilon / 2
        )
        for start in (first.beta, np.random.default_rng(seed).normal(size=60)):
            with in_rounds():
                assert_solves(wider, solve_dual(wider, start=start, workspace=workspace))
            assert_solves(wider, solve_dual(wider, start=start))
        assert workspace.values is values


def test_a_workspace_is_rebuilt_when_copies_come_apart():
    dual, workspace = random_dual("tube", "rbf", 0, n=6), Workspace()
    dual = dual._replace(X=np.r_[dual.X[:3], dual.X[:3]], target=np.array([0.0, 1, 2] * 2), weight=np.ones(6))
    solve_dual(dual, workspace=workspace)
    apart = dual._replace(target=np.arange(6.0) * 4)
    assert_solves(apart, solve_dual(apart, workspace=workspace))


def test_b_has_one_end_when_every_multiplier_is_at_its_top():
    dual = random_dual("total", "rbf", 0, n=9)
    solution = solve_dual(dual._replace(total=dual.weight.sum()))
    assert solution.b_range == (-np.inf, solution.b)


def test_the_norm_of_two_near_points_with_a_ridge():
    dual = random_dual("ridge", "rbf", 56)
    assert_solves(dual, solve_dual(dual))


def run_every_path():
    for shape in SHAPES:
        for kernel in (*TRUE_KERNELS, "sigmoid"):
            for seed, (n, d) in enumerate([(1, 1), (2, 3), (30, 2), (400, 2), (300, 12), (40, 150)]):
                if (shape, kernel) != ("ridge", "sigmoid"):
                    dual = random_dual(shape, kernel, seed, n, d)
                    assert_solves(dual, solve_dual(dual))
                    with in_rounds():
                        assert_solves(dual, solve_dual(dual))
    for settings in MACHINES.values():
        for kernel in ("linear", "rbf"):
            X, y, weight = sample("regress" if settings.get("task") == "regress" else "ovo", 1, n=200)
            fit(
                X,
                None if settings.get("task") == "novelty" else y,
                kernel=kernel,
                sample_weight=weight,
                **settings,
            )
    method.MOST_FREE_TO_FACTOR = 60
    X = sparse.csr_array(words(1, n=300, per_row=20)[0])
    for kernel in TRUE_KERNELS:
        dual = random_dual("ridge", kernel, 0, n=300, d=12)
        for posed in (dual, dual._replace(X=X)):
            with in_rounds():
                assert_solves(posed, solve_dual(posed))
    too_large_to_store = random_dual("tube", "laplacian", 0, n=2100, d=1)
    assert_solves(too_large_to_store, solve_dual(too_large_to_store, Budget(memory_bytes=2**25)))


@pytest.mark.slow
def test_no_index_is_out_of_bounds():
    """On the plainest processor, whose vectors are not those that the other tests see."""
    program = """
from svm_playground.solver.compiled.first_run import first_run
from tests.solver.test_dual import run_every_path
first_run.compiles_here = True  # so that no call is interpreted
run_every_path()
"""
    subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic"},
        check=True,
    )


@pytest.mark.slow
def test_the_solver_also_runs_interpreted():
    """As it does during the first start."""
    program = """
import numpy as np
from tests.solver.duals import SHAPES, TRUE_KERNELS, assert_solves, random_dual
from svm_playground.solver.dual.solving import solve_dual
np.seterr(all="ignore")
for shape in SHAPES:
    for seed, kernel in enumerate(TRUE_KERNELS):
        dual = random_dual(shape, kernel, seed, n=45, d=2 + 7 * (seed % 2))
        assert_solves(dual, solve_dual(dual))
"""
    subprocess.run([sys.executable, "-c", program], env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)
