"""POST /split: the seeded draw of test rows, which every endpoint and the page share."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from svm_playground.app.data.holding_out import draw_test_rows
from svm_playground.app.fields import Seed, Share
from svm_playground.app.fit.request import Label, NonNegative
from svm_playground.app.http.limits import check_rows
from svm_playground.app.settings import settings
from svm_playground.solver.budget import Budget
from svm_playground.solver.errors import InvalidInput


class SplitRequest(Struct, forbid_unknown_fields=True):
    """The rows' classes. For regression or novelty, give every row the same."""

    y: list[Label]
    sample_weight: Annotated[
        list[NonNegative] | None, Meta(description="A row of weight 0 is never drawn.")
    ] = None
    share: Share = 0.3
    seed: Seed = 0

    def rows(self) -> int:
        return len(self.y)


class SplitAnswer(Struct):
    held_out: Annotated[list[int], Meta(description="Ascending. A larger share keeps these and adds more.")]


def split(request: SplitRequest, _: Budget) -> SplitAnswer:
    """Draw a share of each class as test rows."""
    check_rows("y", len(request.y), settings.max_points)
    weight = np.ones(len(request.y)) if request.sample_weight is None else np.array(request.sample_weight)
    if len(weight) != len(request.y):
        raise InvalidInput("sample_weight needs one weight for each row.", loc=("sample_weight",))
    return SplitAnswer(draw_test_rows(request.y, weight, request.share, request.seed))
