"""A worker's handle on one process that runs jobs. Every method blocks."""

import multiprocessing
import signal
import threading
import time
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

import psutil

from svm_playground.app.http.endpoint import Job, out_of_memory
from svm_playground.app.http.refusals import Busy, Reply, refuse
from svm_playground.app.jobs import process
from svm_playground.app.jobs.nursery import Child, Nursery
from svm_playground.app.language import current_language
from svm_playground.app.settings import MEGABYTE, settings
from svm_playground.solver.budget import out_of_time
from svm_playground.solver.errors import InvalidInput, SvmError

# How often to see whether the client has left, and how long a job then has to stop by itself.
GLANCE_SECONDS = 0.02
GRACE_SECONDS = 0.1
LAST_BREATH_SECONDS = 5
# A process that a job has left this much larger is replaced, which gives the memory back.
MAX_GROWTH = 128 * MEGABYTE
# The exit codes of a process that failed by itself, and was not stopped from outside.
CRASHES = {1} | {-code for code in signal.Signals if code.name in ("SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL")}


class Runner:
    def __init__(self, forks: bool) -> None:
        self._nursery = Nursery() if forks else None
        self._process: Child | BaseProcess | None = None

    def start(self) -> None:
        if self._process and self._process.is_alive():
            return
        self.kill()
        self._pipe, its_end = multiprocessing.Pipe()
        with its_end:
            self._process = self._new_process(its_end)
        self._pipe.recv()
        self._size_at_start = self._size()

    def _new_process(self, pipe: Connection) -> Child | BaseProcess:
        if self._nursery and self._nursery.is_alive():
            return self._nursery.start_child(pipe)
        # Starting afresh works everywhere, but takes seconds.
        fresh = multiprocessing.get_context("spawn").Process(
            target=process.serve_jobs, args=(pipe,), daemon=True
        )
        fresh.start()
        return fresh

    def close(self) -> None:
        self.kill()
        if self._nursery:
            self._nursery.close()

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
                return refuse(out_of_time(settings.max_seconds))
            status, refusal_type = self._pipe.recv()
            reply = Reply(status, self._pipe.recv_bytes(), refusal_type)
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
        if code in CRASHES:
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
