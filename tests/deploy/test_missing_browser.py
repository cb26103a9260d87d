"""Browser tests never vanish in silence."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIXTURES = ["-p", "tests.conftest", "-p", "tests.browser.conftest"]


@pytest.mark.parametrize(
    ("ci", "exit_code", "words"),
    [("", 0, "Browser tests were SKIPPED"), ("true", 1, "Chromium could not be started")],
)
def test_a_user_is_told_and_ci_fails(ci, exit_code, words, tmp_path):
    (tmp_path / "test_page.py").write_text("def test_page(browser): pass")
    settings = {"CI": ci, "CHROMIUM": str(tmp_path / "absent"), "PYTHONPATH": str(ROOT), "PYTEST_ADDOPTS": ""}
    command = [sys.executable, "-m", "pytest", *FIXTURES]
    run = subprocess.run(command, cwd=tmp_path, env=os.environ | settings, capture_output=True, check=False)
    assert run.returncode == exit_code
    assert words.encode() in run.stdout
