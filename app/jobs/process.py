"""The life of a process that runs jobs: at low priority, under a cap on memory, one job at a time."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

import psutil

from svm_playground.app.jobs.warm import warm_up
from svm_playground.app.settings import MEGABYTE, settings
from svm_playground.solver.budget import Budget

STOP = None
NICENESS = 10
# Looking for STOP is a system call, and some jobs check their budget very often.
LOOK_SECONDS = 0.01
MEMORY = settings.max_memory_mb * MEGABYTE


def serve_jobs(pipe: Connection) -> None:
    # Ctrl+C reaches every process of the terminal, but it is the worker that ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()
    warm_up()
    _lower_priority()
    _cap_memory()
    # The collector would walk millions of fresh rows again and again. It runs between jobs instead.
    gc.disable()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            _serve_one(pipe)
            gc.collect()


def _serve_one(pipe: Connection) -> None:
    order = pipe.recv()
    if order is STOP:
        return  # It was meant for the job that has just ended.
    job, chunk_count, seconds = order
    body = b"".join([pipe.recv_bytes() for _ in range(chunk_count)])
    next_look = time.monotonic() + LOOK_SECONDS

    def told_to_stop() -> bool:
        nonlocal next_look
        if time.monotonic() < next_look:
            return False
        if pipe.poll():
            return True
        next_look = time.monotonic() + LOOK_SECONDS
        return False

    reply = job.reply(body, Budget(seconds, MEMORY, told_to_stop))
    # The body goes unpickled, which saves the worker a copy that would hold up its event loop.
    pipe.send((reply.status, reply.refusal_type))
    pipe.send_bytes(reply.body)


def exit_with_parent() -> None:
    """A parent that is killed cannot end its children, so they watch it."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=(parent,), daemon=True).start()


def _lower_priority() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def _cap_memory() -> None:
    """Work refuses by its own estimate first. This catches the rest, on the one system that can."""
    if sys.platform == "linux":
        this = psutil.Process()
        _, hard = this.rlimit(psutil.RLIMIT_AS)
        cap = this.memory_info().vms + int(MEMORY)
        this.rlimit(psutil.RLIMIT_AS, (cap if hard == psutil.RLIM_INFINITY else min(cap, hard), hard))
        # A core dump would write someone's points to disk.
        this.rlimit(psutil.RLIMIT_CORE, (0, 0))
