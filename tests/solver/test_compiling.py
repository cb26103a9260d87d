"""What an edit recompiles. A compiled function's name holds the fingerprint that its cache entry goes by."""

import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from svm_playground import solver

NAMES = """
import json, sys
import svm_playground.solver
modules = [module for name, module in sys.modules.items() if name.startswith("svm_playground")]
values = [value for module in modules for value in vars(module).values()]
functions = {value for value in values if "_compiled_" in getattr(value, "__qualname__", "")}
print(json.dumps({f"{f.__module__.split('solver.')[-1]}.{f.__name__}": f.__qualname__ for f in functions}))
"""

pytestmark = pytest.mark.slow


def run_in(folder, program):
    environment = os.environ | {"PYTHONPATH": str(folder), "NUMBA_CACHE_DIR": str(folder / "cache")}
    environment["PYTHONDONTWRITEBYTECODE"] = "1"
    command = [sys.executable, "-c", program]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=True)


@pytest.fixture
def copy(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(solver.__file__).parent, tmp_path / "svm_playground/solver", ignore=ignored)
    (tmp_path / "svm_playground/__init__.py").touch()
    return tmp_path


def edit(folder, file, old, new):
    path = folder / "svm_playground/solver" / file
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_an_edit_recompiles_what_depends_on_it_and_nothing_else(copy):
    def recompiled():
        before = dict(names)
        names.update(json.loads(run_in(copy, NAMES).stdout))
        return {name for name in names if names[name] != before.get(name)}

    names = {}
    assert "core.pivoting.run_pivots" in recompiled()

    for file in ("budget.py", "errors.py", "inputs/checks.py", "kernels/kernel.py", "machines/classifier.py"):
        edit(copy, file, '"""\n\n', ' Edited."""\n\n')
    assert not recompiled()

    edit(copy, "kernels/sigmoid.py", "-2 * abs(", "-3 * abs(")
    assert recompiled() == {"kernels.sigmoid._tanh"}

    edit(copy, "core/table.py", "FIELDS = 16", "FIELDS = 17")
    changed = recompiled()
    assert {"core.pivoting.run_pivots", "core.smo.run_smo", "dual.certificate.certify"} <= changed
    assert not any(name.startswith(("drawing", "kernels", "numerics")) for name in changed)


def test_a_large_call_waits_for_the_other_process_and_never_runs_stale_code(copy):
    edit(copy, "warming.py", "\nSTAGES = ", "\nSTAGES = [lambda: KERNELS['laplacian']().gram(np.eye(2))] or ")
    program = """
import numpy as np
from svm_playground.solver.compiled.compilation import DISPATCHERS
from svm_playground.solver.kernels import KERNELS
value = KERNELS["laplacian"]().matrix(np.zeros((500, 1)), np.ones((500, 1)))[0, 0]
print(value, sum(len(each.stats.cache_hits) for each in DISPATCHERS.values()))
"""
    first, second = run_in(copy, program), run_in(copy, program)
    value, loaded = first.stdout.split()
    assert (float(value), loaded) == (pytest.approx(math.exp(-1)), "2")
    assert first.stderr.startswith("SVM Playground is compiling its solver: 0%")
    assert (second.stdout, second.stderr) == (first.stdout, "")
    edit(copy, "numerics/exponential.py", "_SMALLEST_EXPONENT = -230.0", "_SMALLEST_EXPONENT = -0.5")
    assert float(run_in(copy, program).stdout.split()[0]) == 0


def test_compiled_code_frees_all_that_it_makes():
    program = """
import gc
from numba.core.runtime import rtsys
from tests.solver.duals import SHAPES, TRUE_KERNELS, in_rounds, random_dual
from svm_playground.solver.dual.solving import solve_dual
for shape in SHAPES:
    for kernel in TRUE_KERNELS:
        solve_dual(dual := random_dual(shape, kernel, 0, n=300))
        with in_rounds():
            solve_dual(dual)
gc.collect()
print(*rtsys.get_allocation_stats()[2:])
"""
    environment = os.environ | {"NUMBA_NRT_STATS": "1"}
    made, freed = subprocess.check_output([sys.executable, "-c", program], env=environment).split()
    assert int(made) == int(freed) > 1000


@pytest.mark.skipif(os.name != "posix", reason="Windows gives every user a home")
def test_with_nowhere_else_to_write_the_cache_is_in_a_private_temporary_folder(copy):
    """A file in a folder's place cannot be written into, even by root."""
    for package in list(copy.rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    nowhere = str(copy / "svm_playground/__init__.py")
    environment = {"PYTHONPATH": str(copy), "HOME": nowhere, "TMPDIR": str(copy)}
    edit(copy, "warming.py", "\nSTAGES = ", "\nSTAGES = [_example] or ")
    program = "from svm_playground.solver import warm_up; warm_up()"
    subprocess.run([sys.executable, "-c", program], cwd=copy, env=environment, check=True)
    [folder] = copy.glob("svm-playground-*")
    assert folder.stat().st_mode & 0o077 == 0
    assert list(folder.rglob("*.nbi"))
