import pytest
from hypothesis import HealthCheck, settings

from tests.servers import client_for, running_server

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

SLOW_FOLDERS = {"browser", "deploy"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out browsers, installs and slow tests")


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path.name in SLOW_FOLDERS) or None


def pytest_collection_modifyitems(config, items):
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
