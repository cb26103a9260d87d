"""The methods that only large problems reach, each held to the same judge as the others."""

import threading
from concurrent.futures import CancelledError
from unittest.mock import patch

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from threadpoolctl import threadpool_info, threadpool_limits

from svm_playground.solver import Budget, Route, TimeLimit, fit, method
from svm_playground.solver.core import block_pivots
from svm_playground.solver.dual import optimising
from svm_playground.solver.dual.kernel_cache import KernelCache, Repeated
from svm_playground.solver.dual.solving import solve_dual
from svm_playground.solver.kernels import KERNELS
from svm_playground.solver.kernels.rbf import Rbf
from svm_playground.solver.threads import run_each, sharing_threads
from tests.solver.duals import SHAPES, TRUE_KERNELS, assert_solves, in_rounds, random_dual
from tests.solver.family import MACHINES, sample
from tests.solver.optimality import clouds
from tests.solver.test_sparse import words

each_shape = pytest.mark.parametrize("shape", SHAPES)


def solved_by(dual, budget=None):
    assert_solves(dual, solution := solve_dual(dual, budget or Budget()))
    return Route(solution.route)


@each_shape
def test_smo_finishes_where_it_converges_quickly(shape):
    routes = [
        solved_by(random_dual(shape, "rbf", seed, n=700, d=12)._replace(kernel=Rbf(gamma=1.0)))
        for seed in range(6)
    ]
    assert Route.SMO in routes


def test_a_model_says_which_route_it_took():
    X, y = clouds(0, 3000)
    assert fit(X, y).route == Route.COORDINATES | Route.NEWTON | Route.PIVOTS
    assert fit(X, y, kernel="rbf").route & ~Route.LEAST_NORM == Route.WORKING_SETS | Route.SMO | Route.PIVOTS
    assert fit(X[:9], np.arange(9) % 3, kernel="rbf").route == Route.SMO | Route.PIVOTS


@each_shape
@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_rows_made_as_needed_agree_with_the_whole_matrix(shape, kernel, monkeypatch):
    monkeypatch.setattr(method, "FEW_MONOMIALS", 0)
    for seed, d in enumerate((1, 2, 4, 5, 12, 12)):
        dual = random_dual(shape, kernel, seed, n=300, d=d)
        assert_solves(dual, as_needed := solve_dual(dual))
        whole = solve_dual(dual._replace(X=dual.kernel.gram(dual.X), kernel=KERNELS["precomputed"]()))
        assert_allclose(as_needed.decision, whole.decision, atol=1e-6 * max(1, abs(whole.decision).max()))


def test_few_rows_are_made_but_the_support_vectors(monkeypatch):
    made, run_pivots = [], optimising.run_pivots

    def counting(tables, parts, *others):
        run_pivots(tables, parts, *others)
        made.append(parts["rows_made"].sum())

    monkeypatch.setattr(optimising, "run_pivots", counting)
    model = fit(*clouds(0, 2000, d=8, apart=4), kernel="rbf")
    assert len(model.support_vectors) <= sum(made) < 2 * len(model.support_vectors) < 1000


@pytest.mark.parametrize("gives_up", [False, True])
def test_the_two_copies_of_a_nu_regressions_point_share_a_row(gives_up):
    X = clouds(0, 200, d=6)[0]
    wanted = fit(X, np.sin(X[:, 0]), kernel="rbf", task="regress", nu=0.4)
    with in_rounds(), patch.object(method, "takes_all", lambda *_: gives_up):
        model = fit(X, np.sin(X[:, 0]), kernel="rbf", task="regress", nu=0.4)
    assert Route.WORKING_SETS in model.route
    assert_allclose(model.predict(X), wanted.predict(X), atol=1e-8)


def test_a_row_counts_once_for_each_copy_though_only_one_is_free():
    X, g = clouds(0, 2100)[0], np.zeros(4200)
    cache = Repeated(KernelCache(Rbf(), X, 1e6, keeps_all=False), np.arange(4200) % 2100)
    cache.add(g, np.array([7, 2107]), np.array([1.0, 2.0]), np.array([False, True]), np.empty(0), Budget())
    assert_allclose(g, 3 * np.tile(Rbf().matrix(X[7:8], X)[0], 2))


@each_shape
@pytest.mark.parametrize("kernel", TRUE_KERNELS)
def test_working_sets_agree_with_the_whole_matrix(shape, kernel, monkeypatch):
    monkeypatch.setattr(method, "FEW_FEATURES", 0)
    monkeypatch.setattr(method, "FEW_MONOMIALS", 0)
    for seed in range(12):
        dual = random_dual(shape, kernel, seed, d=[2, 5, 50][seed % 3])
        whole = solve_dual(dual)
        with in_rounds():
            assert_solves(dual, stepped := solve_dual(dual))
        assert_allclose(stepped.decision, whole.decision, atol=1e-7 * max(1, abs(whole.decision).max()))


@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize("shares", [False, True])
def test_every_machine_by_working_sets(machine, shares, monkeypatch):
    for seed in range(4):
        X, y, weight = sample(machine, seed, n=160)
        settings = {"kernel": "rbf", "gamma": 2, "sample_weight": weight} | MACHINES[machine]
        whole = fit(X, y, **settings)
        with in_rounds(), monkeypatch.context() as patches:
            patches.setattr(method, "shares_one_matrix", lambda *_: shares)
            stepped = fit(X, y, **settings)
        assert Route.WORKING_SETS in stepped.route
        assert_allclose(stepped.decision_function(X), whole.decision_function(X), atol=1e-7)


def test_free_points_too_many_for_one_working_set_take_turns():
    dual = random_dual("ridge", "rbf", 0, n=1500, d=12)._replace(kernel=Rbf(gamma=0.5))
    assert solved_by(dual, Budget(memory_bytes=6 * 2**20)) == Route.WORKING_SETS | Route.SMO


@pytest.fixture
def sixty_are_many(monkeypatch):
    monkeypatch.setattr(method, "MOST_FREE_TO_FACTOR", 60)
    monkeypatch.setattr(method, "FEW_POINTS", 60)
    monkeypatch.setattr(block_pivots, "_FEWEST_STEPS", 400)


def sparse_dual(shape, seed):
    X = sparse.hstack([words(1, n=300, per_row=20)[0], 9 * sparse.eye_array(300)], format="csr")
    dual = random_dual(shape, "linear", seed, n=300, d=12)._replace(X=X)
    return dual._replace(epsilon=dual.epsilon / 10, low=10 * dual.low, high=10 * dual.high)


@each_shape
@pytest.mark.usefixtures("sixty_are_many")
def test_conjugate_gradients_finish_sparse_points(shape):
    assert any([Route.CONJUGATE_GRADIENTS in solved_by(sparse_dual(shape, seed)) for seed in range(5)])  # noqa: C419


@pytest.mark.usefixtures("sixty_are_many")
def test_working_sets_take_over_where_they_stall(monkeypatch):
    monkeypatch.setattr(block_pivots, "_FEWEST_STEPS", 0)
    monkeypatch.setattr(block_pivots, "_ROUGHLY", 1e-30)
    assert Route.WORKING_SETS in solved_by(sparse_dual("ridge", 0))


@pytest.mark.usefixtures("sixty_are_many")
def test_dependent_sparse_rows_take_the_least_norm():
    X, y = words(1, n=300, per_row=20)
    X, positive = X.tocsr()[:280], np.flatnonzero(y[:280])
    X = sparse.vstack([X, (X[positive[:20]] + X[positive[20:40]]) / 2])
    y = np.r_[y[:280], [True] * 20]
    model = fit(X, y, C=100)
    assert Route.CONJUGATE_GRADIENTS in model.route
    assert_allclose(model.alpha, fit(X.toarray() + 1, y, C=100).alpha, atol=1e-7)


@pytest.mark.parametrize(("classes", "d"), [(2, 120), (6, 120), (6, 60)])
def test_threads_obey_threadpoolctl_and_change_no_bit(classes, d, monkeypatch):
    X, y, threads, decisions = clouds(0, 1200, d=d)[0], np.arange(1200) % classes, set(), []

    def watch(owner, name):
        work = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: (threads.add(threading.get_ident()), work(*given)))

    watch(Rbf, "fill")
    watch(optimising, "run_smo")
    for limit in (1, 2):
        with threadpool_limits(limit):
            model = fit(X, y, kernel="rbf")
            assert {library["num_threads"] for library in threadpool_info()} == {limit}
        assert (threads == {threading.get_ident()}) == (limit == 1)
        with threadpool_limits(1):
            decisions.append(model.decision_function(X[:50]))
    assert_array_equal(*decisions)


def test_an_interrupt_ends_the_work_of_the_other_threads():
    has_started, ends = threading.Event(), []

    def work(is_first):
        if is_first:
            has_started.wait()
            raise KeyboardInterrupt
        has_started.set()
        try:
            while True:
                budget.check()
        except (CancelledError, TimeLimit) as end:
            ends.append(type(end))

    budget = Budget(seconds=60)
    with pytest.raises(KeyboardInterrupt), threadpool_limits(2), sharing_threads(True, True):
        run_each(work, [True, False])
    assert ends == [CancelledError]


def test_an_interrupt_inside_compiled_code_reaches_the_caller():
    looks = iter(range(3))

    def interrupt():
        if next(looks, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit(*clouds(0, 1500, apart=0), 1e6, "rbf", 10, budget=Budget(cancelled=interrupt))
