"""One generation of a window of 32×32 cells, held in four vectors.

Lane j of vector k is row 4j + k, and bit i is column i. The rows above and below a vector's rows
are thus simply the vectors before and after it, and only the first and the last need their lanes
moved. The window's rim comes out wrong, one cell deeper at each generation.

Life has an adder circuit of its own. Any other rule is a list of choices, "if this cell lives take
that result, else this one": its reduced decision diagram, which needs no compiling.
"""

from typing import Any, TypeAlias

import numpy as np

from ludion.base.arrays import Array
from ludion.base.jit import kernel
from ludion.life.census.lanes import LANES, Lanes, from_next, from_previous, load, store

Window: TypeAlias = tuple[Lanes, Lanes, Lanes, Lanes]

ROWS_A_LANE = 4
BLOCK_CELLS = 9

_WINDOW_WORDS = ROWS_A_LANE * LANES
# A diagram's first results are all dead, all live, and the nine cells of the 3×3 block.
_DEAD, _LIVE, _FIRST_CELL = 0, 1, 2
_FIRST_CHOICE = _FIRST_CELL + BLOCK_CELLS
_MOST_CHOICES = 160  # no function of nine bits needs more than 141

DIAGRAM = np.dtype(
    [
        ("results", np.uint32, (_FIRST_CHOICE + _MOST_CHOICES) * _WINDOW_WORDS),
        ("choices", np.int32, (_MOST_CHOICES, 3)),
        ("length", np.int32),
        ("answer", np.int32),
    ],
    align=True,
)


def fill_diagram(diagram: Any, table: Array) -> None:
    """Make `diagram` compute `table`, whose index is the 3×3 block in reading order."""
    choices: dict[tuple[int, int, int], int] = {}

    def result(outcomes: Array, cell: int) -> int:
        if len(outcomes) == 1:
            return _LIVE if outcomes[0] else _DEAD
        if_dead, if_live = (result(half, cell + 1) for half in outcomes.reshape(2, -1))
        if if_dead == if_live:
            return if_dead
        if (if_dead, if_live) == (_DEAD, _LIVE):
            return cell
        return choices.setdefault((cell, if_dead, if_live), _FIRST_CHOICE + len(choices))

    diagram["answer"] = result(table, _FIRST_CELL) * _WINDOW_WORDS
    diagram["length"] = len(choices)
    diagram["choices"][: len(choices)] = np.reshape(list(choices), (-1, 3)) * _WINDOW_WORDS
    diagram["results"][_LIVE * _WINDOW_WORDS : _FIRST_CELL * _WINDOW_WORDS] = 0xFFFFFFFF


@kernel(forceinline=True)
def _lay_out(results: Array, at: int, above: Lanes, row: Lanes, below: Lanes) -> None:
    for line in (above, row, below):
        store(results, at, line << 1)
        store(results, at + _WINDOW_WORDS, line)
        store(results, at + 2 * _WINDOW_WORDS, line >> 1)
        at += 3 * _WINDOW_WORDS


@kernel(forceinline=True)
def diagram_step(diagram: Any, window: Window) -> Window:
    """The next generation under the rule of `diagram`."""
    a, b, c, d = window
    results = diagram.results
    cells = _FIRST_CELL * _WINDOW_WORDS
    _lay_out(results, cells, from_previous(d), a, b)
    _lay_out(results, cells + LANES, a, b, c)
    _lay_out(results, cells + 2 * LANES, b, c, d)
    _lay_out(results, cells + 3 * LANES, c, d, from_next(a))
    for number in range(diagram.length):
        cell = diagram.choices[number, 0]
        if_dead, if_live = diagram.choices[number, 1], diagram.choices[number, 2]
        chosen = (_FIRST_CHOICE + number) * _WINDOW_WORDS
        for part in range(0, _WINDOW_WORDS, LANES):
            dead, live = load(results, if_dead + part), load(results, if_live + part)
            store(results, chosen + part, dead ^ (load(results, cell + part) & (dead ^ live)))
    at = diagram.answer
    return (
        load(results, at),
        load(results, at + LANES),
        load(results, at + 2 * LANES),
        load(results, at + 3 * LANES),
    )


@kernel(forceinline=True)
def _across(row: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """The ones and twos of left + right, then of left + centre + right."""
    left, right = row << 1, row >> 1
    ones, twos = left ^ right, left & right
    return ones, twos, ones ^ row, twos | (ones & row)


@kernel(forceinline=True)
def _fate(row: Lanes, beside: Any, above: Any, below: Any) -> Lanes:
    outer_ones = above[0] ^ below[0]
    carry = (above[0] & below[0]) | (outer_ones & beside[0])
    # Two or three neighbours: exactly one of the four twos is set.
    odd = (above[1] ^ below[1]) ^ (beside[1] ^ carry)
    one_side = (above[1] | below[1]) ^ (beside[1] | carry)
    return odd & one_side & ((outer_ones ^ beside[0]) | row)


@kernel(forceinline=True)
def life_step(window: Window) -> Window:
    """The next generation under B3/S23."""
    a, b, c, d = window
    sum_a, sum_b, sum_c, sum_d = _across(a), _across(b), _across(c), _across(d)
    over = from_previous(sum_d[2]), from_previous(sum_d[3])
    under = from_next(sum_a[2]), from_next(sum_a[3])
    return (
        _fate(a, sum_a[:2], over, sum_b[2:]),
        _fate(b, sum_b[:2], sum_a[2:], sum_c[2:]),
        _fate(c, sum_c[:2], sum_b[2:], sum_d[2:]),
        _fate(d, sum_d[:2], sum_c[2:], under),
    )
