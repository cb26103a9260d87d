"""How the solver's inner loops are compiled."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# numba's cache notices an edit to a function's own file only, not to the files of those it calls.
# It names its entries after the function, so a checksum in that name covers the rest.
_SOURCES = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
_CHECKSUM = zlib.crc32(b"".join(source for source in _SOURCES if b"solver.compiled import" in source))


def _compile(function: Function, *, fastmath: set[str], **options: Any) -> Function:
    function.__qualname__ += f"_{_CHECKSUM:x}"
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    return cast("Function", numba.njit(fastmath=fastmath, **options)(function))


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
