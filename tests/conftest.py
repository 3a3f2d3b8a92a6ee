from pathlib import Path

import pytest
from hypothesis import settings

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
