import json
import math
import subprocess
import sys

import pytest

from svm_playground.app.serving.cpus import cpu_quota


@pytest.mark.parametrize(
    ("files", "quota"),
    [
        ({"cpu.max": "150000 100000\n"}, 1.5),
        ({"cpu.max": "max 100000\n"}, math.inf),
        ({"cpu/cpu.cfs_quota_us": "200000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, math.inf),
        ({}, math.inf),
    ],
)
def test_the_quota_is_read_from_either_version_of_control_groups(tmp_path, files, quota):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert cpu_quota(tmp_path) == quota


@pytest.mark.skipif(sys.platform != "linux", reason="quotas are Linux's")
@pytest.mark.parametrize("quota", [0.5, 1, 1.9])
def test_processes_and_threads_keep_within_the_quota(quota):
    script = f"""
import os
from svm_playground.app.serving.cpus import claim_cpus
count = claim_cpus({quota})
import numpy, threadpoolctl
print([count, len(os.sched_getaffinity(0)), max(p["num_threads"] for p in threadpoolctl.threadpool_info())])
"""
    assert json.loads(subprocess.check_output([sys.executable, "-c", script])) == [1, 1, 1]
