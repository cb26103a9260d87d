"""A class on one machine: how many students it holds, what heavy requests cost them, and memory over time."""

import argparse
import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from itertools import cycle, islice

import psutil

from benchmarks import load
from benchmarks.requests import heaviest, small_fits, student_drag, unshared
from svm_playground.solver.budget import MEGABYTE
from tests.servers import Server, running_server

STUDENTS = 30
FITS_A_SECOND = 30
TARGET_MILLISECONDS = 50
HEAVY_CLIENTS = 4
HEAD_START_SECONDS = 1


def dragging(server: Server, students: int, seconds: float) -> load.Tally:
    drags = [student_drag(student) for student in range(students)]
    return load.run(load.drag(server.url, drags, FITS_A_SECOND, seconds))


def capacity(server: Server, seconds: float) -> None:
    print("| students | answers/s | median, ms | 99th percentile, ms | errors |\n|---|---|---|---|---|")
    held = 0
    for students in range(STUDENTS, 10 * STUDENTS + 1, 5):
        tally = dragging(server, students, seconds)
        waits = f"{tally.milliseconds(50):.1f} | {tally.milliseconds(99):.1f}"
        print(f"| {students} | {tally.rate:,.0f} | {waits} | {tally.errors} |", flush=True)
        if tally.errors or tally.milliseconds(99) > TARGET_MILLISECONDS:
            break
        held = students
    print(f"\nHolds {held or f'fewer than {STUDENTS}'} students within {TARGET_MILLISECONDS} ms.")


def send_heavy(url: str, requests: Sequence[bytes], seconds: float) -> Counter[int]:
    """The statuses that the heavy clients got before they left."""
    statuses: Counter[int] = Counter()

    async def keep_sending(first: int) -> None:
        client = load.Client(url)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for request in islice(cycle(requests), first, None):
                    status = await client.send(unshared(request))
                    statuses[status] += 1
        client.close()

    async def all_clients() -> None:
        await asyncio.gather(*map(keep_sending, range(HEAVY_CLIENTS)))

    load.run(all_clients())
    return statuses


@contextmanager
def heavy_clients(server: Server, requests: Sequence[bytes], seconds: float) -> Iterator[Counter[int]]:
    """In a process of their own, so that sending megabytes does not delay the clients being timed."""
    statuses: Counter[int] = Counter()
    with ProcessPoolExecutor(1) as process:
        process.submit(time.time).result()
        sending = process.submit(send_heavy, server.url, requests, seconds + 2 * HEAD_START_SECONDS)
        time.sleep(HEAD_START_SECONDS)
        yield statuses
        statuses.update(sending.result())


def beside_heavy_work(server: Server, seconds: float) -> None:
    fits = small_fits("linear", 60)

    def flood() -> load.Tally:
        return load.run(load.flood(server.url, fits, STUDENTS, seconds))

    print("| four clients send | fits/s | of the rate (≥ 40%) | 99th percentile (≤ 4×) | errors | they got |")
    print("|---|---|---|---|---|---|")
    for name, request in heaviest().items():
        alone = flood()
        with heavy_clients(server, [request], seconds) as statuses:
            beside = flood()
        slowest, before = beside.milliseconds(99), alone.milliseconds(99)
        rates = f"{beside.rate:,.0f} | {beside.rate / alone.rate:.0%}"
        waits = f"{slowest:.1f} ms, {slowest / before:.1f}×"
        print(f"| {name} | {rates} | {waits} | {beside.errors} | {dict(statuses)} |", flush=True)


def megabytes(server: Server) -> float:
    """Of all the server's processes, with shared pages counted once where the system can tell."""
    command, total = psutil.Process(server.process.pid), 0
    for process in (command, *command.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total / MEGABYTE


def soak(server: Server, seconds: float) -> None:
    """Five rounds of a class dragging beside heavy clients. Memory is read when each round has ended."""
    requests = list(heaviest().values())
    print(f"| after, s | memory, MB | answers | 99th percentile, ms | errors |\n{'|---' * 5}|")
    print(f"| 0 | {megabytes(server):.0f} | | | |")
    for lap in range(1, 6):
        with heavy_clients(server, requests, seconds / 5):
            tally = dragging(server, STUDENTS, seconds / 5)
        time.sleep(HEAD_START_SECONDS)
        figures = f"{megabytes(server):.0f} | {tally.answers:,} | {tally.milliseconds(99):.1f}"
        print(f"| {lap * seconds / 5:.0f} | {figures} | {tally.errors} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["capacity", "heavy", "soak"])
    parser.add_argument("--seconds", type=float, default=10, help="of each measurement")
    parser.add_argument("--soak-seconds", type=float, default=300)
    parser.add_argument("--workers", default="2")
    options = parser.parse_args()
    parts = {
        "capacity": (capacity, options.seconds),
        "heavy": (beside_heavy_work, options.seconds),
        "soak": (soak, options.soak_seconds),
    }
    with running_server("--workers", options.workers) as server:
        # A forked worker copies memory as it first writes to it, which is no part of the steady state.
        dragging(server, STUDENTS, 1)
        for name, (measure, seconds) in parts.items():
            if options.only in (None, name):
                print()
                measure(server, seconds)


if __name__ == "__main__":
    main()
