"""Short vectors that stay in the processor's registers, for the few loops that LLVM does not vectorise well.

Lanes take + − * / and abs, with each other or with a number. Each function's body says what it means, and
is what runs where numba is turned off. The function after it writes the same for LLVM.
"""

# numba's stubs leave out most of its interface for extensions.
# mypy: disable-error-code="attr-defined, call-arg, import-untyped, no-untyped-call, untyped-decorator"

import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba import extending
from numba.core import cgutils, types
from numpy.typing import NDArray

Lanes = NDArray[Any]

HAS_WIDE_REGISTERS = bool(
    numba.config.CPU_NAME == "x86-64-v4"
    if numba.config.CPU_NAME
    else binding.get_host_cpu_features().get("avx512f")
)


class _Lanes(types.Type):
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"{dtype}x{count}")


@extending.register_model(_Lanes)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(
            manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), kind.count)
        )


def _writes(
    function: Callable[..., Any], result: Callable[..., Any], *arguments: Any
) -> Callable[[Any], Any]:
    """The decorated function writes `function` for these arguments. `result` finds its type from theirs."""
    extending.type_callable(function)(lambda _: result)
    return extending.lower_builtin(function, *arguments)  # type: ignore[no-any-return]


def _of(values: Any, count: Any) -> _Lanes | None:
    is_known = isinstance(count, types.IntegerLiteral) and values.ndim == 1 and values.layout == "C"
    return _Lanes(values.dtype, count.literal_value) if is_known else None


def filled(like: NDArray[Any], count: int, value: float) -> Lanes:  # noqa: ARG001
    """With the type of an array's values. Here and below, `count` must be a constant."""
    return np.full(count, value)


@_writes(
    filled,
    lambda like, count, _: _of(like.copy(ndim=1, layout="C"), count),
    types.Array,
    types.Any,
    types.Any,
)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _spread(context, builder, values[2], signature.args[2], signature.return_type)


def load(values: NDArray[Any], start: int, count: int, end: int) -> Lanes:
    """Lanes from `end` on are 0."""
    lanes, part = np.zeros(count), values[start : min(start + count, end)]
    lanes[: len(part)] = part
    return lanes


@_writes(load, lambda values, _start, count, _end: _of(values, count), types.Array, *[types.Any] * 3)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = context.get_value_type(signature.return_type)
    place, is_whole, mask = _span(context, builder, signature.args[0], values[:2], values[3], kind)
    lanes = cgutils.alloca_once(builder, kind)
    with builder.if_else(is_whole) as (whole, part):
        with whole:
            builder.store(builder.load(place, align=4), lanes)
        with part:
            arguments = place, ir.IntType(32)(4), mask, kind(None)
            builder.store(_call(builder, f"masked.load.{_name(kind)}.p0", kind, arguments), lanes)
    return builder.load(lanes)


def store(values: NDArray[Any], start: int, lanes: Lanes, end: int) -> None:
    """Lanes from `end` on are left out. Doubles may be stored as singles."""
    part = values[start : min(start + len(lanes), end)]
    part[:] = lanes[: len(part)]


def _type_of_store(values: Any, _start: Any, lanes: Any, _end: Any) -> Any:
    return types.none if _of(values, types.literal(lanes.count)) else None


@_writes(store, _type_of_store, types.Array, *[types.Any] * 3)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    stored = ir.VectorType(context.get_value_type(signature.args[0].dtype), values[2].type.count)
    lanes = values[2] if values[2].type == stored else builder.fptrunc(values[2], stored)
    place, is_whole, mask = _span(context, builder, signature.args[0], values[:2], values[3], lanes.type)
    with builder.if_else(is_whole) as (whole, part):
        with whole:
            builder.store(lanes, place, align=4)
        with part:
            arguments = lanes, place, ir.IntType(32)(4), mask
            _call(builder, f"masked.store.{_name(lanes.type)}.p0", ir.VoidType(), arguments)
    return context.get_dummy_value()


def larger(a: Lanes, b: Lanes | float) -> Lanes:
    return np.where(a > b, a, b)


@_writes(larger, lambda a, _: a, _Lanes, types.Any)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    a, b = values[0], _spread(context, builder, values[1], signature.args[1], signature.return_type)
    is_float = isinstance(signature.return_type.dtype, types.Float)
    return builder.select((builder.fcmp_ordered if is_float else builder.icmp_signed)(">", a, b), a, b)


def total(lanes: Lanes) -> float:
    return float(lanes.sum())


@_writes(total, lambda lanes: lanes.dtype, _Lanes)
def _(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    kind = values[0].type
    name, arguments = f"vector.reduce.fadd.{_name(kind)}", (kind.element(-0.0), values[0])
    return _call(builder, name, kind.element, arguments, ("reassoc",))


def counting(like: NDArray[Any], count: int) -> Lanes:  # noqa: ARG001
    """0, 1, 2 and so on, as wide as an array's values."""
    return np.arange(count)


def _type_of_counting(like: Any, count: Any) -> _Lanes | None:
    return _of(like.copy(dtype=types.Integer.from_bitwidth(like.dtype.bitwidth)), count)


@_writes(counting, _type_of_counting, types.Array, types.Any)
def _(context: Any, _builder: Any, signature: Any, _values: Any) -> Any:
    return context.get_value_type(signature.return_type)(list(range(signature.return_type.count)))


def ranks(scores: Lanes, indices: Lanes, mask: int) -> Lanes:
    """Integers that sort as the scores do. The bits of `mask` hold the index, and the lower wins a tie."""
    bits = scores.view(np.int64)
    return np.asarray((bits ^ (bits >> 63 & 2**63 - 1) | mask) ^ indices)


@_writes(ranks, lambda _scores, indices, _mask: indices, _Lanes, _Lanes, types.Any)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, width = values[1].type, signature.return_type.dtype.bitwidth
    bits, mask = (
        builder.bitcast(values[0], kind),
        _spread(context, builder, values[2], signature.args[2], signature.return_type),
    )
    flips = builder.and_(builder.ashr(bits, kind(width - 1)), kind(2 ** (width - 1) - 1))
    return builder.xor(builder.or_(builder.xor(bits, flips), mask), values[1])


def best_index(ranked: Lanes, mask: int) -> int:
    return mask - (int(ranked.max()) & mask)


@_writes(best_index, lambda _ranked, _mask: types.int64, _Lanes, types.Any)
def _(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    ranked, mask = values
    best = _call(builder, f"vector.reduce.smax.{_name(ranked.type)}", ranked.type.element, (ranked,))
    return builder.sub(mask, builder.and_(builder.zext(best, mask.type), mask))


def marked(values: Lanes, marks: Lanes) -> tuple[Lanes, int]:
    """The values whose marks are not 0, and how many there are. The lanes after those are 0."""
    kept = values[marks != 0]
    return load(kept, 0, len(marks), len(kept)), len(kept)


@_writes(marked, lambda values, _: types.Tuple([values, types.int64]), _Lanes, _Lanes)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, is_marked = values[0].type, builder.icmp_signed("!=", values[1], values[1].type(None))
    kept = _call(
        builder, f"experimental.vector.compress.{_name(kind)}", kind, (values[0], is_marked, kind(None))
    )
    count = builder.zext(builder.ctpop(builder.bitcast(is_marked, ir.IntType(kind.count))), ir.IntType(64))
    return context.make_tuple(builder, signature.return_type, [kept, count])


def zipped(a: Lanes, b: Lanes) -> tuple[Lanes, Lanes]:
    """a₀, b₀, a₁, b₁ and so on, in two halves."""
    both = np.c_[a, b].ravel()
    return both[: len(a)], both[len(a) :]


@_writes(zipped, lambda a, _: types.UniTuple(a, 2), _Lanes, _Lanes)
def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    count = values[0].type.count
    order, kind = [k // 2 + k % 2 * count for k in range(2 * count)], ir.VectorType(ir.IntType(32), count)
    halves = [builder.shuffle_vector(*values, kind(half)) for half in (order[:count], order[count:])]
    return context.make_tuple(builder, signature.return_type, halves)


@_writes(abs, lambda lanes: lanes if isinstance(lanes, _Lanes) else None, _Lanes)
def _(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return _call(builder, f"fabs.{_name(values[0].type)}", values[0].type, values)


def _add_operator(function: Callable[..., Any], instruction: str) -> None:
    def result(a: Any, b: Any) -> Any:
        return a if isinstance(a, _Lanes) else b if isinstance(b, _Lanes) else None

    @extending.lower_builtin(function, types.Number, _Lanes)
    @_writes(function, result, _Lanes, types.Any)
    def _(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        a, b = (
            _spread(context, builder, values[k], signature.args[k], signature.return_type) for k in (0, 1)
        )
        if isinstance(signature.return_type.dtype, types.Integer):
            return getattr(builder, instruction)(a, b)
        return getattr(builder, f"f{instruction}")(a, b, flags=["contract"])


for _operation, _instruction in {"add": "add", "sub": "sub", "mul": "mul", "truediv": "div"}.items():
    _add_operator(getattr(operator, _operation), _instruction)
    _add_operator(getattr(operator, f"i{_operation}"), _instruction)


def _spread(context: Any, builder: Any, value: Any, given: Any, wanted: _Lanes) -> Any:
    """A number in every lane. Lanes stay as they are."""
    if given == wanted:
        return value
    kind, index = context.get_value_type(wanted), ir.IntType(32)
    one = builder.insert_element(kind(None), context.cast(builder, value, given, wanted.dtype), index(0))
    return builder.shuffle_vector(one, one, ir.VectorType(index, kind.count)(None))


def _span(context: Any, builder: Any, array: Any, values: Any, end: Any, kind: Any) -> tuple[Any, Any, Any]:
    """Where the lanes are in memory, whether all are before `end`, and which of them are."""
    data, start = context.make_array(array)(context, builder, values[0]), values[1]
    left = builder.sub(end, start)
    is_whole = builder.icmp_signed(">=", left, left.type(kind.count))
    if context.enable_boundscheck:
        last = builder.select(is_whole, builder.add(start, left.type(kind.count)), end)
        for index in (start, builder.sub(last, left.type(1))):
            cgutils.do_boundscheck(context, builder, index, data.nitems)
    lefts = _spread(context, builder, left, types.int64, _Lanes(types.int32, kind.count))
    mask = builder.icmp_signed("<", lefts.type(list(range(kind.count))), lefts)
    return builder.bitcast(builder.gep(data.data, [start]), kind.as_pointer()), is_whole, mask


def _name(kind: Any) -> str:
    return f"v{kind.count}{kind.element.intrinsic_name}"


def _call(builder: Any, name: str, result: Any, arguments: Any, fastmath: tuple[str, ...] = ()) -> Any:
    shape = ir.FunctionType(result, [each.type for each in arguments])
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}")
    return builder.call(function, arguments, fastmath=fastmath)
