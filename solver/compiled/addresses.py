"""Call compiled code by its address, so that the caller need not be compiled with it."""

# numba's stubs leave out most of its interface for extensions.
# mypy: disable-error-code="attr-defined, call-arg, no-untyped-call, typeddict-unknown-key"

from collections.abc import Callable
from typing import Any, cast

import numba
from numba.core import cgutils, types
from numba.extending import intrinsic, is_jitted, overload

from svm_playground.solver.compiled.references import uncounted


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
        unpacked = cgutils.unpack_tuple(builder, uncounted(context, builder, arguments, values[1]))
        status, _ = convention.call_function(builder, pointer, types.none, kinds, unpacked)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    are_contiguous = all(getattr(kind, "layout", "C") == "C" for kind in arguments)
    return (types.none(address, arguments), generate) if are_contiguous else None
