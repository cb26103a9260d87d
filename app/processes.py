"""Start the server's processes. This module loads nothing heavy, so a new process can set itself up first."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Mapping
from multiprocessing.process import BaseProcess
from pkgutil import resolve_name

import psutil

# Where forking is safe the solver is loaded once, and processes start at once and share its memory.
FORKS = sys.platform == "linux"
NICENESS = 10


def start_process(
    function: str, *arguments: object, fork: bool, environment: Mapping[str, str] | None = None
) -> BaseProcess:
    """Call `function`, named as in `package.module:name`, in a process that ends when this one does."""
    context = multiprocessing.get_context("fork") if fork else multiprocessing.get_context("spawn")
    process = context.Process(target=_run, args=(function, arguments, environment or {}))
    process.start()
    return process


def _run(function: str, arguments: tuple[object, ...], environment: Mapping[str, str]) -> None:
    # Ctrl+C reaches every process of the terminal, but each is ended by the one that started it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.environ.update(environment)
    exit_with_parent()
    resolve_name(function)(*arguments)


def exit_with_parent() -> None:
    """A parent that is killed cannot end its children, so they watch it."""

    def watch(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=(parent,), daemon=True).start()


def lower_priority() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
