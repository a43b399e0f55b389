"""The dense engine's kernel: generations of a grid of bits, shared between threads.

There are two grids, for one generation and the next. Each has a ghost row above and below, and a
ghost cell before and after each row, which hold what lies beyond the edge: so the rule's routine
never tests for one. Bits past the ghosts are rubbish, which no real cell can see.

Threads take bands of rows from a common counter, and whoever finishes a generation's last band
opens the next generation. No thread waits for another to turn up, so a busy machine loses little.
"""

from typing import Any

from ludion.base.arrays import Array
from ludion.base.jit import kernel
from ludion.life.intrinsics import (
    address,
    atomic_increment,
    atomic_load,
    atomic_swap,
    call,
    pointer,
)

WORD = 64
VECTOR_WORDS = 4
GROUP_ROWS = 4
# The counters that threads share, a cache line apart.
TAKEN, FINISHED, OPEN, COUNTERS = 0, 8, 16, 24

_PATIENCE = 200_000
# Rows that are advanced, then given their ghosts, while they are in the nearest cache.
_STRETCH = 16


@kernel
def _set_sides(grid: Any, row: int, width: int, wraps: bool) -> None:
    """Set the two ghost cells of the row that starts at the word `row`."""
    first = grid[row] & 1 if wraps else 0
    last = grid[row + ((width - 1) >> 6)] >> ((width - 1) & 63) & 1 if wraps else 0
    end, bit = row + (width >> 6), width & 63
    grid[row - 1] = last << 63
    grid[end] = grid[end] & ~(-1 << bit) | first << bit


@kernel
def _set_ends(grid: Any, start: int, stride: int, height: int, wraps: bool, links: Array) -> None:
    """Set the ghost rows, then the ghosts in `links`: (its bit, the bit that it shows)."""
    for word in range(start - VECTOR_WORDS, start - VECTOR_WORDS + stride):
        grid[word - stride] = grid[word + (height - 1) * stride] if wraps else 0
        grid[word + height * stride] = grid[word] if wraps else 0
    for link in range(len(links)):
        ghost, shown = links[link, 0], links[link, 1]
        state = grid[start + (shown >> 6)] >> (shown & 63) & 1
        grid[start + (ghost >> 6)] |= state << (ghost & 63)


@kernel
def set_ghosts(grid: Array, width: int, height: int, wraps: Array, links: Array) -> None:
    """Set all the ghosts of a grid that has just been filled."""
    stride = grid.shape[1]
    start = stride + VECTOR_WORDS
    for row in range(height):
        _set_sides(pointer(grid), start + row * stride, width, wraps[0])
    _set_ends(pointer(grid), start, stride, height, wraps[1], links)


@kernel
def work(
    grids: Array,
    width: int,
    height: int,
    wraps: Array,
    links: Array,
    routines: Array,
    parity: int,
    generations: int,
    bands: int,
    shared: Array,
) -> bool:
    """Help with so many generations from `grids[parity]`, where `routines[parity]` applies.

    Return True once they are all done, or False after a long wait for another thread.
    """
    cells, counters = pointer(grids), pointer(shared)
    stride, size = grids.shape[2], grids.shape[1] * grids.shape[2]
    vectors = -(-width // (WORD * VECTOR_WORDS))
    groups = -(-height // GROUP_ROWS)
    waited = 0
    while waited < _PATIENCE:
        generation = atomic_load(counters, OPEN)
        if generation == generations:
            return True
        ticket = atomic_load(counters, TAKEN)
        band = ticket - generation * bands
        if band >= bands or not atomic_swap(counters, TAKEN, ticket, ticket + 1):
            waited += 1
            continue
        waited = 0
        turn = (parity + generation) & 1
        source = turn * size + stride + VECTOR_WORDS
        target = (1 - turn) * size + stride + VECTOR_WORDS
        top, bottom = groups * band // bands, groups * (band + 1) // bands
        for group in range(top, bottom, _STRETCH // GROUP_ROWS):
            count, first = min(_STRETCH // GROUP_ROWS, bottom - group), group * GROUP_ROWS
            old, new = (
                address(cells, source + first * stride),
                address(cells, target + first * stride),
            )
            call(routines[turn], old, new, stride * 8, vectors, count, 0)
            for row in range(first, first + count * GROUP_ROWS):
                _set_sides(cells, target + row * stride, width, wraps[0])
        if atomic_increment(counters, FINISHED) + 1 == (generation + 1) * bands:
            _set_ends(cells, target, stride, height, wraps[1], links)
            atomic_increment(counters, OPEN)
    return False
