import pytest

from classifier import pretrained
from classifier.resources import Resources


@pytest.fixture(scope="session")
def models_folder():
    folder = pretrained.default_folder()
    pretrained.fetch(folder)
    return folder


@pytest.fixture(scope="session")
def resources(models_folder):
    return Resources(models_folder)


@pytest.fixture(scope="session", params=[True, False], ids=["encoder", "no-encoder"])
def either(request, resources, models_folder):
    return resources if request.param else Resources(models_folder, encoder=False)
