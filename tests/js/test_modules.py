"""Runs each *.test.js beside it under `node --test`."""

import subprocess
from pathlib import Path

import pytest

from tests.js.node import ENVIRONMENT, NODE

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(str(path.relative_to(HERE)) for path in HERE.rglob("*.test.js")))
def test_under_node(name):
    run = subprocess.run(
        [NODE, "--test", HERE / name], env=ENVIRONMENT, capture_output=True, encoding="utf-8", check=False
    )
    assert run.returncode == 0, run.stdout + run.stderr
