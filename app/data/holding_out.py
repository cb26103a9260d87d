"""The seeded draw of test rows, from the labels as a file or a request has them."""

from collections.abc import Hashable, Sequence

import numpy as np

from svm_playground.app.data.table import Floats
from svm_playground.solver.lab.splits import choose_held_out


def draw_test_rows(labels: Sequence[Hashable], weight: Floats | None, share: float, seed: int) -> list[int]:
    places: dict[Hashable, int] = {}
    strata = np.array([places.setdefault(label, len(places)) for label in labels], dtype=float)
    return choose_held_out(strata, np.ones(len(labels)) if weight is None else weight, share, seed)
