from contextlib import ExitStack

import pytest

from tests.app.rooms.client import Site
from tests.postgres import running_postgres
from tests.servers import client_for, running_server


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def sqlite_site(live_client):
    with running_server() as replica, client_for(replica.url) as client:
        yield Site(live_client, client)


@pytest.fixture(scope="session")
def postgresql_site(postgres):
    with ExitStack() as stack:
        settings = {"SVM_DATABASE_URL": postgres.url}
        urls = [stack.enter_context(running_server(env=settings)).url for _ in range(2)]
        yield Site(*(stack.enter_context(client_for(url)) for url in urls))


# A session fixture with parameters would start its servers again each time the parameter changes.
@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def site(request):
    """Two replicas that share a database."""
    return request.getfixturevalue(f"{request.param}_site")


@pytest.fixture
def teacher(site):
    return site.open_room()
