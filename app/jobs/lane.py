"""A bounded queue in front of a few runners."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from svm_playground.app.http.endpoint import Job
from svm_playground.app.http.refusals import Busy, Reply
from svm_playground.app.jobs.runner import Runner


class Lane:
    def __init__(self, runners: int, waiting: int, seconds: float, forks: bool) -> None:
        self._seconds = seconds
        self._places = runners + waiting
        self._taken = 0
        # Each runner has a thread of its own, which does all the waiting for it.
        self._runners = {Runner(forks): ThreadPoolExecutor(1) for _ in range(runners)}
        self._idle: asyncio.Queue[Runner] = asyncio.Queue()
        for runner in self._runners:
            self._idle.put_nowait(runner)

    async def start(self) -> None:
        await self._on_each(Runner.start)

    async def close(self) -> None:
        await self._on_each(Runner.close)
        for thread in self._runners.values():
            thread.shutdown()

    async def _on_each(self, action: Callable[[Runner], None]) -> None:
        actions = [thread.submit(action, runner) for runner, thread in self._runners.items()]
        await asyncio.gather(*map(asyncio.wrap_future, actions))

    def has_free_runner(self) -> bool:
        return self._taken < len(self._runners)

    @contextmanager
    def place(self) -> Iterator[None]:
        if self._taken >= self._places:
            raise Busy("The server is busy with other heavy work. Try again in a moment.")
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1

    async def run(self, job: Job, chunks: list[bytes]) -> Reply:
        """Wait for a runner, in order of arrival. Cancelling this stops the work."""
        runner = await self._idle.get()
        unwanted = threading.Event()
        running = asyncio.wrap_future(
            self._runners[runner].submit(runner.run, job, chunks, self._seconds, unwanted)
        )
        running.add_done_callback(lambda _: self._idle.put_nowait(runner))
        try:
            return await asyncio.shield(running)
        finally:
            unwanted.set()
