"""Numbers of any size, written for a person."""

from decimal import Decimal

from PySide6.QtCore import QLocale

_LONGEST_IN_FULL = 10**18


def in_full(number: int) -> str:
    """Every digit, grouped as the language does."""
    # Unlike an int, a Decimal of any length can be turned into text.
    return f"{Decimal(number):,}".replace(",", QLocale().groupSeparator())


def figure(number: int) -> str:
    """Every digit while they fit in a status bar, and else a power of ten."""
    if abs(number) < _LONGEST_IN_FULL:
        return in_full(number)
    mantissa, exponent = f"{Decimal(number):.4e}".split("e+")
    return f"{mantissa.replace('.', QLocale().decimalPoint())} × 10^{exponent}"
