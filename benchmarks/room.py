"""A hall in one room: 300 join and vote while 30 drag, and memory as such classes come and go."""

import argparse
import asyncio
import json
import time
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks import load
from benchmarks.classroom import FITS_A_SECOND, megabytes
from benchmarks.requests import student_drag
from tests.postgres import running_postgres
from tests.servers import TEACHER_KEY, Server, running_server

STUDENTS = 300
DRAGGERS = 30
# They arrive over these times, which leaves the last ones a moment within the targets of 10 s and 2 s.
JOINING_SECONDS = 8
VOTING_SECONDS = 1.5
STEP = "hard-margin.width"
FLOODED = "hard-margin.problem"


@dataclass
class Member:
    url: str
    room: str = ""
    token: str = TEACHER_KEY

    def __post_init__(self) -> None:
        self.client = load.Client(self.url)

    async def ask(
        self, method: str, path: str = "", body: object = None, via: load.Client | None = None
    ) -> Any:
        client, content = via or self.client, b"" if body is None else json.dumps(body).encode()
        head = f"{method} /rooms{self.room}{path} HTTP/1.1\r\nHost: loopback\r\n"
        head += f"Authorization: Bearer {self.token}\r\nContent-Length: {len(content)}\r\n\r\n"
        status = await client.send(head.encode() + content)
        if status not in (200, 201):
            raise SystemExit(f"{method} {path} got {status}.")
        return json.loads(client.last_piece)

    async def follow(self, seen: list[tuple[float, Any]] | None = None) -> None:
        """As the page does, on a connection of its own."""
        client, revision = load.Client(self.url), 0
        try:
            while True:
                view = await self.ask("GET", f"/feed?after={revision}", via=client)
                if seen is not None:
                    seen.append((time.perf_counter(), view))
                revision = view["revision"]
                await asyncio.sleep(view["rest_ms"] / 1000)
        finally:
            client.close()


class Hall:
    def __init__(self, url: str, students: int) -> None:
        self.url, self.size = url, students
        self.students: list[Member] = []
        self.wall: list[tuple[float, Any]] = []
        self._feeds: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        self.teacher = Member(self.url)
        made = await self.teacher.ask("POST", body={})
        self.teacher.room, self.teacher.token = f"/{made['code']}", made["token"]
        projector = Member(self.url, self.teacher.room, (await self.teacher.ask("GET"))["projector_token"])
        self._feeds += [
            asyncio.create_task(self.teacher.follow()),
            asyncio.create_task(projector.follow(self.wall)),
        ]

    async def close(self) -> None:
        for feed in self._feeds:
            feed.cancel()
        await asyncio.wait(self._feeds)
        await self.teacher.ask("DELETE")
        for member in (self.teacher, *self.students):
            member.client.close()

    async def join(self, seconds: float) -> float:
        """How long it took until the last had joined."""

        async def one(k: int) -> None:
            await asyncio.sleep(seconds * k / self.size)
            student = Member(self.url, self.teacher.room)
            student.token = (await student.ask("POST", "/students", {"name": f"Student {k}"}))["token"]
            self.students.append(student)
            self._feeds.append(asyncio.create_task(student.follow()))

        start = time.perf_counter()
        await asyncio.gather(*map(one, range(self.size)))
        return time.perf_counter() - start

    async def flood(self) -> None:
        """One more student answers as fast as 50 connections can. Their own requests are refused."""
        student = Member(self.url, self.teacher.room)
        student.token = (await student.ask("POST", "/students", {"name": "Flooder"}))["token"]
        student.client.close()
        head = f"PUT /rooms{student.room}/answers/{FLOODED} HTTP/1.1\r\nHost: loopback\r\n"
        head += f"Authorization: Bearer {student.token}\r\nContent-Length: 12\r\n\r\n"
        votes = [f'{head}{{"choice":{choice}}}'.encode() for choice in (0, 1)]
        await load.flood(self.url, votes, 50, VOTING_SECONDS + 1.5)

    async def vote(self, item: str, seconds: float) -> tuple[float, float]:
        """How long it took until the last vote was stored, and the longest from a click to the projector."""
        await self.teacher.ask("PUT", "/stage", {"kind": "step", "item": item})
        await asyncio.sleep(1)
        self.wall.clear()
        start = time.perf_counter()
        clicks = start + seconds * np.arange(self.size) / self.size

        async def one(k: int) -> None:
            await asyncio.sleep(clicks[k] - time.perf_counter())
            await self.students[k].ask("PUT", f"/answers/{item}", {"choice": k % 2})

        await asyncio.gather(*map(one, range(self.size)))
        stored = time.perf_counter() - start
        async with asyncio.timeout(30):
            while not self.wall or self.wall[-1][1]["activity"]["count"] < self.size:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        # The projector knows only a count, so the k-th click is matched with the count reaching k.
        moments, counts = np.array([(moment, view["activity"]["count"]) for moment, view in self.wall]).T
        return stored, float((moments[counts.searchsorted(np.arange(self.size) + 1)] - clicks).max())


async def lecture(
    url: str, students: int, joining: float, voting: float, flooded: bool = False
) -> tuple[float, float, float, load.Tally]:
    hall = Hall(url, students)
    await hall.open()
    drags = [student_drag(k) for k in range(DRAGGERS)]
    dragging = asyncio.create_task(load.drag(url, drags, FITS_A_SECOND, int(joining + voting + 3)))
    joined = await hall.join(joining)
    (stored, shown), _ = await asyncio.gather(
        hall.vote(STEP, voting), hall.flood() if flooded else asyncio.sleep(0)
    )
    await hall.teacher.ask("PUT", f"/phases/{STEP}", {"phase": 1})
    tally = await dragging
    await hall.close()
    return joined, stored, shown, tally


def burst(server: Server, students: int) -> None:
    print("| they come | joined, s | voted, s | slowest vote shown, ms | drags' 99th percentile, ms |")
    print("|---" * 5 + "|")
    for name, joining, voting, flooded in [
        ("spread out", JOINING_SECONDS, VOTING_SECONDS, False),
        ("the same, while one floods", JOINING_SECONDS, VOTING_SECONDS, True),
        ("all at once", 0, 0, False),
    ]:
        joined, stored, shown, drags = load.run(lecture(server.url, students, joining, voting, flooded))
        waits = f"{drags.milliseconds(99):.1f}" + (f" ({drags.errors} failed)" if drags.errors else "")
        print(f"| {name} | {joined:.2f} | {stored:.2f} | {1000 * shown:.0f} | {waits} |")


def soak(server: Server, students: int, seconds: float) -> None:
    print("| after, s | classes | memory, MB |\n|---|---|---|")
    start, classes = time.monotonic(), 0
    for lap in range(1, 6):
        while time.monotonic() < start + lap * seconds / 5:
            load.run(lecture(server.url, students, 1, 1))
            classes += 1
        print(f"| {time.monotonic() - start:.0f} | {classes} | {megabytes(server):.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=STUDENTS)
    parser.add_argument("--soak-seconds", type=float, default=300, help="0 leaves the soak out")
    parser.add_argument("--workers", default="2")
    parser.add_argument("--postgres", action="store_true", help="start one, in place of SQLite")
    options = parser.parse_args()
    with ExitStack() as stack:
        settings = (
            {"SVM_DATABASE_URL": stack.enter_context(running_postgres()).url} if options.postgres else {}
        )
        server = stack.enter_context(running_server("--workers", options.workers, env=settings))
        # Each worker loads the database's code when it is first asked, as it would while the class files in.
        load.run(lecture(server.url, DRAGGERS, 1, 0))
        burst(server, options.students)
        if options.soak_seconds:
            print()
            soak(server, options.students, options.soak_seconds)


if __name__ == "__main__":
    main()
