"""Decide where each request runs, so that heavy work never holds up light work.

A request's size does not tell how long it will take. So it is tried where little time is allowed, and
starts again where more is: on the event loop, then in the short lane, then in the long lane.
"""

import asyncio
import time

from starlette.requests import ClientDisconnect

from svm_playground.app.http.endpoint import Endpoint, Job, fault
from svm_playground.app.http.refusals import Busy, Reply, refuse
from svm_playground.app.jobs.exchange import Exchange
from svm_playground.app.jobs.lane import Lane
from svm_playground.app.language import current_language
from svm_playground.app.settings import MEGABYTE, settings
from svm_playground.solver.budget import Budget
from svm_playground.solver.errors import SvmError, TimeLimit

QUICK_BODY = 32 * 1024
QUICK_SECONDS = 0.008
# A request that held the event loop longer than this gives way for a multiple of its time.
LIGHT_SECONDS = 0.002
GIVE_WAY = 8
# Turns of the loop that take less than this did no work.
IDLE_SECONDS = 0.0001
SHORT_BODY = 256 * 1024
SHORT_SECONDS = 1.0
# Enough for a whole class to open the same panel at once.
SHORT_WAITING = 64


class Dispatcher:
    def __init__(self, forks: bool) -> None:
        self.short = Lane(1, SHORT_WAITING, min(SHORT_SECONDS, settings.max_seconds), forks)
        self.long = Lane(settings.max_heavy_jobs, settings.max_waiting_jobs, settings.max_seconds, forks)

    async def start(self) -> None:
        await asyncio.gather(self.short.start(), self.long.start())

    async def close(self) -> None:
        await asyncio.gather(self.short.close(), self.long.close())

    async def serve(self, endpoint: Endpoint, exchange: Exchange) -> None:
        current_language.set(exchange.language)
        job = Job(endpoint, exchange.content_type, exchange.language)
        try:
            if await exchange.read(up_to=SHORT_BODY):
                reply = await _try_here(job, exchange)
                await exchange.send(reply or await exchange.while_connected(self._run(job, exchange.chunks)))
                return
            # A large body takes its place before it is read, which bounds the memory that bodies hold.
            with self.long.place():
                await exchange.read()
                await exchange.send(await exchange.while_connected(self.long.run(job, exchange.chunks)))
        except ClientDisconnect:
            pass
        except asyncio.CancelledError:
            await exchange.send(refuse(Busy("The server is stopping. Try again in a moment.")))
        except SvmError as error:
            await exchange.send(refuse(error))
        except Exception as error:  # noqa: BLE001 (fault logs it)
            await exchange.send(refuse(fault(error)))

    async def _run(self, job: Job, chunks: list[bytes]) -> Reply:
        if not self.long.has_free_runner():
            with self.short.place():
                reply = await self.short.run(job, chunks)
            if reply.refusal_type != TimeLimit.type:
                return reply
        with self.long.place():
            return await self.long.run(job, chunks)


async def _try_here(job: Job, exchange: Exchange) -> Reply | None:
    if not job.endpoint.quick_points or exchange.size > QUICK_BODY:
        return None
    # Processor time, since waiting for a turn on a busy machine does not make the work heavy.
    start = time.thread_time()
    end = start + QUICK_SECONDS
    budget = Budget(settings.max_seconds, settings.max_memory_mb * MEGABYTE, lambda: time.thread_time() > end)
    reply = job.reply(b"".join(exchange.chunks), budget, only_if_quick=True)
    if (spent := time.thread_time() - start) > LIGHT_SECONDS:
        await give_way(GIVE_WAY * spent)
    return None if reply.refusal_type == TimeLimit.type else reply


async def give_way(seconds: float) -> None:
    """Let other requests have the event loop for this long, or until they have nothing to do."""
    end = time.thread_time() + seconds
    while (before := time.thread_time()) < end:
        # One turn of the loop reads the sockets, and the next runs what they brought.
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        if time.thread_time() - before < IDLE_SECONDS:
            return
