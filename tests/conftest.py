import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

# OpenBLAS's idle threads would spin for a tenth of a second in each of the tests' hundreds of processes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Seeded, and without a deadline, which the first call of a kernel would miss.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def public_puzzles():
    """The folder of public puzzles beside the checkout."""
    folder = Path(__file__).parents[2] / "shared" / "puzzles"
    if not folder.is_dir():
        pytest.skip("the public puzzles are not beside the checkout")
    return folder


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """A room that a test starts must not open the class of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        yield


def pytest_collection_modifyitems(items):
    """Mark what runs a browser, a server or a notebook, which `make quick` leaves out."""
    for item in items:
        if item.path.suffix == ".ipynb" or item.path.parent.name in ("browser", "serving"):
            item.add_marker("pages")
        # A browser on a loaded machine fails now and then. pytest reports each second try, and the tests that are
        # about loaded machines get none.
        if item.path.parent.name == "browser" and item.path.name != "test_always_alive.py":
            item.add_marker(pytest.mark.flaky(reruns=1))


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the garbage collector need not go through it again and again."""
    gc.freeze()
