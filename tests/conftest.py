import pytest
from hypothesis import HealthCheck, settings

from tests.servers import client_for, running_server

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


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
