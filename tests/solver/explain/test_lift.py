import numpy as np
import pytest
from sklearn.datasets import make_circles

from svm_playground.solver import fit
from svm_playground.solver.errors import InvalidInput
from svm_playground.solver.explain.gram import function_of, spectrum
from svm_playground.solver.explain.lift import lift, space_around
from svm_playground.solver.inputs.problem import pose
from tests.solver.explain.samples import KERNELS, gram_of, moons

RINGS = make_circles(60, noise=0.05, factor=0.4, random_state=0)
THIRD = {"radius": lambda X: (X**2).sum(axis=-1), "product": lambda X: X.prod(axis=-1)}
ELSEWHERE = np.random.default_rng(0).normal(size=(20, 2))


@pytest.mark.parametrize("feature", THIRD)
def test_an_explicit_feature_gets_its_own_linear_svm_whatever_the_kernel(feature):
    (X, y), third = moons(), THIRD[feature]
    lifted = lift(pose(X, y, 3, "rbf", 5), feature)
    own = fit(np.c_[X, third(X)], y, 3)
    assert lifted.normal == pytest.approx(own.w)
    assert lifted.offset == pytest.approx(own.b)
    assert lifted.function.at(ELSEWHERE) == pytest.approx(
        own.decision_function(np.c_[ELSEWHERE, third(ELSEWHERE)])
    )


def test_the_cut_lies_on_the_plane_and_on_the_surface():
    X, y = RINGS
    lifted = lift(pose(X, y, "inf"), "radius")
    space = space_around(lifted, X)
    [cut] = space.cut
    assert cut[0] == pytest.approx(cut[-1])
    assert cut[:, 2] == pytest.approx(THIRD["radius"](cut[:, :2]))
    assert cut @ lifted.normal + lifted.offset == pytest.approx(0, abs=0.01)
    assert space.surface[0, -1] == pytest.approx(space.x[1] ** 2 + space.y[0] ** 2)
    assert space.x[0] < X[:, 0].min() < X[:, 0].max() < space.x[1]


def test_the_decision_value_lifts_the_current_fit():
    X, y = RINGS
    lifted = lift(pose(X, y, 10, "rbf", 2), "decision")
    assert lifted.height.at(X) == pytest.approx(fit(X, y, 10, "rbf", 2).decision)
    assert np.concatenate(space_around(lifted, X).cut)[:, 2] == pytest.approx(0, abs=0.01)


def test_points_in_one_place_have_room_around_them_and_no_cut():
    problem = pose([[0, 0], [0, 0]], [1, -1])
    space = space_around(lift(problem, "radius"), problem.X)
    assert (space.x, space.y, space.cut) == ((-1, 1), (-1, 1), [])


def test_only_the_plane_can_be_lifted():
    with pytest.raises(InvalidInput, match="two features"):
        lift(pose(np.eye(2, 3), [1, -1]), "radius")


@pytest.mark.parametrize(("name", "dimensions"), [("linear", 2), ("poly", 10), ("rbf", 15)])
def test_the_spectrum_counts_the_dimensions_of_the_feature_space(name, dimensions):
    values = spectrum(gram_of(pose(*moons(15), **KERNELS[name])))
    assert (values > 0).sum() == dimensions
    assert (values >= 0).all()


@pytest.mark.parametrize("kernel", KERNELS.values(), ids=KERNELS)
def test_any_multipliers_give_a_function(kernel):
    problem, beta = pose(*moons(20), **kernel), ELSEWHERE[:, 0]
    assert function_of(problem, beta, 0.5).at(ELSEWHERE) == pytest.approx(
        gram_of(problem, ELSEWHERE) @ beta + 0.5
    )
