"""Cheaper ways to hand arrays from one compiled function to the next.

numba passes an array as seven or more numbers, and counts each reference to it. For a tuple of a dozen
arrays that costs more than a pivot on a small problem.
"""

# numba's stubs leave out most of its interface for extensions.
# mypy: disable-error-code="attr-defined, call-arg, import-untyped, no-untyped-call, override"
# mypy: disable-error-code="untyped-decorator"

import zlib
from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import extending
from numba.core import cgutils, imputils, types
from numba.core.typing import templates, typeof

Value = TypeVar("Value")


def uncounted(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """numba does not count references to an array that has no owner."""
    if isinstance(kind, types.Array | _Bundle):
        owner = context.data_model_manager[kind].get_field_position("meminfo")
        return builder.insert_value(value, value.type.elements[owner](None), owner)
    parts: Any = kind if isinstance(kind, types.BaseTuple) else ()
    for i, part in enumerate(parts):
        value = builder.insert_value(
            value, uncounted(context, builder, part, builder.extract_value(value, i)), i
        )
    return value


def by_reference(record: type[Value]) -> type[Value]:
    """Compiled code gets this named tuple as one pointer. It makes one as `bundled(Record(...))`."""

    @extending.typeof_impl.register(record)
    def type_of(value: Any, context: Any) -> Any:
        return _Bundle(types.NamedTuple([typeof.typeof_impl(field, context) for field in value], record))

    return record


def bundled(record: Value) -> Value:
    """See `by_reference`."""
    return record


class _Bundle(types.Type):
    def __init__(self, record: Any) -> None:
        self.record = record
        super().__init__(f"{record.instance_class.__name__}{zlib.crc32(record.name.encode())}")


@extending.register_model(_Bundle)
class _BundleModel(extending.models.StructModel):
    def __init__(self, manager: Any, kind: _Bundle) -> None:
        members = [("meminfo", types.MemInfoPointer(types.voidptr)), ("record", types.CPointer(kind.record))]
        super().__init__(manager, kind, members)


@extending.type_callable(bundled)
def _type_of_bundled(_: Any) -> Callable[[Any], Any]:
    return lambda record: _Bundle(record)  # noqa: PLW0108 (numba reads the arguments of a plain function)


@extending.lower_builtin(bundled, types.NamedTuple)
def _compiled_bundled(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    bundle = _move_to_heap(context, builder, signature.return_type, values[0])
    cgutils.guard_memory_error(context, builder, bundle.meminfo)
    context.nrt.incref(builder, signature.args[0], values[0])
    return bundle._getvalue()


def _move_to_heap(context: Any, builder: Any, kind: _Bundle, record: Any) -> Any:
    """The bundle takes over the record's references, and gives them up when it is freed."""
    pointer, stored = cgutils.voidptr_t, context.get_data_type(kind.record)
    size = context.get_constant(types.uintp, context.get_abi_sizeof(stored))
    shape = ir.FunctionType(ir.VoidType(), [pointer, size.type, pointer])
    free = cgutils.get_or_insert_function(builder.module, shape, f"free_{kind.name}")
    if free.is_declaration:
        free.linkage, body = "linkonce_odr", ir.IRBuilder(free.append_basic_block())
        held = context.unpack_value(body, kind.record, body.bitcast(free.args[0], stored.as_pointer()))
        context.nrt.decref(body, kind.record, held)
        body.ret_void()
    bundle = context.make_helper(builder, kind)
    bundle.meminfo = context.nrt.meminfo_alloc_dtor_unchecked(builder, size, free)
    with cgutils.if_likely(builder, cgutils.is_not_null(builder, bundle.meminfo)):
        data = context.nrt.meminfo_data(builder, bundle.meminfo)
        bundle.record = builder.bitcast(data, stored.as_pointer())
        context.pack_value(builder, kind.record, record, bundle.record)
    return bundle


@templates.infer_getattr
class _TypeOfField(templates.AttributeTemplate):
    key = _Bundle

    def generic_resolve(self, kind: _Bundle, name: str) -> Any:
        return dict(zip(kind.record.fields, kind.record, strict=True)).get(name)


@extending.lower_getattr_generic(_Bundle)
def _read_field(context: Any, builder: Any, kind: _Bundle, value: Any, name: str) -> Any:
    """What is read from a bundle that is not counted is not counted either."""
    place, bundle = kind.record.fields.index(name), context.make_helper(builder, kind, value)
    record = bundle.record
    field = context.unpack_value(builder, kind.record[place], cgutils.gep_inbounds(builder, record, 0, place))
    is_counted = cgutils.is_not_null(builder, bundle.meminfo)
    field = builder.select(is_counted, field, uncounted(context, builder, kind.record[place], field))
    return imputils.impl_ret_borrowed(context, builder, kind.record[place], field)


@extending.unbox(_Bundle)
def _from_python(kind: _Bundle, value: Any, call: Any) -> Any:
    record = call.unbox(kind.record, value)
    bundle = _move_to_heap(call.context, call.builder, kind, record.value)
    with cgutils.if_unlikely(call.builder, has_no_memory := cgutils.is_null(call.builder, bundle.meminfo)):
        call.pyapi.err_set_none("PyExc_MemoryError")
    has_failed = call.builder.or_(record.is_error, has_no_memory)
    return extending.NativeValue(bundle._getvalue(), is_error=has_failed, cleanup=record.cleanup)


@extending.box(_Bundle)
def _to_python(kind: _Bundle, value: Any, call: Any) -> Any:
    bundle = call.context.make_helper(call.builder, kind, value)
    record = call.context.unpack_value(call.builder, kind.record, bundle.record)
    call.context.nrt.incref(call.builder, kind.record, record)
    call.context.nrt.decref(call.builder, kind, value)
    return call.box(kind.record, record)
