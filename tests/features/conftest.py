import pytest

from tests.support import review_scenes


@pytest.fixture
def repo(tmp_path):
    return review_scenes.repository(tmp_path)
