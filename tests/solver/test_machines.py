"""What holds for every machine, and the answers of regression, novelty and squared slack."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array

from svm_playground.solver import Budget, InvalidInput, TimeLimit, fit
from svm_playground.solver.fitting import train
from svm_playground.solver.inputs.problem import pose
from tests.solver.family import KERNELS, MACHINES, assert_meets_kkt, sample
from tests.solver.optimality import kernel_values

each_kernel = pytest.mark.parametrize("kernel", KERNELS.values(), ids=KERNELS)
each_machine = pytest.mark.parametrize("machine", MACHINES)
SEEDS = range(6)
ELSEWHERE = np.random.default_rng(0).normal(size=(9, 2))


def fitted(machine, kernel, X, y, weight=None, rows=slice(None), **changes):
    y, weight = (None if values is None else values[rows] for values in (y, weight))
    return fit(X[rows], y, sample_weight=weight, **MACHINES[machine] | kernel | changes)


def assert_same_f(one, other, rows=ELSEWHERE, other_rows=ELSEWHERE):
    assert_allclose(one.decision_function(rows), other.decision_function(other_rows), atol=1e-7)


@each_kernel
@pytest.mark.parametrize("machine", ["squared", "regress", "nu-regress", "novelty"])
def test_the_answer_is_optimal(machine, kernel):
    for seed in SEEDS:
        data = sample(machine, seed)
        assert_meets_kkt(fitted(machine, kernel, *data), *data)


@each_kernel
@each_machine
def test_weight_2_is_a_duplicate_and_weight_0_is_no_row(machine, kernel):
    for seed in SEEDS:
        X, y, weight = sample(machine, seed)
        copies = np.arange(len(X)).repeat(weight.astype(int))
        weighted, copied = fitted(machine, kernel, X, y, weight), fitted(machine, kernel, X, y, rows=copies)
        assert_same_f(weighted, copied)
        assert_array_equal(weighted.support_vectors, np.unique(copies[copied.support_vectors]))


@each_kernel
@each_machine
def test_the_order_of_the_rows_changes_nothing(machine, kernel):
    for seed in SEEDS:
        data, order = sample(machine, seed), np.random.default_rng(seed).permutation(40)
        model, shuffled = fitted(machine, kernel, *data), fitted(machine, kernel, *data, rows=order)
        assert_same_f(model, shuffled)
        assert_array_equal(model.support_vectors, np.sort(order[shuffled.support_vectors]))
        if machine not in ("ovo", "ovr"):
            assert_allclose(model.dual_coef[order], shuffled.dual_coef, atol=1e-7)


@each_kernel
@each_machine
def test_sparse_equals_dense(machine, kernel):
    X, y, weight = sample(machine, 0)
    wide, rows = (np.pad(each, ((0, 0), (0, 3000))) for each in (X, ELSEWHERE))
    sparse = fitted(machine, kernel, csr_array(wide), y, weight)
    assert not isinstance(sparse.problem.X, np.ndarray)
    assert_same_f(fitted(machine, kernel, X, y, weight), sparse, other_rows=csr_array(rows))


@each_machine
def test_a_gram_matrix_equals_its_kernel(machine):
    (X, y, weight), rbf = sample(machine, 2), KERNELS["rbf"]
    gram, rows = (kernel_values(rbf, each, X).astype(float) for each in (X, ELSEWHERE))
    precomputed = fitted(machine, {"kernel": "precomputed"}, gram, y, weight)
    assert_same_f(fitted(machine, rbf, X, y, weight), precomputed, other_rows=rows)


@each_machine
def test_an_indefinite_matrix_gets_an_answer_or_a_refusal(machine):
    for seed in SEEDS:
        _, y, weight = sample(machine, seed, n=16)
        noise = np.random.default_rng(seed).normal(size=(16, 16))
        try:
            model = fitted(
                machine, {"kernel": "precomputed"}, noise + noise.T, y, weight + 1, budget=Budget(20)
            )
        except ValueError as refusal:
            assert refusal.type in ("invalid_input", "ill_conditioned", "nu_out_of_range")  # noqa: PT017
        else:
            assert np.isfinite(model.decision_function(noise)).all()


@each_machine
def test_a_start_and_pickling_change_nothing(machine):
    X, y, weight = sample(machine, 0)
    problem = pose(X, y, sample_weight=weight, max_classes=4, **MACHINES[machine] | KERNELS["rbf"])
    started = train(problem, start=fitted(machine, KERNELS["poly"], X, y))
    assert_same_f(train(problem), pickle.loads(pickle.dumps(started)))


@each_machine
def test_a_spent_budget_stops_the_fit(machine):
    with pytest.raises(TimeLimit):
        fitted(machine, KERNELS["rbf"], *sample(machine, 0, n=2000), budget=Budget(seconds=0))


@each_kernel
@pytest.mark.parametrize("factor", [1e-12, 1e-3, 7, 1e12])
def test_scaling_y_epsilon_and_C_together_scales_f(kernel, factor):
    for seed in SEEDS:
        X, y, weight = sample("regress", seed)
        for machine, changes in (("regress", {"epsilon": 0.2 * factor}), ("nu-regress", {})):
            model = fitted(machine, kernel, X, y, weight)
            scaled = fitted(machine, kernel, X, y * factor, weight, C=3 * factor, **changes)
            assert_allclose(scaled.decision / factor, model.decision, atol=1e-7)
            assert scaled.epsilon / factor == pytest.approx(model.epsilon, abs=1e-7)


def test_the_flattest_line_in_the_tube():
    model = fit([[0], [1], [2]], [0, 1, 2], C=10, task="regress", epsilon=0.5)
    assert_allclose([*model.w, model.b, *model.dual_coef], [0.5, 0.5, -0.25, 0, 0.25], atol=1e-14)
    assert model.roles.tolist() == ["on_tube", "inside_tube", "on_tube"]
    assert model.predict([[4]]) == pytest.approx([2.5])
    assert model.params == {"task": "regress", "C": 10, "epsilon": 0.5, "kernel": "linear"}


def test_a_tube_that_holds_every_row_has_no_support_vector():
    model = fit([[0], [1]], [3, 4], task="regress", epsilon=2, kernel="rbf")
    assert (model.b, model.b_range, len(model.support_vectors), model.certificate.gap) == (3.5, (2, 5), 0, 0)


def test_squared_slack_on_two_points():
    """½w² + 2C(1 − w)² is least at w = 4C/(1 + 4C)."""
    model = fit([[-1], [1]], [-1, 1], C=1, loss="squared_hinge")
    assert_allclose([*model.w, model.b, *model.slack, *model.alpha], [0.8, 0, 0.2, 0.2, 0.4, 0.4], atol=1e-14)
    assert fit([[-1], [1]], [-1, 1], C="inf", loss="squared_hinge").w == pytest.approx([1])


def test_novelty_at_nu_1_has_b_at_the_one_end_of_its_interval():
    model = fit([[1], [2]], task="novelty", nu=1)
    assert (model.w.tolist(), model.b, model.b_range) == ([3], -6, (None, -6))
    assert model.roles.tolist() == ["outlier", "on_boundary"]


@each_kernel
def test_rows_on_the_novelty_boundary_are_inliers(kernel):
    X = sample("novelty", 0)[0] + 3
    model = fit(X, task="novelty", nu=0.21, **kernel)
    assert "on_boundary" in model.roles
    assert_array_equal(model.predict(X), np.where(model.roles == "outlier", -1, 1))
    assert_array_equal(model.predictions, model.predict(X))


@pytest.mark.parametrize("machine", ["regress", "novelty"])
def test_the_sigmoid_meets_the_kkt_conditions_and_claims_no_more(machine):
    data = sample(machine, 0)
    model = fitted(machine, {"kernel": "sigmoid", "gamma": 0.5, "coef0": -1}, *data)
    assert_meets_kkt(model, *data)
    assert model.certificate.convex is False


@pytest.mark.parametrize(
    ("change", "field", "message"),
    [
        ({"task": "cluster"}, "task", "classify, regress, novelty"),
        ({"epsilon": 0.1}, "epsilon", 'does not apply when task is "classify"'),
        ({"task": "regress", "loss": "hinge"}, "loss", "does not apply"),
        ({"task": "regress", "multiclass": "ovo"}, "multiclass", "does not apply"),
        ({"task": "novelty"}, "y", "does not apply"),
        ({"task": "novelty", "y": None, "C": 1}, "C", "does not apply"),
        ({"y": None}, "y", "missing"),
        ({"nu": 0.5, "C": 1}, "nu", "nu replaces C"),
        ({"task": "regress", "nu": 0.5, "epsilon": 0}, "nu", "nu replaces epsilon"),
        ({"nu": 0.5, "loss": "squared_hinge"}, "nu", "plain hinge"),
        *(({"nu": nu}, "nu", "above 0, up to 1") for nu in (0, 1.5, np.nan, "0.5", True)),
        *(({"task": "regress", "epsilon": each}, "epsilon", "from 0") for each in (-1, np.inf, np.nan)),
        ({"task": "regress", "C": "inf"}, "C", "finite C"),
        ({"task": "regress", "y": [1, "2", 3]}, "y", "The y of row 1 is '2'"),
        ({"task": "regress", "y": [1, 2]}, "y", "has 2 entries"),
        ({"task": "regress", "sample_weight": [0, 0, 0]}, "sample_weight", "Every row has weight 0"),
        ({"kernel": "sigmoid", "loss": "squared_hinge"}, "loss", "not a true kernel"),
        ({"kernel": "sigmoid", "nu": 0.5}, "nu", "Use C instead"),
        ({"kernel": "sigmoid", "task": "regress", "nu": 0.5}, "nu", "Use epsilon instead"),
    ],
)
def test_a_setting_that_does_not_apply_is_refused_by_name(change, field, message):
    with pytest.raises(InvalidInput, match=message) as refusal:
        fit(**{"X": [[3, 3], [4, 3], [1, 1]], "y": [1, 1, -1]} | change)
    assert refusal.value.loc[0] == field


@each_machine
def test_column_names_are_remembered_and_checked(machine):
    X, y, _ = sample(machine, 0)
    table = pd.DataFrame(X, columns=["length", "mass"])
    model = fit(table, y, **MACHINES[machine])
    for same in (table, X, pd.DataFrame(X)):
        assert_array_equal(model.predict(same), model.predictions if machine == "ovo" else model.predict(X))
    with pytest.raises(InvalidInput, match="Column 0 of X_test is 'mass', but that of X was 'length'"):
        model.predict(table[["mass", "length"]])
    with pytest.raises(InvalidInput, match="Column 1 of X_test is 'age'"):
        model.decision_function(table.rename(columns={"mass": "age"}))


def test_numbered_columns_in_another_order_are_refused():
    table = pd.DataFrame([[3, 3], [4, 3], [1, 2]])
    with pytest.raises(InvalidInput, match="same order"):
        fit(table, [1, 1, -1]).predict(table[[1, 0]])


def test_what_lies_under_a_mask_is_never_fitted():
    X, y = np.ma.masked_equal([[3, 3], [4, -99], [1, 1]], -99), np.ma.masked_equal([1, -99, 0], -99)
    with pytest.raises(InvalidInput, match="Row 1, column 1 of X"):
        fit(list(X), [1, 1, -1])
    for task in ("classify", "regress"):
        for targets in (y, list(y), y[:, None]):
            with pytest.raises(InvalidInput, match="of row 1"):
                fit(X.data, targets, task=task)


@pytest.mark.parametrize("machine", ["nu", "ovo", "regress"])
@pytest.mark.parametrize("as_column", [lambda values: values[:, None], pd.DataFrame])
def test_y_and_the_weights_may_be_columns(machine, as_column):
    X, y, weight = sample(machine, 0)
    model = fit(X, as_column(y), sample_weight=as_column(weight), **MACHINES[machine])
    assert_same_f(model, fitted(machine, {}, X, y, weight))
