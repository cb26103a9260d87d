"""Real server processes on loopback, for tests."""

import atexit
import os
import shutil
import socket
import subprocess
import sysconfig
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import httpx
import pytest

# Long enough to compile the solver on a slow, loaded machine.
START_TIMEOUT = 300
TEACHER_KEY = "the-tests-own-key"
# Otherwise each client reads all the certificates again, even for plain HTTP.
SSL_CONTEXT = httpx.create_ssl_context(trust_env=False)

# Every server that this process starts, by whatever means, keeps its rooms here and never with the user's.
DATA_FOLDER = tempfile.mkdtemp(prefix="svm-rooms-")
atexit.register(shutil.rmtree, DATA_FOLDER, ignore_errors=True)
os.environ.update(
    SVM_DATA_DIR=DATA_FOLDER, SVM_DATABASE_URL="", SVM_DATA_NEEDS_MOUNT="", SVM_TEACHER_KEY=TEACHER_KEY
)


@dataclass
class Server:
    url: str
    process: subprocess.Popen


def skip_unless_ci(reason):
    """A missing program skips its tests on a user's machine, and fails them in CI."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def require_program(name):
    # Debian keeps nginx in /usr/sbin, which is on root's PATH alone.
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or skip_unless_ci(f"{name} is not installed")


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def client_for(url):
    return httpx.Client(base_url=url, timeout=60, trust_env=False, verify=SSL_CONTEXT)


def wait_until_healthy(url, process, probe="/health"):
    deadline = time.monotonic() + START_TIMEOUT
    with client_for(url) as client:
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if client.get(probe).status_code == 200:
                    return
            time.sleep(0.1)
    raise RuntimeError(f"{url} never became healthy (exit code: {process.poll()})")


@contextmanager
def serving(command, url, probe="/health", **popen_options):
    """Run a command until the block ends, once it answers at url."""
    with subprocess.Popen(command, **popen_options) as process:
        try:
            wait_until_healthy(url, process, probe)
            yield Server(url, process)
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


def running_server(*arguments, env=None, scripts=None, port=None, **popen_options):
    """The svm-playground command on a free port, with these extra arguments and settings."""
    port = port or free_port()
    program = shutil.which("svm-playground", path=scripts or sysconfig.get_path("scripts"))
    command = [program, "--no-browser", "--port", str(port), "--workers", "1", *arguments]
    return serving(command, f"http://127.0.0.1:{port}", env=os.environ | (env or {}), **popen_options)
