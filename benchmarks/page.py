"""How soon the first line is drawn: over a slow network, when a class arrives at once, and on a first start.

python -m benchmarks.page [--only visits|class|first-start]
"""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import load
from benchmarks.requests import clouds
from svm_playground.app.features import ENDPOINTS
from tests.browser.chromium import launch
from tests.servers import free_port, running_server, serving, wait_until_healthy

PAGES = ["/", "/?lang=zh", "/lessons/dual", "/lessons/kernels?lang=zh"]
NETWORK = {"offline": False, "latency": 60, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}
ROUNDS = 3
STUDENTS = 100
CONNECTIONS_EACH = 6

NOTE_THE_FIRST_LINE = """new MutationObserver(() => {
  if (document.querySelector("#plot[data-status=current]")) globalThis.drawnAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-status"] });"""
FETCHED = """() => ["navigation", "resource"]
  .flatMap((kind) => performance.getEntriesByType(kind))
  .filter((entry) => entry.transferSize > 0)
  .map((entry) => [entry.name, entry.transferSize])"""


class Visit(NamedTuple):
    seconds: float
    fetched: list[tuple[str, int]]


def new_visitor(browser: Browser, network: dict[str, Any] | None = None) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(NOTE_THE_FIRST_LINE)
    if network:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", network)
    return page


def visit(page: Page, address: str) -> Visit:
    page.goto("about:blank")
    page.goto(address, wait_until="networkidle")
    page.wait_for_function("() => globalThis.drawnAt")
    return Visit(page.evaluate("() => drawnAt") / 1000, page.evaluate(FETCHED))


def visits(browser: Browser) -> None:
    print("| page | visit | first line, s (< 1) | requests (≤ 15, ≤ 4) | kB |\n|---|---|---|---|---|")
    with running_server(stdout=subprocess.DEVNULL) as server:
        for path in PAGES:
            rounds = []
            for _ in range(ROUNDS):
                page = new_visitor(browser, NETWORK)
                rounds.append([visit(page, server.url + path) for _ in range(2)])
                page.close()
            for name, each in zip(("first", "next"), zip(*rounds, strict=True), strict=True):
                seconds, fetched = statistics.median(one.seconds for one in each), each[-1].fetched
                kilobytes = sum(size for _, size in fetched) / 1000
                print(f"| {path} | {name} | {seconds:.2f} | {len(fetched)} | {kilobytes:.0f} |", flush=True)


async def arrive(url: str, addresses: list[str], seed: int) -> tuple[float, int]:
    """As a browser does: the page, then its files side by side, then the fit. Gives the time and errors."""
    start, clients = time.perf_counter(), [load.Client(url) for _ in range(CONNECTIONS_EACH)]

    async def fetch(client: load.Client, wanted: list[str]) -> int:
        heads = [f"GET {each} HTTP/1.1\r\nHost: loopback\r\nAccept-Encoding: gzip\r\n\r\n" for each in wanted]
        return sum([await client.send(head.encode()) != 200 for head in heads])

    page, *files = addresses
    errors = await fetch(clients[0], [page])
    shares = [fetch(client, files[index::CONNECTIONS_EACH]) for index, client in enumerate(clients)]
    errors += sum(await asyncio.gather(*shares))
    errors += await clients[0].send(load.post("/fit", clouds(20, seed))) != 200
    for client in clients:
        client.close()
    return time.perf_counter() - start, errors


def class_arrives(browser: Browser) -> None:
    print(f"| {STUDENTS} students open | median, s | slowest, s | errors | MB |\n|---|---|---|---|---|")

    async def everyone(url: str, addresses: list[str]) -> list[tuple[float, int]]:
        return await asyncio.gather(*(arrive(url, addresses, seed) for seed in range(STUDENTS)))

    with running_server("--workers", "2", stdout=subprocess.DEVNULL) as server:
        for path in PAGES:
            page = new_visitor(browser)
            fetched = visit(page, server.url + path).fetched
            page.close()
            addresses = [
                name.removeprefix(server.url) for name, _ in fetched if urlsplit(name).path not in ENDPOINTS
            ]
            # Playwright keeps an event loop running on this thread.
            with ThreadPoolExecutor(1) as thread:
                seconds, errors = zip(
                    *thread.submit(load.run, everyone(server.url, addresses)).result(), strict=True
                )
            megabytes = STUDENTS * sum(size for _, size in fetched) / 1e6
            times = f"{statistics.median(seconds):.2f} | {max(seconds):.2f}"
            print(f"| {path} | {times} | {sum(errors)} | {megabytes:.0f} |", flush=True)


def first_start(browser: Browser) -> None:
    print("| cache | page, s (≤ 5) | first line, s | /health, s (≤ 40) |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as cache:
        for name in ("empty", "full"):
            port, page = free_port(), new_visitor(browser)
            url, start = f"http://127.0.0.1:{port}", time.perf_counter()
            command = [sys.executable, "-m", "svm_playground.app", "--no-browser", "--port", str(port)]
            options = {"env": os.environ | {"NUMBA_CACHE_DIR": cache}, "stdout": subprocess.DEVNULL}
            with serving(command, url, probe="/", **options) as server:
                opened = time.perf_counter() - start
                page.goto(url)
                page.wait_for_function("() => globalThis.drawnAt", timeout=0)
                drawn = time.perf_counter() - start
                wait_until_healthy(url, server.process)
                print(
                    f"| {name} | {opened:.1f} | {drawn:.1f} | {time.perf_counter() - start:.1f} |", flush=True
                )
            page.close()


def main() -> None:
    parts = {"visits": visits, "class": class_arrives, "first-start": first_start}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name, measure in parts.items():
            if only in (None, name):
                print()
                measure(browser)


if __name__ == "__main__":
    main()
