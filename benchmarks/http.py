"""Small fits a second over HTTP, on 30 connections and one worker, against FastAPI around SVC."""

import argparse
import os
import sys

import numpy as np

from benchmarks import load
from benchmarks.requests import KERNELS, small_fits
from svm_playground.app.serving.cpus import THREAD_VARIABLES
from tests.servers import free_port, running_server, serving

CONNECTIONS = 30
ROUNDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="of each round, for each server")
    seconds = parser.parse_args().seconds

    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "benchmarks.svc_server:app", f"--port={port}"]
    one_thread = os.environ | dict.fromkeys(THREAD_VARIABLES, "1")
    with (
        running_server() as ours,
        serving([*command, "--log-level=warning"], f"http://127.0.0.1:{port}", env=one_thread) as peer,
    ):
        print("| kernel | points | fits/s | bare SVC | ratio | errors |\n" + "|---" * 6 + "|")
        for kernel in KERNELS:
            for points in (20, 60, 200):
                requests = small_fits(kernel, points)
                # They take turns, so that a change in the machine's load falls on both.
                rounds = [
                    [load.run(load.flood(each.url, requests, CONNECTIONS, seconds)) for each in (ours, peer)]
                    for _ in range(ROUNDS)
                ]
                rate, other = np.median([[tally.rate for tally in each] for each in rounds], axis=0)
                errors = sum(tally.errors for each in rounds for tally in each)
                rates = f"{rate:,.0f} | {other:,.0f} | {rate / other:.1f}×"
                print(f"| {kernel} | {points} | {rates} | {errors} |", flush=True)


if __name__ == "__main__":
    main()
