"""The start and the finish in one compiled call, for small tables.

Compiled code has no budget to look at, so this ends as PAUSED after a few slices of work. It is called by
address: numba optimises a function again inside each of its callers, and this one holds the whole core.
"""

import math
from functools import cache

import numpy as np

from svm_playground.solver.arrays import Floats
from svm_playground.solver.compiled import address_of, entry
from svm_playground.solver.core.face import W
from svm_playground.solver.core.first_face import first_face
from svm_playground.solver.core.rounds import MAGNITUDE, PAUSED, PIVOTS, advance, patience_for
from svm_playground.solver.core.smo_start import DONE, NO_LIMIT, SWEEPING, go_nearer
from svm_playground.solver.core.smoothing import smooth_briefly
from svm_playground.solver.core.space import Space, coordinate_space
from svm_playground.solver.core.table import Terms
from svm_playground.solver.numerics.vectors import clear, copy
from svm_playground.solver.rows.source import NO_FLOATS, NO_MATRIX, plain_source

_SLICES_OF_SMO = 3


@cache
def brief_address() -> int:
    space = coordinate_space(plain_source(NO_MATRIX, NO_FLOATS))
    return address_of(_optimise, (space, NO_MATRIX, Terms(0.0, 0.0, False, False), NO_FLOATS))


@entry
def _optimise(space: Space, table: Floats, terms: Terms, outcome: Floats) -> None:
    """`outcome` gets the status, the scale of f's rounding, and then w if there is one."""
    (dimension, n), progress = space.source.columns.shape, np.empty(4)
    clear(progress)
    clear(outcome)
    outcome[0] = PAUSED
    if space.by_kernel:
        # numba would compile a function anew for arguments that are constants.
        stage, steps, no_limit = int(np.int64(SWEEPING)), int(np.int64(0)), int(np.int64(NO_LIMIT))
        for _ in range(_SLICES_OF_SMO):
            if stage != DONE:
                stage, steps = go_nearer(space, table, terms, stage, steps, math.inf, no_limit)
        if stage != DONE:
            return
    face = first_face(space, table, math.inf)
    patience = patience_for(n, dimension, not space.by_kernel and terms.is_bounded)
    while True:
        status, face = advance(space, table, terms, face, progress, math.inf, patience)
        if status != PAUSED or progress[PIVOTS] < patience:
            break
        patience = math.inf
        if smooth_briefly(space.source.columns, table, terms):
            face = first_face(space, table, math.inf)
    outcome[0], outcome[1] = status, progress[MAGNITUDE]
    copy(outcome[2:], face.vectors[W])
