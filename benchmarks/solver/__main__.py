"""Time the solver beside scikit-learn's class of the same name, on one core, in CPU time.

python -m benchmarks.solver [--data FOLDER] [--seed N] [--only TEXT] [--growth]
"""

import argparse
import re
import tracemalloc
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from benchmarks.solver.files import NAMES
from benchmarks.solver.table import growing, workloads
from benchmarks.solver.workload import Group, Workload, our_fit, title_of
from benchmarks.timing import best_times
from svm_playground.solver import warm_up
from svm_playground.solver.errors import NuOutOfRange


def compare(workload: Workload) -> float:
    theirs, ours = best_times(*workload.prepare())
    ratio, (name, goal) = theirs / ours, workload.group
    verdict = "  short" if goal and ratio < goal else ""
    print(
        f"{name:26}{workload.title:62}{theirs * 1e3:10.2f}{ours * 1e3:10.3f}{ratio:9.2f}×{verdict}",
        flush=True,
    )
    return ratio


def print_table(rows: list[Workload]) -> None:
    print(f"{'group':26}{'workload':62}{'peer, ms':>10}{'ours, ms':>10}{'ratio':>10}")
    ratios: dict[Group, list[float]] = defaultdict(list)
    for row in rows:
        try:
            ratios[row.group].append(compare(row))
        except NuOutOfRange:  # a seed can draw classes that overlap too much
            print(f"{row.group.name:26}{row.title:62}  has no classifier at this ν")
    print("\n| group | goal | rows that reach it | worst | median | best |\n|---|---|---|---|---|---|")
    for (name, goal), own in ratios.items():
        reached = f"{goal}× | {sum(ratio >= goal for ratio in own)} of {len(own)}" if goal else " | "
        print(f"| {name} | {reached} | {min(own):.2f}× | {np.median(own):.1f}× | {max(own):.1f}× |")


def print_growth(seed: int, only: str) -> None:
    for name, data, settings in growing(seed):
        if not re.search(only, title := title_of(name, data, settings)):
            continue
        (seconds,) = best_times(our_fit(data, settings))
        tracemalloc.start()
        our_fit(data, settings)()
        print(
            f"{title:62}{seconds * 1e3:10.1f} ms{tracemalloc.get_traced_memory()[1] / 2**20:8.0f} MB",
            flush=True,
        )
        tracemalloc.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, help=f"a folder with the real data: {', '.join(NAMES)}")
    parser.add_argument("--seed", type=int, default=31, help="for the generated data")
    parser.add_argument(
        "--only", default="", help="run the rows in whose group and title this pattern is found"
    )
    parser.add_argument("--growth", action="store_true", help="time and memory at ten times the size instead")
    options = parser.parse_args()
    if missing := [name for name in NAMES if options.data and not (options.data / name).is_file()]:
        parser.error(f"{options.data} lacks {', '.join(missing)}")
    warnings.simplefilter("ignore", ConvergenceWarning)  # a peer may stop at its limit on steps
    warm_up()
    with threadpool_limits(1):
        if options.growth:
            print_growth(options.seed, options.only)
            return
        rows = workloads(options.seed, options.data)
        print_table([row for row in rows if re.search(options.only, f"{row.group.name} {row.title}")])
    if not options.data:
        print("\nThe rows on real files were left out. Give their folder with --data.")


if __name__ == "__main__":
    main()
