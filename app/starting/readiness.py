"""A worker's view of the start: how far the solver is from being fast."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ctypes import c_double

from svm_playground.app.jobs.dispatcher import Dispatcher

POLL_SECONDS = 0.1


@asynccontextmanager
async def dispatching(dispatcher: Dispatcher, progress: c_double | None) -> AsyncIterator[None]:
    """With a compiler's `progress` to wait for, this does not hold back the pages."""

    async def start_when_compiled() -> None:
        while progress is not None and progress.value < 1:  # noqa: ASYNC110 (another process sets it)
            await asyncio.sleep(POLL_SECONDS)
        await dispatcher.start()

    starting = asyncio.create_task(start_when_compiled())
    try:
        if progress is None:
            await starting
        yield
    finally:
        starting.cancel()
        await dispatcher.close()
