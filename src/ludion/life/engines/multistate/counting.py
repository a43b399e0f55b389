"""The kernel for rules that go by a count of live cells: Larger than Life, and most Generations.

Running totals along the rows give the count in any stretch of one by a subtraction. A square's
count is that of the square above, plus the row that enters and less the one that leaves, so its
cost doesn't depend on the range. Other shapes add up all their rows. Indices are unsigned, or
the loops would not be vectorised.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import uint8, uint64

from ludion.base.arrays import Array
from ludion.base.jit import kernel

BORN = 1
SURVIVES = 2

_WORD_BITS = 64
_inline = kernel(_nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


class Counter(NamedTuple):
    """A counting rule, and the arrays that one thread works in.

    `rows` has the start and stop of each row of the neighbourhood. A row of `spans` is a first
    and a last count, the centre included, and their verdict: `BORN` or `SURVIVES`. `words` is the
    memory of `totals`, of which only `low_bits` are kept, so that none spills into the next.
    """

    rows: Array
    square: bool
    spans: Array
    states: int
    low_bits: Any
    totals: Array
    words: Array
    counts: Array
    verdicts: Array


def counter(
    rows: Array, square: bool, spans: list[tuple[int, int, int]], states: int, side: int
) -> Counter:
    """A `Counter` for tiles of `side` cells, with the narrowest numbers that can hold a count."""
    count_type = np.min_scalar_type(len(rows) ** 2 + 1)
    total_type = np.uint8 if count_type == np.uint8 else np.uint16
    words = np.zeros((side + len(rows)) ** 2 * total_type().itemsize // 8, np.uint64)
    return Counter(
        rows,
        square,
        np.array(spans, count_type).reshape(-1, 3),
        states,
        total_type(np.iinfo(total_type).max >> 1),
        words.view(total_type),
        words,
        np.zeros(side * side, count_type),
        np.zeros(side * side, np.uint8),
    )


@kernel(_nrt=False)
def count(patch: Array, pitch: int, width: int, height: int, result: Array, rule: Counter) -> None:
    """Step a patch, as the kernels of `lookup` do."""
    side, reach, counts = result.shape[1], len(rule.rows) // 2, rule.counts
    _add_up(patch[: (height + 2 * reach) * pitch], rule)
    for y in range(height):
        line = counts[y * side : y * side + width]
        if rule.square and y:
            _slide(counts[(y - 1) * side :], line, (y + 2 * reach) * pitch, (y - 1) * pitch, rule)
        else:
            _sum_rows(line, y * pitch, pitch, rule)
    _judge(counts[: height * side], rule.spans, rule.verdicts)
    for y in range(height):
        cells = patch[(y + reach) * pitch + reach :]
        _fade(cells, rule.verdicts[y * side :], result[y, :width], uint8(rule.states))


@_inline
def _add_up(cells: Array, rule: Counter) -> None:
    """Set `totals[i]` to the number of live cells before i, a word of them at a time."""
    following, words = rule.totals[1:], rule.words
    for i in range(len(cells)):
        following[i] = cells[i] == uint8(1)
    bits = 8 * following.itemsize
    # Multiplying a word by this adds each of its numbers to all those after it.
    every_lane = ~uint64(0) // uint64((1 << bits) - 1)
    before = uint64(0)
    for i in range(len(cells) * bits // _WORD_BITS + 1):
        within = words[i] * every_lane
        words[i] = within + (before & rule.low_bits) * every_lane
        before += within >> uint64(_WORD_BITS - bits)


@_inline
def _between(rule: Counter, start: int, stop: int) -> Any:
    return (rule.totals[stop] - rule.totals[start]) & rule.low_bits


@_inline
def _slide(above: Array, line: Array, entering: int, leaving: int, rule: Counter) -> None:
    span = uint64(len(rule.rows))
    for x in range(uint64(len(line))):
        new, old = uint64(entering) + x, uint64(leaving) + x
        line[x] = above[x] + _between(rule, new, new + span) - _between(rule, old, old + span)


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
