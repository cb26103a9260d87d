"""SVC and NuSVC."""

# scikit-learn ships no types.
# mypy: disable-error-code="misc, untyped-decorator"

import math
import warnings
from typing import Any, Self, cast

import numpy as np
from sklearn import svm
from sklearn.exceptions import NotFittedError
from sklearn.utils import check_random_state
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.estimators.base import Exact
from svm_playground.solver.estimators.pairs import EveryPair, dual_coefficients
from svm_playground.solver.estimators.probability import coupled, fit_sigmoid
from svm_playground.solver.fitting import AnyModel
from svm_playground.solver.machines.model import Model
from svm_playground.solver.machines.multiclass import MulticlassModel
from svm_playground.solver.machines.votes import Ballot, ballot_for, first_greatest

# The log-odds by which a class with no weight loses its pairs.
_CERTAIN = 100.0
# As it is from scikit-learn 1.9 on.
_IS_PROBABILITY_DEPRECATED = getattr(svm.SVC(), "probability", None) == "deprecated"


def _gives_probability(estimator: Any) -> bool:
    if getattr(estimator, "probability", False) in (False, "deprecated"):
        raise AttributeError("predict_proba is not available when probability=False")
    return True


def _places(model: AnyModel) -> Ints:
    """Of each row's class in `classes_`."""
    if isinstance(model, MulticlassModel):
        return np.array(model.classes, np.int64)[model.problem.y.astype(np.int64)]
    return (model.problem.y > 0).astype(np.int64)


class _Classifier(Exact):
    class_weight: Any
    random_state: Any
    _calibrated: Any
    _sigmoids: Any
    decision_function_shape: str
    break_ties: bool

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Find the exact optimum for each pair of classes. `certificate_` then holds the proof."""
        model = self._fit(X, y, sample_weight)
        if _IS_PROBABILITY_DEPRECATED and getattr(self, "probability", None) != "deprecated":
            warnings.warn(
                "The `probability` parameter was deprecated in scikit-learn 1.9. "
                f"Use `CalibratedClassifierCV({type(self).__name__}(), ensemble=False)`.",
                FutureWarning, stacklevel=2,
            )  # fmt: skip
        self._calibrated = None  # only an estimator from a pickle of format 1 has one
        self._sigmoids = self._fit_sigmoids(model) if hasattr(self, "predict_proba") else None
        return self

    def _fit_sigmoids(self, model: AnyModel) -> Floats:
        """A slope and an offset for each pair. The classes' weights shape f, and not the odds."""
        random, weight = check_random_state(self.random_state), model.problem.weight
        weight = np.divide(weight, self.class_weight_[_places(model)], out=weight.copy(), where=weight > 0)
        if not isinstance(model, MulticlassModel):
            return fit_sigmoid(cast("Model", model), weight, random)[None]
        fitted = [fit_sigmoid(machine.model, weight[machine.rows], random) for machine in model.machines]
        return cast("EveryPair", self._functions).spread(np.array(fitted), np.array([_CERTAIN, 0.0]))

    def decision_function(self, X: Any) -> Floats:
        """With two classes, f. With more, a column for each pair ("ovo") or for each class ("ovr")."""
        points = self._new_rows(X)
        if len(self.classes_) == 2:
            return self._functions.at(points).ravel()
        summary = self._scores if self.decision_function_shape == "ovr" else np.negative
        return np.ascontiguousarray(self._functions.at(points, summary=summary).T)

    def predict(self, X: Any) -> Any:
        """The class with most votes. Among equals it is the first, unless `break_ties` is set."""
        if self.break_ties and self.decision_function_shape == "ovo":
            raise ValueError("break_ties must be False when decision_function_shape is 'ovo'")
        points = self._new_rows(X)
        return self.classes_.take(self._functions.at(points, summary=self._winners))

    @available_if(_gives_probability)
    def predict_proba(self, X: Any) -> Any:
        """Each class's probability, by Platt's scaling."""
        check_is_fitted(self, "fit_status_")
        if self._calibrated is not None:
            return self._calibrated.predict_proba(X)
        if getattr(self, "_sigmoids", None) is None:
            raise NotFittedError("predict_proba is not available when fitted with probability=False")
        return np.ascontiguousarray(self._functions.at(self._new_rows(X), summary=self._probabilities).T)

    @available_if(_gives_probability)
    def predict_log_proba(self, X: Any) -> Any:
        """The logarithm of `predict_proba`."""
        return np.log(self.predict_proba(X))

    @property
    def _ballot(self) -> Ballot:
        return ballot_for("ovo", len(self.classes_))

    def _winners(self, f: Floats) -> Any:
        if len(self.classes_) == 2:
            return (f.ravel() >= 0).astype(np.int64)
        scores = self._scores(f) if self.break_ties else self._ballot.votes(f >= 0)
        return first_greatest(scores, self._functions.tolerance)

    def _probabilities(self, f: Floats) -> Floats:
        slopes, offsets = self._sigmoids.T[:, :, None]
        return coupled(slopes * f + offsets, len(self.classes_))

    def _scores(self, f: Floats) -> Any:
        """The votes, and the sum of f squeezed to less than a third of a vote.

        As in scikit-learn, f = 0 is here a vote for the pair's first class.
        """
        lean = self._ballot.lean(f)
        return self._ballot.votes(f > 0) + lean / (3 * (np.abs(lean) + 1))

    def _targets(self, y: Any, weight: Floats | None) -> tuple[Ints, Floats | None]:
        # Whole numbers are always labels, and the check takes as long as a small fit.
        if y.dtype.kind not in "iubf" or (y.dtype.kind == "f" and (y % 1).any()):
            check_classification_targets(y)
        self.classes_ = np.unique(y)
        places = self.classes_.searchsorted(y)
        if len(self.classes_) < 2:
            raise ValueError("The number of classes has to be greater than one; got 1 class")
        self.class_weight_ = np.ones(len(self.classes_))
        if self.class_weight is not None:
            self.class_weight_ = compute_class_weight(self.class_weight, classes=self.classes_, y=y)
            weight = self.class_weight_[places] * (1.0 if weight is None else weight)
        if weight is not None and np.count_nonzero(np.bincount(places, weight)) == 1:
            raise ValueError("Invalid input - all samples with positive weights belong to the same class.")
        return places, weight

    def _read(self, model: AnyModel) -> None:
        classes, places, support = len(self.classes_), _places(model), model.support_vectors
        support = support[places[support].argsort(kind="stable")]
        if isinstance(model, MulticlassModel):
            pairs, w = EveryPair(model, classes), model.committee.w
            w = None if w is None else 0.0 - pairs.spread(w, 0.0)
            self._keep(support, dual_coefficients(model, places, classes), 0.0 - pairs.offsets, w)
            self._functions, self.certificate_ = pairs, model.committee.certificate
        else:
            self._keep_one(model, support)
        self._n_support = np.bincount(places[support], minlength=classes).astype(np.int32)
        self.n_iter_ = np.ones(len(self.intercept_), np.int32)


class SVC(_Classifier, svm.SVC):
    """The C classifier, solved exactly. The parameters and attributes are those of `sklearn.svm.SVC`."""

    def _settings(self) -> dict[str, Any]:
        return {"C": float(self.C), "max_classes": math.inf}


class NuSVC(_Classifier, svm.NuSVC):
    """The ν classifier, solved exactly. The parameters and attributes are those of `sklearn.svm.NuSVC`."""

    def _settings(self) -> dict[str, Any]:
        return {"nu": self.nu, "max_classes": math.inf}
