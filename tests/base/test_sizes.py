import pytest

from ludion.base.errors import InputError
from ludion.base.sizes import parse_size


@pytest.mark.parametrize("text", ["20x12", "20X12", " 20 × 12 ", "20*12", "20\xa0x\xa012"])
def test_a_size_is_a_width_and_a_height(text):
    assert parse_size(text, "8x5") == (20, 12)


def test_one_number_is_a_square():
    assert parse_size("16", "8x5") == (16, 16)


@pytest.mark.parametrize("text", ["", "x", "2x", "2 0", "-2x3", "1,5", "2x3x4", "²", "9" * 5000])
def test_anything_else_is_shown_the_example(text):
    with pytest.raises(InputError, match="not a size such as 8x5"):
        parse_size(text, "8x5")
