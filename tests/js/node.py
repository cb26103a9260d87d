import json
import os
import shutil
from pathlib import Path

import playwright

from svm_playground.solver import describe_kernels

# Playwright brings its own Node, so the tests need none installed.
NODE = shutil.which("node", path=Path(playwright.__file__).with_name("driver"))
ENVIRONMENT = os.environ | {"KERNELS": json.dumps(describe_kernels())}
