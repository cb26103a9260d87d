"""Keep the workers running until the command is told to stop."""

import gc
import multiprocessing
import os
import signal
import socket
import time
from collections.abc import Callable
from ctypes import c_double
from multiprocessing.process import BaseProcess
from pkgutil import resolve_name

from uvicorn.config import STARTUP_FAILURE

from svm_playground.app.processes import FORKS, start_process

WORK = "svm_playground.app.serving.worker:work"
LOAD_IF_CACHED = "svm_playground.app.starting.compiling:load_if_cached"
COMPILE = "svm_playground.app.starting.compiling:compile_all"
# A worker that exits with one of these codes would fail again, so it is not restarted.
FAILURES = (1, STARTUP_FAILURE)
GRACE_SECONDS = 3
WATCH_SECONDS = 0.1


def supervise(listener: socket.socket, count: int, cpus: int, on_start: Callable[[], None]) -> None:
    """Run `count` workers. On a first start they serve pages while another process compiles the solver."""
    _on_stop(lambda: os._exit(0))
    progress = None if _preload() else multiprocessing.RawValue(c_double)
    stops: list[None] = []
    _on_stop(lambda: stops.append(None))

    def start_worker() -> BaseProcess:
        return start_process(WORK, listener, FORKS, progress, GRACE_SECONDS, fork=FORKS)

    compilers = [] if progress is None else [start_process(COMPILE, progress, cpus, fork=FORKS)]
    workers = [start_worker() for _ in range(count)]
    on_start()
    try:
        while not stops:
            if any(each.exitcode for each in compilers) or any(each.exitcode in FAILURES for each in workers):
                raise SystemExit("SVM Playground could not start.")
            workers = [worker if worker.is_alive() else start_worker() for worker in workers]
            time.sleep(WATCH_SECONDS)
    finally:
        # New clients are then refused at once, and a proxy turns to another replica.
        listener.close()
        _stop(compilers + workers)


def _preload() -> bool:
    """Load the application where workers can inherit it, and say whether its solver is compiled."""
    if not FORKS:
        return False
    # Loading makes many objects and little garbage. The warm-up sets the threshold for serving.
    gc.set_threshold(100_000)
    resolve_name(WORK)
    return bool(resolve_name(LOAD_IF_CACHED)())


def _on_stop(action: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: action())


def _stop(processes: list[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(2 * GRACE_SECONDS)
        process.kill()
