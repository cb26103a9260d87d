"""The queue and its processes, driven with work that misbehaves."""

import asyncio
import os
import sys

import httpx
import psutil
import pytest

from svm_playground.app.http.front import Front
from svm_playground.app.jobs.dispatcher import Dispatcher, give_way
from svm_playground.app.jobs.lane import Lane
from svm_playground.app.jobs.warm import warm_up
from svm_playground.app.serving.supervisor import FORKS
from tests.app.jobs import ENDPOINT, QUICK_ENDPOINT
from tests.app.problems import refusal
from tests.app.processes import ended

FOREVER = 600

# The real server forks before it has threads, but pytest has some already.
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


def scenario(test, *, seconds=FOREVER, waiting=1, short_seconds=FOREVER, forks=FORKS):
    warm_up()

    async def run():
        dispatcher = Dispatcher(forks=False)
        dispatcher.long = Lane(1, waiting, seconds, forks)
        dispatcher.short = Lane(1, 1, short_seconds, forks)
        app = Front(None, dispatcher, {"/obey": ENDPOINT, "/quick": QUICK_ENDPOINT})
        try:
            async with httpx.AsyncClient(
                transport=httpx.ASGITransport(app), base_url="http://test"
            ) as client:
                await asyncio.wait_for(test(client), FOREVER / 2)
        finally:
            await dispatcher.close()

    asyncio.run(run())


def order(client, action, note="", *, path="/obey", large=False):
    padding = "." * 300_000 if large else ""
    return asyncio.ensure_future(client.post(path, json={"action": action, "note": str(note), "": padding}))


async def until(condition):
    while not condition():  # noqa: ASYNC110 (the condition is in another process)
        await asyncio.sleep(0.01)


async def started(note):
    await until(lambda: note.exists() and note.read_text().endswith("\n"))
    return int(note.read_text().split()[0])


async def leave(*requests):
    for request in requests:
        request.cancel()
    await asyncio.wait(requests)


def test_tiny_work_stays_on_the_loop_and_slower_work_is_handed_over():
    async def test(client):
        assert (await order(client, "answer", path="/quick")).json() == os.getpid()
        assert (await order(client, "take 20 ms", path="/quick")).json() != os.getpid()

    scenario(test)


@pytest.mark.skipif(sys.platform == "win32", reason="priorities are classes there")
def test_work_runs_at_a_lower_priority():
    async def test(client):
        priority = psutil.Process((await order(client, "answer")).json()).nice()
        assert priority > os.nice(0) or priority >= 19

    scenario(test)


@pytest.mark.parametrize("forks", sorted({False, FORKS}))
def test_work_that_ignores_its_deadline_is_killed_and_its_process_replaced(tmp_path, forks):
    async def test(client):
        spinning = order(client, "spin", tmp_path / "pid")
        assert refusal(await spinning)["type"] == "time_limit"
        assert not psutil.pid_exists(await started(tmp_path / "pid"))
        assert (await order(client, "answer")).status_code == 200

    scenario(test, seconds=2, forks=forks)


@pytest.mark.parametrize("action", ["spin", "spin politely"])
def test_cancelled_work_makes_way(tmp_path, action):
    async def test(client):
        spinning = order(client, action, tmp_path / "pid")
        await started(tmp_path / "pid")
        await leave(spinning)
        assert (await order(client, "take 20 ms", large=True)).status_code == 200

    scenario(test)


def test_past_the_queue_is_busy_while_light_work_goes_on(tmp_path):
    async def test(client):
        running = order(client, "spin", tmp_path / "pid")
        await started(tmp_path / "pid")
        others = [order(client, "spin", large=True) for _ in range(2)]
        [turned_away], [waiting] = await asyncio.wait(others, return_when=asyncio.FIRST_COMPLETED)
        assert refusal(turned_away.result(), 503)["type"] == "busy"
        assert int(turned_away.result().headers["retry-after"]) > 0

        assert (await order(client, "answer", path="/quick")).status_code == 200
        assert (await order(client, "take 20 ms")).status_code == 200
        await leave(waiting, running)
        assert (await order(client, "answer", large=True)).status_code == 200

    scenario(test)


def test_work_too_long_for_the_short_lane_joins_the_long_queue(tmp_path):
    async def test(client):
        running = order(client, "spin", tmp_path / "pid")
        await started(tmp_path / "pid")
        assert refusal(await order(client, "spin politely"), 503)["type"] == "busy"
        await leave(running)

    scenario(test, waiting=0, short_seconds=0.1)


def test_a_killed_process_costs_one_retry_at_most(tmp_path):
    async def test(client):
        running = order(client, "spin", tmp_path / "pid")
        psutil.Process(await started(tmp_path / "pid")).kill()
        assert refusal(await running, 503)["type"] == "busy"
        assert (await order(client, "answer")).status_code == 200

    scenario(test)


@pytest.mark.skipif(not FORKS, reason="there is no nursery")
def test_work_goes_on_when_the_nursery_is_killed(tmp_path):
    async def test(client):
        running = order(client, "spin", tmp_path / "pid")
        spinner = psutil.Process(await started(tmp_path / "pid"))
        spinner.parent().kill()
        await leave(running)
        assert (await order(client, "answer", large=True)).status_code == 200
        await until(lambda: ended(spinner))

    scenario(test)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("action", ["hoard", "abort"])
def test_work_past_the_memory_cap_is_too_large(action):
    async def test(client):
        reason = refusal(await order(client, action))
        assert (reason["type"], "1024 MB" in reason["msg"]) == ("too_large", True)
        assert (await order(client, "answer")).status_code == 200

    scenario(test)


def test_input_that_crashes_a_library_is_refused():
    async def test(client):
        assert refusal(await order(client, "crash"))["type"] == "invalid_input"
        assert (await order(client, "answer")).status_code == 200

    scenario(test)


def test_a_fault_is_logged_without_what_was_sent(caplog):
    async def test(client):
        assert refusal(await order(client, "fail", path="/quick"), 500)["type"] == "server_fault"

    scenario(test)
    assert "KeyError" in caplog.text
    assert "secret 42" not in caplog.text


def test_giving_way_lasts_while_others_have_work_and_no_longer():
    done = []

    async def other_requests():
        for request in range(20):
            sum(range(200_000))
            done.append(request)
            await asyncio.sleep(0)

    async def run():
        others = asyncio.create_task(other_requests())
        await give_way(1e-4)
        assert 0 < len(done) < 20
        await give_way(FOREVER)
        assert len(done) == 20
        await others

    asyncio.run(run())
