"""Two replicas behind a real nginx, with the lecture hall's configuration."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.deploy.nginx import nginx_before
from tests.deploy.textbook import assert_fits
from tests.servers import client_for, running_server

STUDENTS = 8
FITS_BEFORE_AND_AFTER = 40


def processes_of(server):
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def ask_to_stop(server):
    server.process.terminate()


def pull_the_plug(server):
    for process in processes_of(server):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def connections_to(server):
    found = [connection for process in processes_of(server) for connection in process.net_connections()]
    return sum(connection.status == psutil.CONN_ESTABLISHED for connection in found)


# nginx cannot take back an answer that it has begun to pass on. A replica that dies in the middle of
# one cuts it off, and the page asks again. One that is asked to stop finishes its answers.
@pytest.mark.parametrize(("stop", "cuts_allowed"), [(ask_to_stop, 0), (pull_the_plug, 1)])
def test_the_class_goes_on_when_a_replica_stops_under_load(stop, cuts_allowed, live_server, tmp_path):
    under_way = threading.Barrier(STUDENTS + 1, timeout=120)
    stopped = threading.Event()

    def drag(url):
        cuts = 0
        with client_for(url) as client:
            for _ in range(FITS_BEFORE_AND_AFTER):
                assert_fits(client)
            under_way.wait()
            fits_after = 0
            while fits_after < FITS_BEFORE_AND_AFTER:
                fits_after += stopped.is_set()
                try:
                    assert_fits(client)
                except httpx.RemoteProtocolError:
                    cuts += 1
        return cuts

    with (
        running_server() as doomed,
        nginx_before([doomed.url, live_server], tmp_path) as proxy,
        ThreadPoolExecutor(STUDENTS) as pool,
    ):
        students = [pool.submit(drag, proxy.url) for _ in range(STUDENTS)]
        try:
            under_way.wait()
            assert connections_to(doomed) > 0, "the replica to be stopped should be carrying load"
            stop(doomed)
            doomed.process.wait(60)
        finally:
            stopped.set()
        assert max(student.result() for student in students) <= cuts_allowed


def test_the_proxy_refuses_a_large_body_as_the_server_would(live_server, live_client, tmp_path):
    body = b" " * (33 << 20)
    with nginx_before([live_server], tmp_path) as proxy, client_for(proxy.url) as client:
        answers = [each.post("/fit", content=body) for each in (client, live_client)]
    for answer in answers:
        [refusal] = answer.json()["detail"]
        assert (answer.status_code, refusal["type"]) == (413, "too_large")
        assert "32 MB" in refusal["msg"]
