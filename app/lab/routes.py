"""The lab's endpoints."""

from svm_playground.app.http.router import Router
from svm_playground.app.lab.evaluating import evaluate, holdout
from svm_playground.app.lab.request import SIX_POINTS
from svm_playground.app.lab.splitting import split
from svm_playground.app.lab.tuning import cross_validation
from svm_playground.app.settings import settings

TEST_ROWS = {"X_test": [[3, 4], [1, 0]], "y_test": [1, -1]}
SMALL_GRID = {"kernel": "rbf", "C_values": [1, 10], "gamma_values": [0.1, 1], "folds": 3}

router = Router()
router.compute("/split", example={"y": SIX_POINTS["y"], "share": 0.3}, quick_points=5000)(split)
router.compute("/evaluate", example=SIX_POINTS | TEST_ROWS | {"scaling": "standard"}, quick_points=300)(
    evaluate
)
router.compute("/holdout", example=SIX_POINTS, quick_points=300)(holdout)
router.compute(
    "/cross-validation", example=SIX_POINTS | SMALL_GRID, max_points=settings.max_validation_points
)(cross_validation)
