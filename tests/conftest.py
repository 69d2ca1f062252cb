import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def samples():
    """The folder of real documents and corpora, which cannot be shipped with the project."""
    if not (folder := os.environ.get("RFPREVIEW_SAMPLES")):
        pytest.skip("RFPREVIEW_SAMPLES is not set")
    return Path(folder)
