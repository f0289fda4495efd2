import pytest

from beekeep.common.units import format_count


@pytest.mark.parametrize(("count", "text"), [(0, "0 files"), (1, "1 file"), (1200, "1,200 files")])
def test_a_count_agrees_with_its_noun(count, text):
    assert format_count(count, "file") == text
