"""Judge a model from its public fields, sharing no code with the solver."""

import numpy as np

EPS = np.finfo(float).eps


def kernel_values(params, A, B):
    A, B = np.asarray(A, np.longdouble), np.asarray(B, np.longdouble)
    if params["kernel"] == "rbf":
        return np.exp(-params["gamma"] * ((A[:, None] - B[None]) ** 2).sum(axis=2))
    if params["kernel"] == "laplacian":
        return np.exp(-params["gamma"] * abs(A[:, None] - B[None]).sum(axis=2))
    if params["kernel"] == "sigmoid":
        return np.tanh(params["gamma"] * (A @ B.T) + params["coef0"])
    if params["kernel"] == "poly":
        return (params["gamma"] * (A @ B.T) + params["coef0"]) ** params["degree"]
    return A @ B.T


def assert_optimal(model, X, y, weight=None):
    """The KKT conditions in extended precision, to 1e-8 plus the rounding of f's terms."""
    X, sign = np.asarray(X, np.longdouble), np.where(np.asarray(y) == model.classes[1], 1, -1)
    weight = np.ones(len(X)) if weight is None else np.asarray(weight, float)
    bound = np.where(weight > 0, float(model.params["C"]), 0) * weight
    support = model.support_vectors
    beta = (model.alpha * sign)[support].astype(np.longdouble)
    assert np.all((model.alpha >= 0) & (model.alpha <= bound))
    assert abs(beta.sum()) <= 1e-11 * abs(beta).sum()
    if model.w is None:
        terms = kernel_values(model.params, X, X[support]) * beta
    else:
        terms, spread = X * model.w, X - np.median(X, axis=0)
        rounding = 100 * EPS * abs(beta).sum() * abs(spread).max(axis=0)
        assert np.all(abs(beta @ spread[support] - model.w) <= rounding + 1e-9 * abs(model.w).max())
    f = terms.sum(axis=1) + model.b
    allowed = min(1e-4, 1e-8 + 100 * EPS * abs(terms).sum(axis=1).max())
    assert np.all((sign * f)[model.alpha < bound] >= 1 - allowed)
    assert np.all((sign * f)[model.alpha > 0] <= 1 + allowed)
    assert np.all(abs(model.decision - f) <= allowed * (1 + abs(f)))
    assert np.all(abs(model.slack - np.maximum(0, 1 - sign * f)) <= allowed * (1 + abs(f)))
    assert model.certificate.kkt_violation <= allowed


def assert_hulls_meet(error, X, y, **params):
    weights, sign = np.array(error.ctx["weights"]), np.where(np.asarray(y) == max(y), 1, -1)
    assert weights.min() >= 0
    np.testing.assert_allclose([weights[sign > 0].sum(), weights[sign < 0].sum()], 1, rtol=1e-12)
    used = weights > 0
    X, beta = np.asarray(X, float)[used], (weights * sign)[used]
    gram = kernel_values({"kernel": "linear"} | params, X, X)
    assert beta @ gram @ beta <= 1e-15 * abs(gram).max()


def clouds(seed, n, d=2, apart=1.0, snapped=False):
    """Two Gaussian clouds. Snapped to whole numbers, they are full of copies and collinear points."""
    rng = np.random.default_rng(seed)
    y = np.resize([1, -1], n)
    X = rng.normal(size=(n, d)) + apart * y[:, None] / np.sqrt(d)
    return (X.round() if snapped else X), y
