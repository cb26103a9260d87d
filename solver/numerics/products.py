"""Inner products of chosen rows with many columns, a tile at a time.

BLAS first copies both matrices, which costs as much as the product when there are few features or
few rows. numba's own loops cannot keep a tile in registers, so that one step is written in LLVM.
"""

# numba's stubs leave out most of its interface for extensions.
# mypy: disable-error-code="attr-defined, call-arg, import-untyped, no-untyped-call"

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from svm_playground.solver.arrays import Floats, Ints
from svm_playground.solver.compiled import inner
from svm_playground.solver.numerics.vectors import project_on


def _has_wide_registers() -> bool:
    if numba.config.CPU_NAME:
        return bool(numba.config.CPU_NAME == "x86-64-v4")
    return bool(binding.get_host_cpu_features().get("avx512f"))


# A tile fills three quarters of the vector registers. Any size gives the same values.
TILE_ROWS, _TILE_COLUMNS = 6, 32 if _has_wide_registers() else 8
_IS_COMPILED = not numba.config.DISABLE_JIT


def _tile_of(height: int) -> Callable[[Floats, Ints, int, Floats, int, Floats], None]:
    """tile(vectors, rows, j, columns, i, out) writes the tile of `multiply` whose corner is out[j, i].

    Where the rows run out, it repeats the last.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vectors, rows, columns, out = (
            context.make_array(signature.args[k])(context, builder, values[k]) for k in (0, 1, 3, 5)
        )
        first_row, first_column = values[2], values[4]
        lanes = ir.VectorType(ir.DoubleType(), _TILE_COLUMNS)
        zeros, lane_zero = (
            ir.Constant(lanes, None),
            ir.Constant(ir.VectorType(ir.IntType(32), lanes.count), None),
        )

        def place(matrix: Any, row: Any, column: Any) -> Any:
            width = builder.extract_value(matrix.shape, 1)
            return builder.gep(matrix.data, [builder.add(builder.mul(row, width), column)])

        last = builder.sub(rows.nitems, first_row.type(1))
        wanted = [builder.add(first_row, first_row.type(k)) for k in range(height)]
        targets = [builder.select(builder.icmp_signed("<", j, last), j, last) for j in wanted]
        sources = [builder.load(builder.gep(rows.data, [j])) for j in targets]
        sums = [cgutils.alloca_once_value(builder, zeros) for _ in targets]
        with cgutils.for_range(builder, builder.extract_value(columns.shape, 0)) as feature:
            theirs = builder.load(
                builder.bitcast(place(columns, feature.index, first_column), lanes.as_pointer()), align=8
            )
            for source, total in zip(sources, sums, strict=True):
                own = builder.insert_element(
                    zeros, builder.load(place(vectors, source, feature.index)), last.type(0)
                )
                product = builder.fmul(
                    builder.shuffle_vector(own, own, lane_zero), theirs, flags=["contract"]
                )
                builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        for j, total in zip(targets, sums, strict=True):
            builder.store(
                builder.load(total), builder.bitcast(place(out, j, first_column), lanes.as_pointer()), 8
            )
        return context.get_dummy_value()

    @intrinsic
    def tile(_: Any, vectors: Any, rows: Any, j: Any, columns: Any, i: Any, out: Any) -> Any:  # noqa: ARG001
        are_contiguous = all(array.layout == "C" for array in (vectors, rows, columns, out))
        return (
            (types.none(vectors, rows, types.intp, columns, types.intp, out), generate)
            if are_contiguous
            else None
        )

    return tile  # type: ignore[return-value]


_tile, _strip = _tile_of(TILE_ROWS), _tile_of(1)


@inner
def multiply(vectors: Floats, rows: Ints, columns: Floats, out: Floats) -> None:
    """out[j, i] = vectors[rows[j]] · columns[:, i], for as many columns as `out` has."""
    width = out.shape[1]
    if width < _TILE_COLUMNS or not _IS_COMPILED:
        for j in range(len(rows)):
            project_on(vectors[rows[j]], columns, out[j])
        return
    in_tiles = len(rows) - (len(rows) % TILE_ROWS == 1)
    for start in range(0, width, _TILE_COLUMNS):
        i = min(start, width - _TILE_COLUMNS)  # the last tile overlaps the one before
        for j in range(0, in_tiles, TILE_ROWS):
            _tile(vectors, rows, j, columns, i, out)
        if in_tiles < len(rows):
            _strip(vectors, rows, in_tiles, columns, i, out)
