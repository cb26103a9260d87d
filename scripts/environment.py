"""The virtual environment that ./run and ./test share. Uses the standard library alone."""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def step(failure: str, *command: "str | Path") -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(failure)


def prepare(extra: str = "") -> None:
    """Install the project with this extra, unless it is installed from this very pyproject.toml."""
    stamp = VENV / f"installed-{extra or 'run'}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return

    print(f"Installing into {VENV}. This needs the internet, once.", flush=True)
    if not (PYTHON.exists() and list(VENV.glob("*/pip*"))):
        if sys.version_info < OLDEST_PYTHON:
            sys.exit(f"This needs Python 3.11 or later. Name one, as in: python3.13 {sys.argv[0]}")
        step("Could not create the environment; see above.", sys.executable, "-m", "venv", VENV)
    project = f".[{extra}]" if extra else "."
    step("Could not install; see above.", PYTHON, "-m", "pip", "install", "--quiet", "--editable", project)
    stamp.write_bytes(wanted)


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that Ctrl-C and other signals go straight to it."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # There, exec would give the prompt back while the program still runs.
        signal.signal(signal.SIGINT, lambda *_: None)  # The program gets Ctrl+C too, and ends by itself.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
