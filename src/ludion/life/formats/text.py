"""What the readers share for walking through text: lines, and whole numbers of any size."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ludion.base.errors import InputError, excerpt
from ludion.base.words import _

MAX_DIGITS = 10_000
# Each cell of a list would hold a number this long, so the limit is far lower than for a corner.
MAX_CELL_DIGITS = 100

INTEGER = r"[+\-−]?[0-9]++"

_INTEGER = re.compile(INTEGER)
_NOT_BLANK = re.compile(r"\S.*")


class Line(NamedTuple):
    """A line without its indent or trailing blanks, and where it lies in the whole text."""

    number: int
    text: str
    start: int
    end: int


def lines_of(text: str) -> Iterator[Line]:
    """The lines that are not blank, found one at a time, as a reader may want only the first."""
    number, counted = 1, 0
    for match in _NOT_BLANK.finditer(text):
        number += text.count("\n", counted, match.start())
        counted = match.end()
        yield Line(number, match[0].rstrip(), *match.span())


def read_integer(text: str, digits: int = MAX_DIGITS) -> int:
    """Read a whole number. `Decimal` does it, as `int` refuses more than a few thousand digits."""
    if not _INTEGER.fullmatch(text):
        raise InputError(_("'{text}' is not a whole number.").format(text=excerpt(text)))
    if len(text.lstrip("+-−")) > digits:
        raise too_many_digits(digits)
    return int(Decimal(text.replace("−", "-")))


def too_many_digits(limit: int) -> InputError:
    """The error for a number that is too long."""
    return InputError(
        _("A number has more than {limit} digits, the limit here.").format(limit=limit)
    )


def spell_integer(number: int) -> str:
    """The digits of a whole number of any size."""
    return f"{Decimal(number):f}"
