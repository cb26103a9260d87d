"""Seeded problems for every machine, and a judge that shares no code with the solver."""

import numpy as np

from tests.solver.optimality import kernel_values

KERNELS = {
    "linear": {"kernel": "linear"},
    "poly": {"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 1},
    "rbf": {"kernel": "rbf", "gamma": 1},
    "laplacian": {"kernel": "laplacian", "gamma": 0.5},
}
MACHINES = {
    "squared": {"loss": "squared_hinge", "C": 3},
    "nu": {"nu": 0.7},
    "ovo": {"C": 3},
    "ovr": {"C": 3, "multiclass": "ovr"},
    "regress": {"task": "regress", "C": 3, "epsilon": 0.2},
    "nu-regress": {"task": "regress", "C": 3, "nu": 0.4},
    "novelty": {"task": "novelty", "nu": 0.3},
}


def sample(machine, seed, n=40):
    """X, y and weights. With an odd seed they lie on a grid, and are full of copies and ties."""
    rng, count = np.random.default_rng(seed), 4 if machine in ("ovo", "ovr") else 2
    group = np.arange(n) % count
    X = rng.normal(size=(n, 2)) + 1.3 * np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])[group]
    y = np.sin(X[:, 0]) * 2 + 0.5 * rng.normal(size=n) if "regress" in machine else group
    if seed % 2:
        X, y = X.round(), y.round()
    return X, None if machine == "novelty" else y, rng.choice([0, 1, 1, 2, 3], n).astype(float)


def assert_meets_kkt(model, X, y, weight):
    """Of regression, novelty or squared slack, from the model's public fields."""
    params, beta = model.params, model.dual_coef
    f = (kernel_values(params, X, X) @ beta + model.b).astype(float)
    np.testing.assert_allclose(model.decision, f, atol=1e-8)
    if params.get("task") == "regress":
        sides = [(np.maximum(s * beta, 0), s * (y - f) - params["epsilon"]) for s in (1, -1)]
        bound, total = params["C"] * weight, 0
    elif params.get("task") == "novelty":
        sides, bound, total = [(beta, -f)], weight, params["nu"] * weight.sum()
    else:
        sign, price = 2 * y - 1, 2 * params["C"] * np.where(weight > 0, weight, 1)
        sides, bound, total = (
            [(sign * beta, 1 - sign * f - sign * beta / price)],
            np.where(weight, np.inf, 0),
            0,
        )
    assert abs(beta.sum() - total) <= 1e-10 * abs(beta).sum()
    for alpha, excess in sides:
        assert np.all((alpha >= 0) & (alpha <= bound))
        assert np.all(excess[alpha < bound] <= 1e-8)
        assert np.all(excess[alpha > 0] >= -1e-8)
    assert abs(model.certificate.gap) <= 1e-8 or abs(model.certificate.primal) <= 1e-12
