"""How the solver's inner loops are compiled and cached.

numba's cache notices an edit to a function's own file, but not to the functions and constants that
it imports. It names each entry after its function, so a fingerprint of those goes into the name.
An edit therefore recompiles its own file and the files that import compiled code from it, and no others.
"""

# numba's stubs leave out most of its interface for extensions.
# mypy: disable-error-code="attr-defined, call-arg, no-untyped-call, typeddict-unknown-key"

import logging
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils, event, types
from numba.extending import intrinsic, is_jitted, lower_builtin, overload, type_callable

Function = TypeVar("Function", bound=Callable[..., Any])
Value = TypeVar("Value")

log = logging.getLogger("svm_playground.solver")


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk, with all that it calls."""
    return _compile(function, fastmath={"contract"}, cache=True, _nrt=True)


def allocating(function: Function) -> Function:
    """Compile an inner function that makes arrays."""
    return _compile(function, fastmath={"contract"}, no_cpython_wrapper=True, _nrt=True)


def inner(function: Function) -> Function:
    """Compile an inner function that makes no arrays, and so need not count references to any."""
    return _compile(function, fastmath={"contract"}, no_cpython_wrapper=True, _nrt=False)


def summing(function: Function) -> Function:
    """Like `inner`, and free to reorder its sums so that they vectorise."""
    return _compile(function, fastmath={"contract", "reassoc"}, no_cpython_wrapper=True, _nrt=False)


def plug_in(function: Function) -> Function:
    """Compile a function that is called through `call_at`, so that its callers need not be compiled with it.

    Like an inner function, it makes no arrays. It returns nothing.
    """
    return _compile(function, fastmath={"contract"}, cache=True, _nrt=False)


def _compile(function: Function, *, fastmath: set[str], **options: Any) -> Function:
    function.__qualname__ += f"_{_fingerprint(function.__globals__):x}"
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    return cast("Function", numba.njit(fastmath=fastmath, **options)(function))


def _fingerprint(names: dict[str, Any]) -> int:
    """Of a module's source, and of all else that its machine code can hold."""
    values = [(name, _as_compiled(value)) for name, value in names.items() if not name.startswith("__")]
    parts = _checksum(__file__), _checksum(names["__file__"]), bool(numba.config.BOUNDSCHECK), values
    return zlib.crc32(repr(parts).encode())


def _as_compiled(value: Any) -> object:
    if is_jitted(value):
        return value.py_func.__qualname__
    if isinstance(value, tuple):
        return [_as_compiled(part) for part in value]
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, type):
        return getattr(value, "_fields", None)
    if isinstance(value, ModuleType) and value.__name__.startswith("svm_playground"):
        return _checksum(value.__file__)
    return value if isinstance(value, int | float | str) else None


@cache
def _checksum(path: str) -> int:
    return zlib.crc32(Path(path).read_bytes())


def borrowed(arguments: Value) -> Value:
    """The same arrays, with no count of references to them. Counting takes much of a tiny fit.

    Only for a function's own arguments, which its caller keeps alive. It must not return them or their views.
    """
    return arguments


@type_callable(borrowed)
def _type_of_borrowed(_: Any) -> Callable[[Any], Any]:
    return lambda arguments: arguments


@lower_builtin(borrowed, types.Any)  # type: ignore[untyped-decorator]
def _compiled_borrowed(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _uncounted(context, builder, signature.args[0], values[0])


def _uncounted(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """numba does not count references to an array that has no owner."""
    if isinstance(kind, types.Array):
        owner = context.data_model_manager[kind].get_field_position("meminfo")
        return builder.insert_value(value, value.type.elements[owner](None), owner)
    parts: Any = kind if isinstance(kind, types.BaseTuple) else ()
    for i, part in enumerate(parts):
        value = builder.insert_value(
            value, _uncounted(context, builder, part, builder.extract_value(value, i)), i
        )
    return value


def address_of(function: Any, example: tuple[Any, ...]) -> int:
    """Where a plug-in's machine code is, for arguments of the same types as the example's."""
    if not is_jitted(function):  # under NUMBA_DISABLE_JIT the function stands for its address
        return cast("int", function)
    signature = tuple(map(numba.typeof, example))
    function.compile(signature)
    code = function.overloads[signature]
    return int(code.library.get_pointer_to_function(code.fndesc.llvm_func_name))


def call_at(address: Any, arguments: tuple[Any, ...]) -> None:
    """Call a plug-in. The arguments must have the types for which its address was found. It borrows them."""
    address(*arguments)


@overload(call_at, jit_options={"_nrt": False})
def _compiled_call_at(address: Any, arguments: Any) -> Callable[[Any, Any], None]:  # noqa: ARG001
    def implementation(address: Any, arguments: Any) -> None:
        _call_at(address, arguments)

    return implementation


@intrinsic
def _call_at(_: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        convention, kinds = context.call_conv, tuple(arguments)
        pointer = builder.inttoptr(values[0], convention.get_function_type(types.none, kinds).as_pointer())
        unpacked = cgutils.unpack_tuple(builder, _uncounted(context, builder, arguments, values[1]))
        status, _ = convention.call_function(builder, pointer, types.none, kinds, unpacked)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    are_contiguous = all(getattr(kind, "layout", "C") == "C" for kind in arguments)
    return (types.none(address, arguments), generate) if are_contiguous else None


class CompileNotice(event.Listener):
    """Says once why a first call is slow. numba reports only what it does not find in its cache."""

    is_due = True

    def on_start(self, event: Any) -> None:
        if self.is_due and str(event.data["dispatcher"].py_func.__module__).startswith("svm_playground"):
            self.is_due = False
            log.warning("SVM Playground is compiling its solver. This takes up to a minute, and is kept.")

    def on_end(self, event: Any) -> None:
        pass


compile_notice = CompileNotice()
event.register("numba:compile", compile_notice)
