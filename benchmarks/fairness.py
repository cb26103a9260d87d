"""What one client, or a class that acts as one, costs the others. All share one address and two workers."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from benchmarks import latency, load
from benchmarks.requests import KERNELS, PAGE_VIEW, clouds
from svm_playground.app.serving.connections import claim_files
from tests.servers import running_server

STUDENTS = 40
TRIES = 8
PAUSE_SECONDS = 0.3
PANELS: dict[str, dict[str, Any]] = {
    "/path": {},
    "/steps": {"C": 10},
    "/cross-validation": {},
    "/fit": {"C": 10, "view": PAGE_VIEW},
}


def moons(points: int) -> dict[str, Any]:
    rows = latency.moons(points)
    return {"X": [[x, y] for x, y, _ in rows], "y": [label for *_, label in rows]}


async def timed(url: str, request: bytes) -> tuple[float, int]:
    client, start = load.Client(url), time.perf_counter()
    try:
        status = await client.send(request)
    finally:
        client.close()
    return time.perf_counter() - start, status


def report(case: str, goal: str, results: Sequence[tuple[float, int]]) -> None:
    seconds = [each for each, _ in results]
    statuses = dict(Counter(status for _, status in results))
    print(f"| {case} | {goal} | {np.median(seconds):.2f} | {max(seconds):.2f} | {statuses} |", flush=True)


async def one_by_one(url: str, requests: Sequence[bytes]) -> list[tuple[float, int]]:
    results = []
    for request in requests:
        await asyncio.sleep(PAUSE_SECONDS)
        results.append(await timed(url, request))
    return results


@asynccontextmanager
async def stalling(url: str, count: int, sent: bytes) -> AsyncIterator[None]:
    writers = [(await asyncio.open_connection("127.0.0.1", urlsplit(url).port))[1] for _ in range(count)]
    for writer in writers:
        writer.write(sent)
    yield
    for writer in writers:
        writer.transport.abort()


async def measure(url: str) -> None:
    print("| case | goal, s | median, s | slowest, s | statuses |\n|---|---|---|---|---|")
    grams = [load.post("/gram", clouds(30, seed)) for seed in range(TRIES)]
    for count in (12, 70):
        hard = {"kernel": "rbf", "gamma": 10, "C": 1e4}
        heavy = [load.post("/fit", clouds(5000, seed, apart=0, decimals=6) | hard) for seed in range(count)]
        sending = [asyncio.create_task(timed(url, request)) for request in heavy]
        report(f"A 30-point /gram behind {count} heavy fits", "1", await one_by_one(url, grams))
        for task in sending:
            task.cancel()
        await asyncio.sleep(1)

    for points, goal in ((200, "3"), (500, "10")):
        for path, options in PANELS.items():
            kernel = {"kernel": "rbf"} if path == "/cross-validation" else KERNELS["rbf"]
            request = load.post(path, moons(points) | kernel | options)
            results = await asyncio.gather(*(timed(url, request) for _ in range(STUDENTS)))
            report(f"{STUDENTS} students open {path} on {points} moons, RBF", goal, results)

    async with stalling(url, min(1100, claim_files()), b""):
        report("A 30-point /gram beside 1,100 silent connections", "1", await one_by_one(url, grams))
    large = [load.post("/fit", clouds(30_000, seed)) for seed in range(TRIES)]
    async with stalling(url, 20, load.post("/fit", b" " * 300_000)[:-299_999]):
        report("A 30,000-point fit beside 20 stalled uploads", "", await one_by_one(url, large))


def main() -> None:
    with running_server("--workers", "2") as server:
        load.run(measure(server.url))


if __name__ == "__main__":
    main()
