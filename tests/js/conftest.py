from contextlib import closing

import pytest

from tests.js.logic import Logic


@pytest.fixture(scope="module")
def started_logic(live_server):
    with closing(Logic(live_server)) as logic:
        yield logic


@pytest.fixture
def logic(started_logic):
    """The page's logic, in the state of a first visit. A file's tests share one process."""
    return started_logic.open()
