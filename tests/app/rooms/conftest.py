from contextlib import ExitStack

import pytest

from tests.app.rooms.client import Site
from tests.postgres import running_postgres
from tests.servers import client_for, running_server


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def site(request, live_server):
    """Two replicas that share a database."""
    with ExitStack() as stack:
        if request.param == "sqlite":
            urls = [live_server, stack.enter_context(running_server()).url]
        else:
            settings = {"SVM_DATABASE_URL": request.getfixturevalue("postgres").url}
            urls = [stack.enter_context(running_server(env=settings)).url for _ in range(2)]
        yield Site(*(stack.enter_context(client_for(url)) for url in urls))


@pytest.fixture
def teacher(site):
    return site.open_room()
