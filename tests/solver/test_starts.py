"""A start changes only the time. These hold each one to its job, without a clock."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svm_playground.solver import fit
from svm_playground.solver.budget import UNLIMITED
from svm_playground.solver.core.clock import Watch
from svm_playground.solver.core.gram import Points
from svm_playground.solver.core.pair_steps import room_for_pairs
from svm_playground.solver.core.smo import run_smo
from svm_playground.solver.core.smoothing import run_newton
from svm_playground.solver.core.survey import survey
from svm_playground.solver.core.table import BETA, FIELDS, HIGH, LOW, RIDGE, TARGET, G
from svm_playground.solver.core.working_set import choose
from svm_playground.solver.dual.coordinates import as_columns
from svm_playground.solver.dual.distinct import distinct
from svm_playground.solver.dual.scaling import new_tables
from svm_playground.solver.dual.solving import solve_dual
from svm_playground.solver.fitting import train
from svm_playground.solver.inputs.problem import pose
from svm_playground.solver.kernels.rbf import Rbf
from svm_playground.solver.machines import regression
from svm_playground.solver.machines.classifier import dual_of
from svm_playground.solver.machines.starts import start_from
from tests.solver.duals import SHAPES, random_dual
from tests.solver.optimality import clouds


def after_smo(dual):
    """The table, its part, its Gram matrix, and which row each point is."""
    merged, watch = distinct(dual), Watch(UNLIMITED)
    gram = dual.kernel.gram(dual.X[merged.rows])
    tables, parts = new_tables(dual, merged[:], np.empty(0), gram.diagonal().copy(), 0.0, False)
    run_smo(tables, parts, Points(gram.ravel()), room_for_pairs(len(gram)), 0.0, 10**9, watch.clock)
    return tables.reshape(FIELDS, -1), parts[0], gram, merged.rows


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("n", [150, 900])
def test_smo_keeps_the_boxes_and_the_total(shape, n):
    for seed in range(4):
        table, part, gram, _ = after_smo(random_dual(shape, "rbf", seed, n, d=1 + seed % 2))
        assert np.all((table[LOW] <= table[BETA]) & (table[BETA] <= table[HIGH]))
        assert abs(table[BETA].sum() - part["total"]) <= 1e-13 * abs(table[BETA]).sum()
        assert_allclose(
            table[G], gram @ table[BETA] + table[RIDGE] * table[BETA], atol=1e-12 * part["magnitude"]
        )


def test_smo_sorts_nearly_all_of_hundreds_of_free_points():
    dual = dual_of(pose(*clouds(0, 1000), kernel="rbf", gamma=10))
    table, part, _, rows = after_smo(dual)
    is_free, was_free = (abs(beta) % 1 > 0 for beta in (solve_dual(dual).beta[rows], table[BETA]))
    assert is_free.sum() > 200
    assert (was_free != is_free).sum() < is_free.sum() / 5
    assert survey(table, part).gap < 0.04


@pytest.mark.parametrize("seed", range(3))
def test_smo_does_not_run_away_among_near_copies(seed):
    rng = np.random.default_rng(seed)
    X = np.tile(rng.normal(size=(600, 2)), (2, 1)) + 1e-7 * rng.normal(size=(1200, 2))
    problem = pose(X, rng.integers(2, size=1200), C=1000, kernel="rbf", gamma=5, task="regress")
    assert survey(*after_smo(regression.dual_of(problem))[:2]).gap < 6


@pytest.mark.parametrize("scale_of_f", [1e-9, 1e9])
def test_single_precision_is_no_limit_on_the_kernels_size(scale_of_f):
    X, y = clouds(0, 300)
    gram = Rbf(gamma=2).matrix(X, X)
    scaled = fit(gram * scale_of_f**8, y, C=10 / scale_of_f**8, kernel="precomputed")
    assert_allclose(scaled.decision, fit(gram, y, C=10, kernel="precomputed").decision, atol=1e-8)


def test_a_working_set_has_the_worst_violators_wherever_they_stand():
    for seed in range(6):
        table = np.zeros((FIELDS, 3000))
        table[HIGH], table[TARGET] = 1, np.random.default_rng(seed).normal(size=3000)
        table[TARGET, :1500] -= seed % 2  # as where a start has filled the first boxes
        members = choose(table, np.empty(0, np.int64), 400, (0.0,) * 4, 0.0, 0)
        assert 200 < len(set(members)) == len(members) <= 400
        assert len(set(table[TARGET].argsort()[-len(members) :]) - set(members)) <= 12


@pytest.mark.parametrize(("d", "C"), [(2, 10), (3, 1e4), (6, 1e4)])
def test_the_smoothed_start_finds_that_w_is_0(d, C):
    rng = np.random.default_rng(d)
    dual = dual_of(pose(rng.normal(size=(8000, d)), rng.random(8000) < 0.4, C=C))
    merged, watch = distinct(dual), Watch(UNLIMITED)
    columns, centres, diagonal = as_columns(dual.X, merged.rows, merged.bounds, True)
    tables, parts = new_tables(dual, merged[:], np.empty(0), diagonal, 0.0, False)
    run_newton(tables, parts, columns, np.empty_like(centres), watch.clock)
    beta = tables.reshape(FIELDS, -1)[BETA]
    assert abs(columns.reshape(d, -1) @ beta).max() < 1e-3 < abs(beta).max()


@pytest.mark.parametrize("classes", [2, 3])
def test_multipliers_at_their_bound_move_with_C(classes):
    X = clouds(0, 90)[0]
    problem = pose(X, np.arange(90) % classes, C=0.1, kernel="rbf", max_classes=3)
    first, higher = train(problem), replace(problem, C=0.5)
    assert abs(start_from(first, higher)).max() == pytest.approx(0.5)
    assert_allclose(
        train(higher, start=first).decision_function(X), train(higher).decision_function(X), atol=1e-8
    )
