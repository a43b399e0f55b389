"""Sizes as people type them."""

import re

from ludion.base.errors import InputError, excerpt
from ludion.base.words import _

_SIZE = re.compile(r"\s*([0-9]{1,9})\s*(?:[xX×*]\s*([0-9]{1,9})\s*)?")


def parse_size(text: str, example: str) -> tuple[int, int]:
    """Read `20x12` as a width and a height, or `16` as a square. An error shows `example`."""
    size = _SIZE.fullmatch(text)
    if not size:
        message = _("'{text}' is not a size such as {example}.")
        raise InputError(message.format(text=excerpt(text), example=example))
    return int(size[1]), int(size[2] or size[1])
