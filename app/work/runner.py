"""A worker's handle on one process that runs jobs. Every method blocks."""

import multiprocessing
import signal
import sys
import tempfile
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

import psutil

from svm_playground.app.endpoint import Job, out_of_memory, out_of_time
from svm_playground.app.language import current_language
from svm_playground.app.refusals import Busy, Reply, refuse
from svm_playground.app.settings import MEGABYTE
from svm_playground.app.work import process
from svm_playground.solver.errors import InvalidInput, SvmError

# How often to see whether the client has left, and how long a job then has to stop by itself.
GLANCE_SECONDS = 0.02
GRACE_SECONDS = 0.1
LAST_BREATH_SECONDS = 5
# A process that a job has left this much larger is replaced, which gives the memory back.
MAX_GROWTH = 128 * MEGABYTE
# Each new process imports the command again, as its main module.
PRELOAD = ["svm_playground.app.cli", process.__name__, "svm_playground.app.work.preload"]


def _new_process(pipe: Connection) -> BaseProcess:
    """Forking a server that is already warm takes milliseconds, where starting afresh takes seconds."""
    if sys.platform != "win32":
        # The fork server's socket needs a temporary folder, which a read-only system may lack.
        with suppress(FileNotFoundError):
            tempfile.gettempdir()
            forks = multiprocessing.get_context("forkserver")
            forks.set_forkserver_preload(PRELOAD)
            return forks.Process(target=process.serve_jobs, args=(pipe,), daemon=True)
    return multiprocessing.get_context("spawn").Process(target=process.serve_jobs, args=(pipe,), daemon=True)


class Runner:
    def __init__(self) -> None:
        self._process: BaseProcess | None = None

    def start(self) -> None:
        if self._process and self._process.is_alive():
            return
        self.kill()
        self._pipe, their_end = multiprocessing.Pipe()
        with their_end:
            child = _new_process(their_end)
            child.start()
        self._process = child
        self._pipe.recv()
        self._size_at_start = self._size()

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._process = None
            self._pipe.close()

    def run(self, job: Job, chunks: list[bytes], seconds: float, unwanted: threading.Event) -> Reply:
        current_language.set(job.language)
        try:
            self.start()
            self._pipe.send((job, len(chunks), seconds))
            for chunk in chunks:
                self._pipe.send_bytes(chunk)
            if not self._wait(seconds, unwanted):
                self.kill()
                return refuse(out_of_time())
            reply: Reply = self._pipe.recv()
            if self._size() > self._size_at_start + MAX_GROWTH:
                self.kill()
            return reply
        except (EOFError, OSError, psutil.Error):
            return refuse(self._cause_of_death())

    def _cause_of_death(self) -> SvmError:
        code = None
        if self._process:
            self._process.join(LAST_BREATH_SECONDS)
            code = self._process.exitcode
        self.kill()
        # Compiled libraries abort when the cap on memory denies them an allocation.
        if code == -signal.SIGABRT:
            return out_of_memory()
        if code in (1, -signal.SIGSEGV):
            return InvalidInput("This input crashed the code that reads it. It may be damaged.")
        return Busy("The process that was doing this work was stopped. Try again.")

    def _wait(self, seconds: float, unwanted: threading.Event) -> bool:
        """Whether a reply came, even if only after asking the job to stop."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not unwanted.is_set():
            if self._pipe.poll(GLANCE_SECONDS):
                return True
        if unwanted.is_set():
            self._pipe.send(process.STOP)
        return self._pipe.poll(GRACE_SECONDS)

    def _size(self) -> int:
        assert self._process
        return psutil.Process(self._process.pid).memory_info().vms
