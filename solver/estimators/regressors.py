"""SVR and NuSVR."""

# scikit-learn ships no types.
# mypy: disable-error-code="misc"

import math
from dataclasses import replace
from typing import Any

from sklearn import svm

from svm_playground.solver.arrays import LARGEST, Floats
from svm_playground.solver.estimators.base import Exact
from svm_playground.solver.fitting import AnyModel, train
from svm_playground.solver.inputs.problem import Problem


class _Regressor(Exact):
    C: float

    def predict(self, X: Any) -> Floats:
        """f for each row."""
        return self._values(X)

    def _train(self, problem: Problem) -> AnyModel:
        """`pose` refuses an infinite C, but scikit-learn takes it. The tube must then hold every row."""
        return train(replace(problem, C=math.inf) if math.isinf(self.C) and problem.nu is None else problem)


class SVR(_Regressor, svm.SVR):
    """ε regression, solved exactly. The parameters and attributes are those of `sklearn.svm.SVR`."""

    def _settings(self) -> dict[str, Any]:
        return {"task": "regress", "C": min(self.C, LARGEST), "epsilon": self.epsilon}


class NuSVR(_Regressor, svm.NuSVR):
    """ν regression, solved exactly. The parameters and attributes are those of `sklearn.svm.NuSVR`."""

    def _settings(self) -> dict[str, Any]:
        return {"task": "regress", "C": self.C, "nu": self.nu}
