"""Messages from the file to the fit: in Python beside scikit-learn, over HTTP, and in the browser.

python -m benchmarks.words [--messages 1000 10000] [--seed 0] [--only python|http|browser]
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from playwright.sync_api import Browser, sync_playwright
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import SVC, LinearSVC

from benchmarks.timing import best_times
from svm_playground.app.data.words import commonest_first, count_words
from svm_playground.solver import fit
from tests.browser.chromium import launch
from tests.browser.data.steps import import_file
from tests.browser.playground_page import PlaygroundPage
from tests.servers import client_for, running_server

LANGUAGE, VOCABULARY, MEAN_LENGTH = 40_000, 10_000, 15
TYPE_A_WORD = """
const { messageSlot } = await load("depictions/sentences/message.js");
const { flushPaint } = await load("core/paint.js");
const start = performance.now();
for (let keys = 1; keys <= 20; keys++) {
  messageSlot.set({ text: argument.slice(0, 3 * keys) });
  flushPaint();
}
return (performance.now() - start) / 20;
"""


def messages(count: int, seed: int) -> tuple[list[str], list[int]]:
    """Words by Zipf's law. Each class favours some of them, so that about nine in ten can be told apart."""
    rng = np.random.default_rng(seed)
    words = np.array(["".join(rng.choice(list("etaoinshrdlu"), 7)) for _ in range(LANGUAGE)])
    leaning, y = rng.normal(scale=0.35, size=LANGUAGE), rng.integers(2, size=count)
    lengths, texts = 1 + rng.poisson(MEAN_LENGTH - 1, count), np.empty(count, object)
    for label in (0, 1):
        shares = np.exp((2 * label - 1) * leaning) / np.arange(3, LANGUAGE + 3)
        drawn = rng.choice(words, lengths[y == label].sum(), p=shares / shares.sum())
        texts[y == label] = [" ".join(each) for each in np.split(drawn, lengths[y == label].cumsum()[:-1])]
    return texts.tolist(), y.tolist()


def timed(call: Callable[[], Any]) -> tuple[Any, str]:
    start = time.perf_counter()
    return call(), f"{time.perf_counter() - start:.2f} s"


def in_python(texts: list[str], y: list[int]) -> None:
    def count() -> Any:
        counts = count_words(texts)
        return counts.X[:, np.array(commonest_first(counts, range(len(texts)))[:VOCABULARY])]

    vectorizer = CountVectorizer(max_features=VOCABULARY, dtype=np.float64)
    X = vectorizer.fit_transform(texts)
    fit(X[:500], y[:500])
    ours, theirs = best_times(count, lambda: vectorizer.fit_transform(texts))
    print(f"  Python, count: {ours:.3f} s, CountVectorizer {theirs:.3f} s")
    for C in (0.1, 1):
        # LinearSVC solves a nearby problem, with a penalty on b, and stops short of its optimum.
        peers = SVC(C=C, kernel="linear"), LinearSVC(C=C, loss="hinge", max_iter=100_000)
        times = best_times(partial(fit, X, y, C), *(partial(peer.fit, X, y) for peer in peers))
        print("  Python, fit at C = {}: {:.3f} s, SVC {:.3f} s, LinearSVC {:.3f} s".format(C, *times))


def over_http(url: str, file: bytes) -> None:
    with client_for(url) as client:
        table, seconds = timed(lambda: client.post("/import", files={"file": file}).raise_for_status().json())
        print(f"  HTTP, import: {seconds}, {len(table['X']['data']):,} values in {table['X']['shape']}")
        body = {"X": table["X"], "y": table["y"]}
        _, seconds = timed(lambda: client.post("/fit", json=body | {"projection": True}).raise_for_status())
        print(f"  HTTP, fit with its picture: {seconds}")

        def search() -> Any:
            grid: dict[str, Any] = {}
            while grid.get("progress") != 1:
                more = {"C_values": "auto", "seconds": 2, "resume": grid.get("resume")}
                grid = client.post("/cross-validation", json=body | more).raise_for_status().json()
            return grid

        grid, seconds = timed(search)
        print(f"  HTTP, search: {seconds}, scores {dict(zip(grid['C'], grid['validation'][0], strict=True))}")


def in_the_browser(browser: Browser, url: str, file: bytes, message: str) -> None:
    page = browser.new_page(base_url=url, viewport={"width": 1366, "height": 768})
    playground = PlaygroundPage(page).open()
    print(f"  browser, import and draw: {timed(lambda: import_file(playground, file))[1]}")
    print(f"  browser, another C: {timed(lambda: playground.type('C-value', 0.1))[1]}")
    print(f"  browser, a key of a message: {playground.panel('write').script(TYPE_A_WORD, message):.0f} ms")
    page.wait_for_function("() => sessionStorage['svm-playground.2.state'].includes('message')")
    print(f"  browser, reload and draw: {timed(playground.reload)[1]}")
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    print(f"  browser, memory: {devtools.send('Runtime.getHeapUsage')['usedSize'] / 1e6:.0f} MB")
    page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=["python", "http", "browser"])
    options = parser.parse_args()
    with running_server() as server, sync_playwright() as playwright:
        for count in options.messages:
            texts, y = messages(count, options.seed)
            file = "".join(f"{text}\t{label}\n" for text, label in zip(texts, y, strict=True)).encode()
            print(f"{count:,} messages")
            if options.only in (None, "python"):
                in_python(texts, y)
            if options.only in (None, "http"):
                over_http(server.url, file)
            if options.only in (None, "browser"):
                in_the_browser(launch(playwright), server.url, file, texts[0])


if __name__ == "__main__":
    main()
