import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.servers import client_for, running_server

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# As in the server. By default, garbage collection takes a fifth of the time spent loading the tests.
gc.set_threshold(20_000)

SLOW_FOLDERS = {"browser", "deploy"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out browsers, installs and slow tests")
    parser.addoption("--walks", type=int, default=2, help="how many random walks through the playground")
    parser.addoption("--walk-steps", type=int, default=60, help="the steps of each walk")
    parser.addoption("--walk-seed", type=int, default=0, help="the first walk's seed")


def pytest_generate_tests(metafunc):
    if "walk_seed" in metafunc.fixturenames:
        first = metafunc.config.getoption("walk_seed")
        metafunc.parametrize("walk_seed", range(first, first + metafunc.config.getoption("walks")))


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path.name in SLOW_FOLDERS) or None


def pytest_collection_modifyitems(config, items):
    # Some of the solver's tests compile it for a minute, which at the end would leave the other cores idle.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/solver/"))
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(scope="session")
def live_server():
    """The address of the real command, with default settings."""
    with running_server() as server:
        yield server.url


@pytest.fixture(scope="session")
def live_client(live_server):
    with client_for(live_server) as client:
        yield client


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if any("Chromium" in str(report.longrepr) for report in skipped):
        terminalreporter.write_line("Browser tests were SKIPPED: Chromium could not be started.", yellow=True)
