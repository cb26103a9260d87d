"""A few runners with one time limit, behind a bounded queue."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from svm_playground.app.http.endpoint import Job
from svm_playground.app.http.refusals import Reply
from svm_playground.app.jobs.fair_queue import FairQueue, GroupKey
from svm_playground.app.jobs.runner import Runner


class Lane:
    def __init__(self, runners: list[Runner], most_waiting: int, seconds: float) -> None:
        self._seconds = seconds
        # Each runner has a thread of its own, which does all the waiting for it.
        self._threads = {runner: ThreadPoolExecutor(1) for runner in runners}
        self._queue = FairQueue(runners, most_waiting)

    async def start(self) -> None:
        await self._on_each(Runner.start)

    async def close(self) -> None:
        await self._on_each(Runner.close)

    async def _on_each(self, action: Callable[[Runner], None]) -> None:
        actions = [thread.submit(action, runner) for runner, thread in self._threads.items()]
        await asyncio.gather(*map(asyncio.wrap_future, actions))

    def has_free_runner(self) -> bool:
        return bool(self._queue.idle)

    async def run(self, job: Job, chunks: list[bytes], key: GroupKey) -> Reply:
        """Wait for a runner. Cancelling this stops the work."""
        runner = await self._queue.acquire(key)
        start, unwanted = time.monotonic(), threading.Event()
        running = asyncio.wrap_future(
            self._threads[runner].submit(runner.run, job, chunks, self._seconds, unwanted)
        )
        running.add_done_callback(lambda _: self._queue.release(key, runner, time.monotonic() - start))
        try:
            return await asyncio.shield(running)
        finally:
            unwanted.set()
