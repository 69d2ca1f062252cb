import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis

hypothesis.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
hypothesis.load_profile("quick")

pytest_plugins = ["tests.fixtures", "tests.browser"]


@pytest.fixture(scope="session")
def samples():
    """The folder of real documents and corpora, which cannot be shipped with the project."""
    if not (folder := os.environ.get("RFPREVIEW_SAMPLES")):
        pytest.skip("RFPREVIEW_SAMPLES is not set")
    return Path(folder)


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")
