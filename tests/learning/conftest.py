import pytest

from tests.fixtures import make_topics
from tests.learning.helpers import THEMES


@pytest.fixture(autouse=True)
def without_encoder(settings):
    settings.USE_ENCODER = False


@pytest.fixture
def topics(db):
    return make_topics(*THEMES)
