"""A start changes only the time. These hold each one to its job, without a clock."""

from dataclasses import replace

import numba
import numpy as np
import pytest
from numpy.testing import assert_allclose

from svm_playground.solver import fit
from svm_playground.solver.budget import UNLIMITED
from svm_playground.solver.core.smo_start import NO_LIMIT, approach
from svm_playground.solver.core.smoothing import smoothed_start
from svm_playground.solver.core.space import recompute_kernel
from svm_playground.solver.core.table import BETA, FIELDS, HIGH, LOW, SYNCED, TARGET, G
from svm_playground.solver.core.working_set import choose
from svm_playground.solver.dual.census import interior, violations_of
from svm_playground.solver.dual.points import lay_out
from svm_playground.solver.dual.scaling import scale, take_over_g
from svm_playground.solver.dual.solving import solve_dual
from svm_playground.solver.fitting import train
from svm_playground.solver.inputs.problem import pose
from svm_playground.solver.kernels.rbf import Rbf
from svm_playground.solver.machines import regression
from svm_playground.solver.machines.classifier import dual_of
from svm_playground.solver.machines.starts import start_from
from tests.solver.duals import SHAPES, random_dual
from tests.solver.optimality import clouds


def laid_out(dual, start=None, *, by_coordinates=False):
    points = lay_out(dual, UNLIMITED, by_coordinates=by_coordinates)
    return points, *scale(dual, points, start)[:2]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("n", [150, 1900])
def test_smo_keeps_the_boxes_and_the_total(shape, n):
    for seed in range(4):
        points, table, terms = laid_out(random_dual(shape, "rbf", seed, n, d=1 + seed % 2))
        assert approach(points.space, table, terms, UNLIMITED, NO_LIMIT)
        assert np.all((table[LOW] <= table[BETA]) & (table[BETA] <= table[HIGH]))
        assert abs(table[BETA].sum() - terms.total) <= 1e-13 * abs(table[BETA]).sum()
        kept = table[G].copy()
        assert_allclose(kept, table[G], atol=1e-12 * recompute_kernel(points.space, table))


def test_smo_sorts_nearly_all_of_hundreds_of_free_points():
    dual = dual_of(pose(*clouds(0, 1000), kernel="rbf", gamma=10))
    points, table, terms = laid_out(dual)
    approach(points.space, table, terms, UNLIMITED, NO_LIMIT)
    is_free = interior(laid_out(dual, solve_dual(dual).beta)[1])
    assert is_free.sum() > 200
    assert (interior(table) != is_free).sum() < is_free.sum() / 5
    assert violations_of(table, terms).max() < 0.02


@pytest.mark.parametrize("seed", range(3))
def test_momentum_does_not_run_away_among_near_copies(seed):
    rng = np.random.default_rng(seed)
    X = np.tile(rng.normal(size=(600, 2)), (2, 1)) + 1e-7 * rng.normal(size=(1200, 2))
    problem = pose(X, rng.integers(2, size=1200), C=1000, kernel="rbf", gamma=5, task="regress")
    points, table, terms = laid_out(regression.dual_of(problem))
    approach(points.space, table, terms, UNLIMITED, NO_LIMIT)
    assert violations_of(table, terms).max() < 3


@pytest.mark.parametrize("scale_of_f", [1e-9, 1e9])
def test_single_precision_is_no_limit_on_the_kernels_size(scale_of_f):
    X, y = clouds(0, 300)
    gram = Rbf(gamma=2).matrix(X, X)
    scaled = fit(gram * scale_of_f**8, y, C=10 / scale_of_f**8, kernel="precomputed")
    assert_allclose(scaled.decision, fit(gram, y, C=10, kernel="precomputed").decision, atol=1e-8)


@pytest.mark.slow
def test_a_working_set_has_the_worst_violators_wherever_they_stand():
    chosen, none = numba.njit(lambda arguments: choose(*arguments)), np.empty(0, np.int64)
    for seed in range(40):
        table = np.zeros((FIELDS, 3000))
        table[HIGH], table[TARGET] = 1, np.random.default_rng(seed).normal(size=3000)
        table[TARGET, :1500] -= seed % 2  # as where a start has filled the first boxes
        members = chosen((table, none, 400, 0.0, 0.0))
        assert 200 < len(set(members)) == len(members) <= 400
        assert len(set(table[TARGET].argsort()[-len(members) :]) - set(members)) <= 12


@pytest.mark.parametrize(("d", "C"), [(2, 10), (3, 1e4), (6, 1e4)])
def test_the_smoothed_start_finds_that_w_is_0(d, C):
    rng = np.random.default_rng(d)
    dual = dual_of(pose(rng.normal(size=(8000, d)), rng.random(8000) < 0.4, C=C))
    points, table, terms = laid_out(dual, by_coordinates=True)
    assert smoothed_start(points.space.source.columns, table, terms, UNLIMITED)
    assert abs(points.space.source.columns @ table[BETA]).max() < 1e-3


def test_g_is_taken_over_where_most_multipliers_have_only_been_scaled():
    dual = dual_of(pose(*clouds(0, 300), kernel="rbf"))
    beta = solve_dual(dual).beta
    points, earlier, _ = laid_out(dual, beta)
    recompute_kernel(points.space, earlier)
    table = scale(dual._replace(low=3 * dual.low, high=3 * dual.high), points, 3 * beta).table
    take_over_g(table, earlier)
    assert np.count_nonzero(table[SYNCED] != table[BETA]) < 3
    taken = table[G].copy()
    recompute_kernel(points.space, table)
    assert_allclose(taken, table[G], atol=1e-11)


@pytest.mark.parametrize("classes", [2, 3])
def test_multipliers_at_their_bound_move_with_C(classes):
    X = clouds(0, 90)[0]
    problem = pose(X, np.arange(90) % classes, C=0.1, kernel="rbf", max_classes=3)
    first, higher = train(problem), replace(problem, C=0.5)
    assert abs(start_from(first, higher)).max() == pytest.approx(0.5)
    assert_allclose(
        train(higher, start=first).decision_function(X), train(higher).decision_function(X), atol=1e-8
    )
