import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from svm_playground.solver import fit
from svm_playground.solver.errors import InvalidInput, OneClass
from svm_playground.solver.explain.holdout import hold_out
from svm_playground.solver.explain.splits import choose_held_out, deal_folds
from svm_playground.solver.explain.validation import AccuracyMap, cross_validate
from svm_playground.solver.inputs.problem import pose
from tests.solver.explain.samples import moons


def test_a_share_of_each_class_is_held_out_by_seed():
    problem = pose(np.arange(41)[:, None], [1] * 30 + [-1] * 11, sample_weight=[1] * 40 + [0])
    rows = choose_held_out(problem, 0.3, seed=1)
    assert list(problem.y[rows]) == [1] * 9 + [-1] * 3
    assert rows == choose_held_out(problem, 0.3, seed=1) != choose_held_out(problem, 0.3, seed=2)
    nearly_all = choose_held_out(problem, 0.999, seed=1)
    assert len(nearly_all) == 38
    assert 40 not in nearly_all


def test_the_tallies_are_those_of_a_fit_that_never_saw_the_test_points():
    X, y = moons(100, noise=0.5)
    X[:30] *= 5  # enough to change γ, if they were counted in it
    train, test = hold_out(pose(X, y, 10, "rbf"), range(30), scaled_gamma=True)
    predicted = fit(X[30:], y[30:], 10, "rbf").predict(X)
    for tally, rows in ((train, np.arange(30, 100)), (test, np.arange(30))):
        assert tally.confusion.tolist() == confusion_matrix(y[rows], predicted[rows]).tolist()
        assert tally.wrong.tolist() == rows[y[rows] != predicted[rows]].tolist()
        assert tally.accuracy == np.mean(y[rows] == predicted[rows]) < 1


def test_what_cannot_be_held_out():
    problem = pose([[0], [1], [2]], [1, 1, -1])
    assert hold_out(problem, [])[1].accuracy is None
    for rows in ([2], [0, 1, 2]):
        with pytest.raises(OneClass):
            hold_out(problem, rows)
    for rows in ([3], [-1]):
        with pytest.raises(InvalidInput, match="from 0 to 2"):
            hold_out(problem, rows)


def test_folds_are_even_in_size_and_in_classes():
    problem = pose(np.arange(34)[:, None], [1] * 22 + [-1] * 12, sample_weight=[0] + [1] * 33)
    fold_of = deal_folds(problem, 5, seed=0)
    assert fold_of[0] == -1
    for part in (fold_of[1:], fold_of[1:22], fold_of[22:]):
        assert np.ptp(np.bincount(part, minlength=5)) <= 1
    with pytest.raises(InvalidInput, match="two of each class"):
        deal_folds(pose(np.arange(9)[:, None], [1] * 8 + [-1]), 5, seed=0)


@pytest.mark.parametrize("kernel", ["rbf", "poly", "linear"])
def test_the_map_is_that_of_a_tightly_converged_grid_search(kernel):
    (X, y), Cs = moons(73, noise=0.4), [0.3, 3, 30]
    gammas = {"rbf": [0.1, 1, 30], "poly": [0.1, 0.5], "linear": [1]}[kernel]
    problem = pose(X, y, kernel=kernel, degree=2, coef0=1)
    fold_of = deal_folds(problem, 4, seed=0)
    ours = cross_validate(problem, Cs, gammas, fold_of)
    peer = SVC(kernel=kernel, degree=2, coef0=1, tol=1e-9)
    search = GridSearchCV(
        peer, {"C": Cs, "gamma": gammas}, cv=PredefinedSplit(fold_of), return_train_score=True
    )
    scores = search.fit(X, y).cv_results_
    assert ours.validation.T.ravel() == pytest.approx(scores["mean_test_score"])
    assert ours.training.T.ravel() == pytest.approx(scores["mean_train_score"])
    row, column = ours.best()
    assert search.best_params_ == {"C": Cs[column], "gamma": gammas[row]}


def test_a_cell_that_cannot_be_certified_is_left_empty():
    problem = pose(*moons(40, noise=0.6), kernel="poly", degree=5, coef0=1)
    accuracy = cross_validate(problem, [1e-3, 1e12], [0.1, 1e4], deal_folds(problem, 3, seed=0))
    assert np.isfinite(accuracy.validation[0, 0])
    assert np.isnan(accuracy.validation[1, 1])
    assert np.isfinite(accuracy.validation[accuracy.best()])
    assert AccuracyMap(*np.full((2, 1, 1), np.nan)).best() is None
