"""A real PostgreSQL of the tests' own, in a temporary folder and on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import free_port, skip_unless_ci


class Postgres:
    def __init__(self, folder):
        # Debian keeps the server's programs off the PATH.
        found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
        self._control = found or skip_unless_ci("PostgreSQL is not installed")
        self._folder, self._port = folder, free_port()
        # It refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self.url = f"postgresql://teacher@127.0.0.1:{self._port}/postgres"
        self._run("initdb", "-o", "--username=teacher --auth=trust --encoding=UTF8 --locale=C --no-sync")

    def start(self):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self._run("start", "--wait", "--log", "log", "-o", options)

    def stop(self):
        self._run("stop", "--wait", "--mode", "fast")

    def _run(self, *arguments):
        command = [self._control, "--silent", "--pgdata", "data", *arguments]
        subprocess.run(command, check=True, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL)


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
