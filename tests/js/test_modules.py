"""Runs each *.test.js beside it under `node --test`: the page's logic, with no browser."""

import shutil
import subprocess
from pathlib import Path

import playwright
import pytest

# Playwright brings its own Node, so the tests need none installed.
NODE = shutil.which("node", path=Path(playwright.__file__).with_name("driver"))
HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(str(path.relative_to(HERE)) for path in HERE.rglob("*.test.js")))
def test_under_node(name):
    run = subprocess.run([NODE, "--test", HERE / name], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
