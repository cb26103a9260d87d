"""Runs the built image. scripts/check_image.sh builds it, and then names this file to pytest."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.app.rooms.client import Site
from tests.deploy.textbook import assert_fits
from tests.servers import TEACHER_KEY, client_for, free_port, serving

ROOT = os.environ["IMAGE_ROOT"]
CONFIG = json.loads(Path(os.environ["IMAGE_JSON"]).read_text())["Docker"]["config"]

# As `docker run --read-only` lays it out: the command is process 1, and can write to /dev/shm alone.
ENTER = """
root=$1 user=$2 volume=$3; shift 3
mount --bind -o ro "$root" "$root"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount -t tmpfs -o size=64m,noexec shm "$root/dev/shm"
[ -z "$volume" ] || mount --bind "$volume" "$root/data"
exec chroot --userspec="$user" "$root" env -i "$@"
"""


def in_container(command, user=CONFIG["User"], volume="", **settings):
    environment = [*CONFIG["Env"], "HOME=/", *(f"{name}={value}" for name, value in settings.items())]
    unshare = ["unshare", "--mount", "--pid", "--fork", "--kill-child"]
    return [*unshare, "sh", "-ec", ENTER, "sh", ROOT, user, volume, *environment, *command]


@contextmanager
def container(log, user=CONFIG["User"], volume="", **settings):
    port = free_port()
    command = in_container(
        CONFIG["Entrypoint"], user, volume, SVM_HOST="127.0.0.1", SVM_PORT=port, **settings
    )
    with (
        log.open("w") as output,
        serving(command, f"http://127.0.0.1:{port}", stdout=output, stderr=output) as server,
    ):
        [first] = psutil.Process(server.process.pid).children()
        try:
            yield server
        finally:
            first.send_signal(signal.SIGTERM)
            server.process.wait(10)  # Docker kills after ten seconds.


def test_it_is_at_most_600_mb():
    size = int(subprocess.check_output(["du", "-sb", ROOT]).split()[0]) / 1e6
    print(f"\n{size:.0f} MB")
    assert size <= 600


def test_its_own_user_is_not_root():
    assert int(subprocess.check_output(in_container(["id", "-u"]))) != 0


# Hiding instructions from glibc stands in for a computer older than the one that built the image.
@pytest.mark.parametrize(
    ("user", "hidden"), [(CONFIG["User"], ""), ("54321:54321", "-AVX512F"), ("1000:0", "-AVX2")]
)
def test_it_starts_without_compiling_fits_and_stops_cleanly(user, hidden, tmp_path):
    log = tmp_path / "log"
    settings = {"NUMBA_DEBUG_CACHE": 1, "GLIBC_TUNABLES": f"glibc.cpu.hwcaps={hidden}"}
    started = time.monotonic()
    with container(log, user, **settings) as server, client_for(server.url) as client:
        print(f"\nready in {time.monotonic() - started:.1f} s")
        assert_fits(client)
        table = b"x,y,label\n" + b"3,3,1\n1,1,-1\n" * 90_000  # Large enough that a server might spool it.
        assert len(client.post("/import", files={"file": ("a.csv", table)}).json()["y"]) == 180_000
        for path in ["/", "/docs", "/lessons", "/join"]:
            assert client.get(path).status_code == 200, path

        assert "-v svm-rooms:/data" in client.get("/join").text

    assert server.process.returncode == 0
    assert "[cache] data loaded" in log.read_text()
    assert "[cache] data saved" not in log.read_text()
    assert "Traceback" not in log.read_text()


def test_rooms_outlive_the_container_in_a_volume(tmp_path):
    # Docker makes a new volume in the likeness of the folder that it covers.
    volume = shutil.copytree(Path(ROOT, "data"), tmp_path / "volume")
    for count in (1, 2):
        with (
            container(tmp_path / "log", "54321:54321", volume, SVM_TEACHER_KEY=TEACHER_KEY) as server,
            client_for(server.url) as client,
        ):
            Site(client).open_room().join("Ann")
            assert len(Site(client).send("GET", "/rooms", TEACHER_KEY).json()["rooms"]) == count
    assert not CONFIG.get("Volumes")


def test_the_health_check_tells_a_running_server_from_none(tmp_path):
    def health(port):
        command = in_container(CONFIG["Healthcheck"]["Test"][1:], SVM_PORT=port)
        return subprocess.run(command, check=False, capture_output=True).returncode

    with container(tmp_path / "log") as server:
        port = server.url.rsplit(":", 1)[1]
        assert health(port) == 0
    assert health(port) == 1
