"""While the solver compiles, pages and small fits are served, and everything else waits."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from svm_playground.app.processes import FORKS
from tests.app.problems import TEXTBOOK, VIEW, clouds, refusal
from tests.app.processes import ended, family, until
from tests.app.slow_start import slowly_starting_server
from tests.servers import client_for

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FORKS, reason="the stand-in is passed on by forking")]


def test_a_first_start(tmp_path):
    gate = tmp_path / "compiled"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with slowly_starting_server(gate, **pipes) as server, client_for(server.url) as client:
        with ThreadPoolExecutor() as pool:
            large = pool.submit(client.post, "/fit", json=clouds(2000))
            assert 'id="starting"' in client.get("/lessons").text
            small = client.post("/fit", json=TEXTBOOK | {"view": VIEW}).json()
            assert small["support_vectors"] == [0, 2]
            for kernel in ("poly", "rbf"):
                curved = client.post(
                    "/fit", json=clouds(20) | {"kernel": kernel, "view": VIEW | {"field": 9}}
                )
                assert abs(curved.json()["certificate"]["gap"]) < 1e-9
            until(lambda: 0 < refusal(client.get("/health"), 503)["ctx"]["progress"] < 1)
            assert not large.done()
            gate.touch()
            assert large.result().status_code == 200
        assert client.get("/health").json() == {"status": "ok"}
        assert 'id="starting"' not in client.get("/").text
        assert client.post("/fit", json=TEXTBOOK).json()["alpha"] == pytest.approx(small["alpha"])
        printed = [server.process.stdout.readline() for _ in range(4)]
        assert printed[1] == f"The page is open at {server.url}/\n"
        assert printed[3].startswith("Ready at")
        server.process.terminate()
        assert server.process.stderr.read() == ""


def test_it_can_be_stopped_while_it_compiles(tmp_path):
    with slowly_starting_server(tmp_path / "never") as server, client_for(server.url) as client:
        until(lambda: refusal(client.get("/health"), 503)["ctx"]["progress"] > 0)
        processes = family(server)
    assert server.process.returncode == 0
    until(lambda: all(map(ended, processes)))
