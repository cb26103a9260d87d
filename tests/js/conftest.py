from contextlib import closing

import pytest

from tests.js.logic import Logic


@pytest.fixture(scope="module")
def started_logic(live_server):
    with closing(Logic(live_server)) as logic:
        yield logic


@pytest.fixture
def logic(started_logic):
    """The page's logic, as at a first visit."""
    return started_logic.open()
