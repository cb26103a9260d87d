"""What the five estimators share: scikit-learn's checks on the way in, and its attributes on the way out."""

from functools import cache
from inspect import signature
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, csr_matrix, issparse
from sklearn import get_config
from sklearn.utils._param_validation import StrOptions, validate_parameter_constraints
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d, validate_data

from svm_playground.solver.arrays import Floats, Ints, Matrix
from svm_playground.solver.estimators.kernels import OutOfRange, kernel_of
from svm_playground.solver.estimators.pairs import EveryPair
from svm_playground.solver.fitting import AnyModel, train
from svm_playground.solver.inputs import checks
from svm_playground.solver.inputs.problem import Problem, pose
from svm_playground.solver.kernels import KERNELS
from svm_playground.solver.machines.machine import Machine
from svm_playground.solver.machines.together import OneByOne, Together
from svm_playground.solver.records import KINDS, Kind, record_of, restore

# The attributes that hold objects of ours.
_RECORDED = ("_functions", "_kernel_function", "certificate_")
KINDS["every pair"] = Kind(EveryPair, "tolerances fitted places offsets", False)
KINDS["kernel out of range"] = Kind(OutOfRange, "name parameters")


class Exact:
    """Comes before one of scikit-learn's classes, and replaces all of it that would call libsvm.

    A fitted estimator keeps the support vectors, and not the other rows.
    """

    kernel: Any
    _parameter_constraints: dict[str, list[Any]]
    _functions: Together
    n_iter_: Any

    def __init_subclass__(cls, **keywords: Any) -> None:
        """Let scikit-learn's check of the parameters pass each of our kernels."""
        super().__init_subclass__(**keywords)
        if constraints := getattr(cls, "_parameter_constraints", None):
            cls._parameter_constraints = constraints | {"kernel": [StrOptions(set(KERNELS)), callable]}

    def __getstate__(self) -> dict[str, Any]:
        state: dict[str, Any] = super().__getstate__()  # type: ignore[assignment]
        ours = {name: state[name] for name in _RECORDED if name in state}
        return {name: value for name, value in state.items() if name not in ours} | {
            "_record": record_of(ours)
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of format 1 has no record, and holds the objects themselves."""
        ours = restore(state["_record"]) if "_record" in state else {}
        super().__setstate__({name: value for name, value in state.items() if name != "_record"} | ours)  # type: ignore[misc]

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Find the exact optimum. `certificate_` then holds the proof."""
        self._fit(X, y, sample_weight)
        return self

    def _fit(self, X: Any, y: Any, sample_weight: Any) -> AnyModel:
        self._validate_params()
        if self.kernel == "precomputed" and issparse(X):
            raise TypeError("Sparse precomputed kernels are not supported.")
        X, y = self._checked(X, y)
        y, weight = self._targets(y, _weights(sample_weight, X))
        keywords, self._kernel_function = kernel_of(self, X)
        self._rows = None if self._kernel_function is None else X
        self._sparse = issparse(X) and not callable(self.kernel)
        problem = pose(self._as_seen(X), y, sample_weight=weight, **keywords, **self._settings())
        self._read(model := self._train(problem))
        has_points = self.kernel != "precomputed" and not callable(self.kernel)
        self.support_vectors_ = self._like_input(X[self.support_]) if has_points else np.empty((0, 0))
        self.shape_fit_ = getattr(X, "shape", (len(problem.y),))
        self._width, self._gamma, self.fit_status_ = problem.X.shape[1], keywords.get("gamma", 0.0), 0
        return model

    def _validate_params(self) -> None:
        """Only those that were set. scikit-learn's check of them all takes as long as a small fit."""
        kind: type = type(self)
        given = ((name, getattr(self, name), default) for name, default in _defaults(kind).items())
        changed = {name: value for name, value, default in given if value is not default}
        validate_parameter_constraints(self._parameter_constraints, changed, kind.__name__)

    def _settings(self) -> dict[str, Any]:
        """The keywords that choose the machine."""
        raise NotImplementedError

    def _checked(self, X: Any, y: Any) -> tuple[Any, Any]:
        """A kernel function may take rows of any kind, such as texts."""
        if callable(self.kernel):
            check_consistent_length(X, y)
            return X, column_or_1d(y, warn=True)
        if type(X) is np.ndarray and _is_clean(y, 1) and X.shape[:1] == y.shape:
            return self._validated(X, reset=True), y
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        return X, y

    def _validated(self, X: Any, *, reset: bool) -> Any:
        if callable(self.kernel):
            return X
        is_ready = _is_clean(X, 2) and X.dtype == np.float64
        if is_ready and reset:  # an array has no names for its columns
            self.n_features_in_ = X.shape[1]
            vars(self).pop("feature_names_in_", None)
            return X
        return validate_data(
            self, X, reset=reset, skip_check_array=is_ready, accept_sparse="csr", dtype=np.float64
        )

    def _targets(self, y: Any, weight: Floats | None) -> tuple[Any, Floats | None]:
        return y.astype(np.float64), weight

    def _as_seen(self, X: Any) -> Any:
        """The points, or their kernel values with the training rows."""
        return X if self._kernel_function is None else self._kernel_function(X, self._rows)

    def _train(self, problem: Problem) -> AnyModel:
        return train(problem)

    def _read(self, model: AnyModel) -> None:
        assert isinstance(model, Machine)
        self._keep_one(model, model.support_vectors)
        self._n_support, self.n_iter_ = np.array([len(self.support_)], np.int32), 1

    def _keep_one(self, model: Machine, support: Ints) -> None:
        w = None if model.w is None else model.w[None]
        self._keep(support, model.dual_coef[None], np.array([model.b]), w)
        self._functions, self.certificate_ = (
            OneByOne([model.function], model.tie_tolerance),
            model.certificate,
        )

    def _keep(self, support: Ints, coefficients: Floats, b: Floats, w: Floats | None) -> None:
        self.support_, self.intercept_, self._w = support.astype(np.int32), b, w
        self.dual_coef_ = self._like_input(coefficients.take(support, axis=1))

    def _like_input(self, matrix: Any) -> Any:
        if not self._sparse:
            return matrix
        return (csr_array if get_config().get("sparse_interface") == "sparray" else csr_matrix)(matrix)

    def _new_rows(self, X: Any) -> Matrix:
        check_is_fitted(self, "fit_status_")
        return checks.matrix(self._as_seen(self._validated(X, reset=False)), "X", self._width)

    def _values(self, X: Any) -> Floats:
        """f, of the one machine."""
        points = self._new_rows(X)
        return self._functions.at(points).ravel()

    @property
    def n_support_(self) -> Any:
        """How many support vectors each class has, or the one machine."""
        return self._n_support

    @property
    def coef_(self) -> Any:
        """w, with a row for each machine. It is read-only, and only the linear kernel has one."""
        if self.kernel != "linear":
            raise AttributeError("coef_ is only available when using a linear kernel")
        coef = self._like_input(np.array(self._w))
        (coef.data if self._sparse else coef).flags.writeable = False
        return coef


@cache
def _defaults(kind: type) -> dict[str, Any]:
    return {
        name: each.default
        for name, each in signature(kind).parameters.items()
        if each.kind != each.VAR_KEYWORD
    }


def _is_clean(values: Any, dimensions: int) -> bool:
    """Whether it needs none of scikit-learn's conversions, which take as long as a small fit."""
    is_numeric = type(values) is np.ndarray and values.dtype.kind in "fi"
    return bool(is_numeric and values.ndim == dimensions and values.size and np.isfinite(values).all())


def _weights(sample_weight: Any, X: Any) -> Floats | None:
    """As in libsvm, a weight below 0 leaves its row out."""
    if sample_weight is None:
        return None
    weight = np.asarray(sample_weight, np.float64)
    if weight.shape != (X.shape[0] if hasattr(X, "shape") else len(X),):
        raise ValueError(f"sample_weight and X have incompatible shapes: {weight.shape} and {np.shape(X)}.")
    if (weight <= 0).all():
        raise ValueError("Invalid input - all samples have zero or negative weights.")
    return np.maximum(weight, 0.0)
