"""What `probability=True` does: the calibration that scikit-learn advises in its place."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import StratifiedKFold

_FOLDS = 5


def calibrated(classifier: Any, X: Any, y: Any, sample_weight: Any) -> Any:
    plain = clone(classifier).set_params(probability="deprecated", decision_function_shape="ovr")
    y = np.ravel(y)
    folds = min(_FOLDS, np.unique(y, return_counts=True)[1].min())
    everyone = np.arange(len(y))  # a class of one row cannot be held out
    splits = (
        StratifiedKFold(folds, shuffle=True, random_state=classifier.random_state)
        if folds > 1
        else [(everyone, everyone)]
    )
    return CalibratedClassifierCV(plain, cv=splits, ensemble=False).fit(X, y, sample_weight)
