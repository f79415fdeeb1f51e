import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The course material, which is not ours to commit."""
    folder = os.environ.get("GRAMARIUM_SHARED")
    if not folder:
        pytest.skip("GRAMARIUM_SHARED is not set")
    return Path(folder).resolve()
