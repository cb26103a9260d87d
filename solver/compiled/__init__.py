"""What the solver adds to numba. An edit here recompiles everything."""

from svm_playground.solver.compiled.addresses import address_of, call_at
from svm_playground.solver.compiled.decorators import (
    allocating,
    compile_notice,
    entry,
    inlined,
    inner,
    plug_in,
    summing,
)
from svm_playground.solver.compiled.references import bundled, by_reference

__all__ = [
    "address_of", "allocating", "bundled", "by_reference", "call_at", "compile_notice", "entry",
    "inlined", "inner", "plug_in", "summing",
]  # fmt: skip
