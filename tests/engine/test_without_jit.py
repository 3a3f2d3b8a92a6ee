"""The kernels give the same answers as plain Python, where every index is checked."""

import os
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_the_engine_without_the_compiler():
    tests = [
        f"{TESTS}/engine/test_candidates.py::test_every_answer_agrees_with_brute_force",
        f"{TESTS}/engine/test_candidates.py::test_sifting_loses_no_code_that_fits",
        f"{TESTS}/engine/test_reach.py::test_white_pins_added_to_the_black_graph_agree_with_brute_force",
        f"{TESTS}/engine/test_climb_kernels.py",
        f"{TESTS}/strategies/test_climb.py::test_the_partitions_of_all_changes_are_exact",
    ]
    options = ["-q", "-o", "addopts=", "-p", "no:cacheprovider", "-p", "no:nbval"]  # nbval is slow to import
    command = [sys.executable, "-m", "pytest", *options, *tests]
    run = subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_importing_the_package_loads_nothing_heavy():
    probe = (
        "import sys, colorcode; print(sorted({'numpy', 'numba', 'plotly', 'ipywidgets'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "[]"
