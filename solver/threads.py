"""Share a large fit among as many threads as BLAS may use, so that `threadpoolctl` governs it.

BLAS itself is held to one meanwhile. Its threads would speed up only the products, and they spin while
they wait, which is slow on a busy machine.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")


class _Own(threading.local):
    pool: ThreadPoolExecutor | None = None  # of the fit that this thread runs
    abandoned: threading.Event | None = None  # in a pool's threads


# BLAS's limit is the whole process's, so only one fit at a time may change it.
_lock = threading.Lock()
_own = _Own()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def sharing_threads(reaches_blas_threads: bool, is_worth_threads: bool) -> Iterator[None]:
    """Inside this, `run_each` may use several threads."""
    if not reaches_blas_threads or not _lock.acquire(blocking=False):
        yield
        return
    try:
        count = min((library.num_threads for library in _blas().lib_controllers), default=1)
        if count == 1:
            yield
            return
        with _blas().limit(limits=1), _pool(count) as pool:
            _own.pool = pool if is_worth_threads else None
            yield
    finally:
        _own.pool = None
        _lock.release()


@contextmanager
def _pool(count: int) -> Iterator[ThreadPoolExecutor]:
    abandoned = threading.Event()
    with ThreadPoolExecutor(count, initializer=setattr, initargs=(_own, "abandoned", abandoned)) as pool:
        try:
            yield pool
        finally:
            abandoned.set()


def stop_if_abandoned() -> None:
    """Only the main thread hears Ctrl-C. This ends the work that it has given to others."""
    if _own.abandoned and _own.abandoned.is_set():
        raise CancelledError


def run_each(function: Callable[[Item], None], items: Sequence[Item]) -> None:
    """In any order. The pool's own threads have no pool, so calls within these stay where they are."""
    list((_own.pool.map if _own.pool and len(items) > 1 else map)(function, items))
