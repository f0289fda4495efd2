import pytest

from tests.gate import scenes


@pytest.fixture
def repo(tmp_path):
    return scenes.repository(tmp_path)
