import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The tests run side by side, so threads inside numpy would only compete with them.
for pool in ("OPENBLAS", "OMP"):
    os.environ.setdefault(f"{pool}_NUM_THREADS", "1")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

settings.register_profile(
    "quick",
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared_data():
    """Publishers' files with known answers. They are not ours to ship, so they may be absent."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the reference data folder ../shared/data is absent")
    return SHARED_DATA
