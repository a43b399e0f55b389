"""The kernel for rules that go by a count of live cells: Larger than Life, and most Generations.

Running totals along the rows give the count in any stretch of one by a subtraction. A square's
count is that of the square above, plus the row that enters and less the one that leaves, so its
cost doesn't depend on the range. Other shapes add up all their rows. A tile is done in bands that
fit the processor's cache. Indices are unsigned, or the loops would not be vectorised.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import uint8, uint64

from ludion.base.arrays import Array
from ludion.base.jit import kernel

BORN = 1
SURVIVES = 2

_WORD_BITS = 64
_BAND_CELLS = 1 << 14
_inline = kernel(_nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


class Counter(NamedTuple):
    """A counting rule, and the arrays that one thread works in.

    `rows` has the start and stop of each row of the neighbourhood. A row of `spans` is a first
    and a last count, the centre included, and their verdict: `BORN` or `SURVIVES`. `words` is the
    memory of `totals`, of which only `low_bits` are kept, so that none spills into the next.
    `counts` and `verdicts` hold a band of rows, and `squares` the counts of the row to come.
    `surplus` is the square's side, as a narrow number: a wide one would widen all the arithmetic.
    """

    rows: Array
    square: bool
    spans: Array
    states: int
    low_bits: Any
    surplus: Any
    totals: Array
    words: Array
    squares: Array
    counts: Array
    verdicts: Array


def counter(
    rows: Array, square: bool, spans: list[tuple[int, int, int]], states: int, side: int
) -> Counter:
    """A `Counter` for tiles of `side` cells, with the narrowest numbers that can hold a count."""
    count_type = np.min_scalar_type(len(rows) ** 2 + 1)
    total_type = np.uint8 if count_type == np.uint8 else np.uint16
    band, pitch = min(side, _BAND_CELLS // side), side + len(rows)
    words = np.zeros((band if square else pitch) * pitch * total_type().itemsize // 8, np.uint64)
    return Counter(
        rows,
        square,
        np.array(spans, count_type).reshape(-1, 3),
        states,
        total_type(np.iinfo(total_type).max >> 1),
        total_type(len(rows)),
        words.view(total_type),
        words,
        np.zeros(side, count_type),
        np.zeros(band * side, count_type),
        np.zeros(band * side, np.uint8),
    )


@kernel(_nrt=False)
def count(patch: Array, pitch: int, width: int, height: int, result: Array, rule: Counter) -> None:
    """Step a patch, as the kernels of `lookup` do."""
    side, reach, counts = result.shape[1], len(rule.rows) // 2, rule.counts
    band = len(rule.verdicts) // side
    if rule.square:
        _first_squares(patch, pitch, rule.squares[:width], rule)
    else:
        _total_live(patch[: (height + 2 * reach) * pitch], rule)
    for top in range(0, height, band):
        rows = min(band, height - top)
        if rule.square:
            # Nothing enters below the last row, and what `squares` then becomes is not used.
            length = min(rows, height - top - 1) * pitch
            _total_gains(patch[(top + 2 * reach + 1) * pitch :], patch[top * pitch :], length, rule)
        for y in range(rows):
            line = counts[y * side : y * side + width]
            if rule.square:
                _slide(line, y * pitch, rule)
            else:
                _sum_rows(line, (top + y) * pitch, pitch, rule)
        _judge(counts[: rows * side], rule.spans, rule.verdicts)
        for y in range(rows):
            cells = patch[(top + y + reach) * pitch + reach :]
            _fade(cells, rule.verdicts[y * side :], result[top + y, :width], uint8(rule.states))


@_inline
def _first_squares(patch: Array, pitch: int, line: Array, rule: Counter) -> None:
    """Count the squares of the top row, from the number of live cells in each of their columns."""
    span = len(rule.rows)
    columns = rule.totals[1 : len(line) + span]
    for x in range(len(columns)):
        columns[x] = 0
    for row in range(span):
        cells = patch[row * pitch :]
        for x in range(len(columns)):
            columns[x] += cells[x] == uint8(1)
    inside = 0
    for x in range(span - 1):
        inside += columns[x]
    for x in range(uint64(len(line))):
        inside += columns[x + uint64(span - 1)]
        line[x] = inside
        inside -= columns[x]


@_inline
def _total_gains(entering: Array, leaving: Array, length: int, rule: Counter) -> None:
    """Total what each column gains as a square moves down, plus one so that none is negative."""
    gains = rule.totals[1:]
    for i in range(uint64(length)):
        gains[i] = uint8(entering[i] == uint8(1)) + uint8(leaving[i] != uint8(1))
    _add_up(length, rule)


@_inline
def _slide(line: Array, start: int, rule: Counter) -> None:
    """Copy `squares` to `line`, and move them down by the gains from `start` on."""
    span, squares = uint64(len(rule.rows)), rule.squares
    for x in range(uint64(len(line))):
        left, inside = uint64(start) + x, squares[x]
        line[x], squares[x] = inside, inside + _between(rule, left, left + span) - rule.surplus


@_inline
def _total_live(cells: Array, rule: Counter) -> None:
    """Set `totals[i]` to the number of live cells before i."""
    following = rule.totals[1:]
    for i in range(len(cells)):
        following[i] = cells[i] == uint8(1)
    _add_up(len(cells), rule)


@_inline
def _add_up(length: int, rule: Counter) -> None:
    """Turn so many numbers from `totals[1]` on into running totals, a word of them at a time."""
    words = rule.words
    bits = 8 * rule.totals.itemsize
    # Multiplying a word by this adds each of its numbers to all those after it.
    every_lane = ~uint64(0) // uint64((1 << bits) - 1)
    before = uint64(0)
    for i in range(length * bits // _WORD_BITS + 1):
        within = words[i] * every_lane
        words[i] = within + (before & rule.low_bits) * every_lane
        before += within >> uint64(_WORD_BITS - bits)


@_inline
def _between(rule: Counter, start: int, stop: int) -> Any:
    return (rule.totals[stop] - rule.totals[start]) & rule.low_bits


@_inline
def _sum_rows(line: Array, corner: int, pitch: int, rule: Counter) -> None:
    for x in range(len(line)):
        line[x] = 0
    for row in range(len(rule.rows)):
        left = corner + row * pitch
        start, stop = uint64(left + rule.rows[row, 0]), uint64(left + rule.rows[row, 1])
        for x in range(uint64(len(line))):
            line[x] += _between(rule, start + x, stop + x)


@_inline
def _judge(counts: Array, spans: Array, verdicts: Array) -> None:
    for i in range(len(counts)):
        verdicts[i] = 0
    for span in range(len(spans)):
        first, last, verdict = spans[span, 0], spans[span, 1], uint8(spans[span, 2])
        for i in range(len(counts)):
            inside = (first <= counts[i]) & (counts[i] <= last)
            verdicts[i] = uint8(verdicts[i] | uint8(verdict * uint8(inside)))


@_inline
def _fade(cells: Array, verdicts: Array, result: Array, states: int) -> None:
    for x in range(len(result)):
        state, verdict = cells[x], verdicts[x]
        older = uint8(state + 1)
        older = uint8(0) if older == states else older
        older = uint8(1) if (state == uint8(1)) & (verdict >= uint8(SURVIVES)) else older
        result[x] = uint8(verdict & uint8(BORN)) if state == uint8(0) else older
