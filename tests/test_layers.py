"""Imports run one way. Each list goes from the bottom up, and a part imports only from the lines above it."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = {
    "solver": [
        "arrays display errors threads",
        "budget compiled",
        "numerics",
        "formulas method",
        "core kernels",
        "dual inputs",
        "machines",
        "drawing fitting records",
        "estimators explain lab",
        "checking warming",
        "compiler",
        "__init__",
    ],
    "app": [
        "course_sites",
        "__init__ addresses fields language processes settings",
        "http",
        "fit jobs site",
        "data explain front",
        "lab practice",
        "lessons",
        "rooms",
        "join",
        "features",
        "notebook starting",
        "main",
        "serving",
        "cli",
        "__main__",
    ],
    "static/js": [
        "api-docs array-copies core loader",
        "framed plot presets starting",
        "ui",
        "join storage",
        "practice",
        "editing",
        "controls data explain symbols",
        "lab",
        "exporting depictions",
        "features",
        "playground",
        "embed lessons main notebook",
        "rooms",
        "site",
    ],
    "static/js/rooms": [
        "api course fit-text form parts random-id stored types",
        "board feed votes",
        "activities",
        "projector student teacher",
        "entry",
    ],
}


def python_imports(path):
    """As paths without an ending. What is imported from a package may be a module of it."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        yield from (
            ROOT.joinpath(*name.split(".")[1:]) for name in names if name.startswith("svm_playground.")
        )


def javascript_imports(path):
    code = re.sub(r"/\*\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    for address in re.findall(r'(?:from |import |import\()"(\.[^"]+)"', code):
        yield (path.parent / address).resolve()


def imports_under(root):
    for pattern, read in {"*.py": python_imports, "*.js": javascript_imports}.items():
        for path in root.rglob(pattern):
            yield from ((path, imported) for imported in read(path))


def part_of(path, root):
    return path.relative_to(root).parts[0].partition(".")[0]


@pytest.mark.parametrize("folder", LAYERS)
def test_a_part_imports_only_from_those_below_it(folder):
    root = (ROOT / folder).resolve()
    level = {part: number for number, line in enumerate(LAYERS[folder]) for part in line.split()}
    assert level.keys() == {part_of(path, root) for path in root.rglob("*") if path.suffix in {".py", ".js"}}
    wrong = {
        f"{path.relative_to(root)} imports {imported.relative_to(root)}"
        for path, imported in imports_under(root)
        if imported.is_relative_to(root)
        and (own := part_of(path, root)) != (other := part_of(imported, root))
        # A name that is no part comes from the package's own __init__, which is on top.
        and level.get(other, len(level)) >= level[own]
    }
    assert sorted(wrong) == []


def test_the_solver_knows_nothing_of_the_server():
    assert [
        path for path, imported in imports_under(ROOT / "solver") if imported.is_relative_to(ROOT / "app")
    ] == []
