"""Keep the workers running until the command is told to stop."""

import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from importlib import import_module
from multiprocessing.process import BaseProcess

import uvicorn
from uvicorn.config import STARTUP_FAILURE

from svm_playground.app.serving.protocol import BoundedProtocol

# Where forking is safe the solver is loaded once, and workers start at once and share its memory.
FORKS = sys.platform == "linux"
# A worker that ends by itself with one of these would do so again.
FAILURES = (1, STARTUP_FAILURE)
GRACE_SECONDS = 3
WATCH_SECONDS = 0.1


def preload() -> bool:
    """Load the application for workers to inherit, and return True, where they can."""
    _on_stop(lambda: os._exit(0))
    if FORKS:
        import_module("svm_playground.app.main")
        import_module("svm_playground.app.jobs.warm").warm_up()
    return FORKS


def supervise(listener: socket.socket, count: int, on_start: Callable[[], None]) -> None:
    stops: list[None] = []
    _on_stop(lambda: stops.append(None))
    workers = [_start_worker(listener) for _ in range(count)]
    on_start()
    try:
        while not stops:
            if any(worker.exitcode in FAILURES for worker in workers):
                raise SystemExit("SVM Playground could not start.")
            workers = [worker if worker.is_alive() else _start_worker(listener) for worker in workers]
            time.sleep(WATCH_SECONDS)
    finally:
        # New clients are then refused at once, and a proxy turns to another replica.
        listener.close()
        _stop(workers)


def _on_stop(action: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: action())


def _start_worker(listener: socket.socket) -> BaseProcess:
    context = multiprocessing.get_context("fork") if FORKS else multiprocessing.get_context("spawn")
    worker = context.Process(target=_work, args=(listener, FORKS))
    worker.start()
    return worker


def _stop(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(2 * GRACE_SECONDS)
        worker.kill()


def _work(listener: socket.socket, forks: bool) -> None:
    # Ctrl+C reaches the supervisor too, which passes it on as SIGTERM.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if forks:
        # A process that kept the port open would leave clients waiting while the server stops.
        os.register_at_fork(after_in_child=listener.close)
    config = uvicorn.Config(
        import_module("svm_playground.app.main").create_app(forks=forks),
        lifespan="on",
        http=BoundedProtocol,
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        # Longer than a proxy keeps an idle connection, so that it never reuses one that is closing.
        timeout_keep_alive=75,
        # A new connection goes to a worker that is idle, so renewing them evens out the load.
        limit_connection_max_age=10,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    uvicorn.Server(config).run([listener])
