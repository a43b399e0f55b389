"""Canonical apgcodes under a given rule, and the names that people know them by."""

import functools
import re
from collections.abc import Iterable

import numpy as np

from ludion.base.arrays import Array
from ludion.life import library
from ludion.life.formats.apgcode import encode
from ludion.life.rules import Rule, TwoStateRule

_Orientation = tuple[bool, int, int]
_ORIENTATIONS = [
    (swap, down, across) for swap in (False, True) for down in (1, -1) for across in (1, -1)
]
_PREFIX = re.compile(r"x([spq])(\d+)_")


def _turned(cells: Array, orientation: _Orientation) -> Array:
    swap, down, across = orientation
    return (cells.swapaxes(-1, -2) if swap else cells)[..., ::down, ::across]


@functools.lru_cache(maxsize=8)
def _symmetries(table: bytes) -> list[_Orientation]:
    """The orientations that a rule can't tell apart: all eight, unless it is hexagonal or a MAP."""
    weights = (1 << np.arange(9))[::-1].reshape(3, 3)
    blocks = np.arange(len(table))[:, None, None] & weights > 0
    outcomes = np.frombuffer(table, np.uint8)
    return [
        orientation
        for orientation in _ORIENTATIONS
        if np.array_equal(outcomes[(_turned(blocks, orientation) * weights).sum((1, 2))], outcomes)
    ]


def apgcode_of(phases: Iterable[Array], moves: bool, rule: TwoStateRule) -> str:
    """The canonical code of an object, given each phase of its period from an even generation."""
    bodies, period, population = [], 0, 0
    for period, phase in enumerate(phases, 1):
        population = int(np.count_nonzero(phase))
        if period % 2 or not rule.alternates:
            turns = (_turned(phase, orientation) for orientation in _symmetries(rule.table))
            distinct = {(turn.shape, turn.tobytes()): turn for turn in turns}
            bodies.append(min(map(encode, distinct.values()), key=_rank))
    prefix = f"xq{period}" if moves else f"xp{period}" if period > 1 else f"xs{population}"
    return f"{prefix}_{min(bodies, key=_rank)}"


def _rank(body: str) -> tuple[int, str]:
    return len(body), body


def period_of(code: str) -> int:
    """The period that an apgcode states."""
    prefix = _PREFIX.match(code)
    return int(prefix[2]) if prefix and prefix[1] != "s" else 1


def name_of(code: str, rule: Rule | str) -> str:
    """The translated name of an object, or "" if it has none."""
    return library.name_of(code, rule) or ""
