"""Runs every linter and type checker: python scripts/lint.py [--fix] [PATH ...]

Needs the `lint` extra and `npm ci`.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TYPED_PYTHON = ["app", "solver", "benchmarks", "scripts"]


def passes(*command: str | Path, cwd: Path = ROOT) -> bool:
    return subprocess.run(command, cwd=cwd, check=False).returncode == 0


def passes_within(paths: list[Path], *command: str | Path, cwd: Path = ROOT) -> bool:
    """Type checkers read the whole program, so their findings are narrowed to the paths afterwards."""
    run = subprocess.run(command, cwd=cwd, check=False, stdout=subprocess.PIPE, text=True)
    findings = re.split(r"\n(?=\S)", run.stdout.replace("svm_playground/", "").strip())
    elsewhere = [
        finding
        for finding in findings
        if (place := re.match(r"([\w./-]+)[:(][\d ]", finding))
        and not any(Path(place[1]).is_relative_to(path) for path in paths)
    ]
    wanted = [finding for finding in findings if finding and finding not in elsewhere]
    print(*wanted, sep="\n")
    return run.returncode == 0 or (bool(elsewhere) and not wanted)


@contextmanager
def installed_layout() -> Iterator[Path]:
    """A folder where the checkout has its import name, since mypy names modules after their folders."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "svm_playground").symlink_to(ROOT)
        for beside in ["benchmarks", "scripts", "tests"]:
            (folder / beside).symlink_to(ROOT / beside)
        yield folder


def mypy(paths: list[Path]) -> bool:
    settings = ["--config-file", f"{ROOT}/pyproject.toml", "--cache-dir", f"{ROOT}/.mypy_cache"]
    names = ["svm_playground.app", "svm_playground.solver", "benchmarks", "scripts"]
    packages = [f"--package={name}" for name in names]
    with installed_layout() as folder:
        return passes_within(paths, sys.executable, "-m", "mypy", *settings, *packages, cwd=folder)


def holds(paths: list[Path], folders: list[str]) -> bool:
    return any(
        path.is_relative_to(folder) or Path(folder).is_relative_to(path)
        for path in paths
        for folder in folders
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="format, and apply the safe fixes")
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT])
    options = parser.parse_args()
    paths = [path.resolve().relative_to(ROOT) for path in options.paths]
    python = [path for path in paths if path.suffix in {"", ".py"}]
    ruff = [sys.executable, "-m", "ruff"]
    tools = ROOT / "node_modules" / ".bin"

    results = {}
    if python:
        results["ruff format"] = passes(*ruff, "format", "-q", *([] if options.fix else ["--check"]), *python)
        results["ruff"] = passes(*ruff, "check", "-q", *(["--fix"] if options.fix else []), *python)
    if holds(paths, TYPED_PYTHON):
        results["mypy"] = mypy(paths)
    biome = [
        "check",
        "--error-on-warnings",
        "--no-errors-on-unmatched",
        *(["--write"] if options.fix else []),
    ]
    results["Biome"] = passes(tools / "biome", *biome, *paths)
    if holds(paths, ["static/js"]):
        results["tsc"] = passes_within(paths, tools / "tsc", "--pretty", "false")
    if holds(paths, ["static"]):
        results["old browsers"] = passes_within(paths, "npm", "run", "--silent", "floor")
    if holds(paths, ["scripts/browser-floor"]):
        results["their check"] = passes(
            "node", "--test", "--test-reporter=dot", "scripts/browser-floor/check.test.js"
        )

    print(", ".join(f"{name}: {'ok' if passed else 'FAILED'}" for name, passed in results.items()))
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
