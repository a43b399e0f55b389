"""Two-state cells held one to a bit, as the dense and tile engines hand them over."""

from functools import cached_property

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ludion.base.arrays import Array
from ludion.base.jit import kernel
from ludion.life.cells.cells import LEAF, Cells, Patches
from ludion.life.intrinsics import count_ones
from ludion.life.rect import Rect

WORD = 32


class Packed(Cells):
    """Blocks of equal size that don't overlap. It keeps the arrays.

    `blocks[n, row, word]` holds 32 cells, the leftmost in the lowest bit. `corners[n]` is the
    block's (x, y) from the origin. Corners and the height of a block are multiples of 8.
    """

    def __init__(self, blocks: Array, corners: Array, x: int, y: int) -> None:
        self.blocks, self.corners = blocks, corners
        self.x, self.y = x, y

    @cached_property
    def population(self) -> int:
        """The number of live cells."""
        return int(np.bitwise_count(self.blocks.reshape(-1).view(np.uint64)).sum(dtype=np.int64))

    @property
    def top_state(self) -> int:
        """The highest state of any cell."""
        return min(self.population, 1)

    def patches(self) -> Patches:
        """Every 8×8 square with a live cell."""
        count, height, words = self.blocks.shape
        octets = self.blocks.view(np.uint8).reshape(
            count, height // LEAF, LEAF, words * WORD // LEAF
        )
        squares = np.ascontiguousarray(octets.swapaxes(2, 3)).view(np.uint64)[..., 0]
        block, rows, columns = np.nonzero(squares)
        states = np.unpackbits(squares[block, rows, columns].view(np.uint8), bitorder="little")
        corners = self.corners[block] // LEAF
        return Patches(
            corners[:, 0] + columns, corners[:, 1] + rows, states.reshape(-1, LEAF, LEAF)
        )

    def _extent(self) -> Rect:
        left, top, right, bottom = _edges(self.blocks, self.corners)
        return Rect(left, top, right - left, bottom - top)

    def _window(self, rect: Rect) -> Array:
        states = np.zeros((rect.height, rect.width), np.uint8)
        _count(self.blocks, self.corners, rect.x, rect.y, 0, states)
        return states

    def _counts(self, x: int, y: int, width: int, height: int, zoom: int) -> Array:
        counts = np.zeros((height, width), np.float32)
        _count(self.blocks, self.corners, x, y, zoom, counts)
        return counts


@kernel
def _edges(blocks: Array, corners: Array) -> tuple[int, int, int, int]:
    left = top = 1 << 62
    right = bottom = -left
    for block in range(len(blocks)):
        for row in range(blocks.shape[1]):
            for column in range(blocks.shape[2]):
                word = np.int64(blocks[block, row, column])
                if word:
                    x, y = corners[block, 0] + WORD * column, corners[block, 1] + row
                    top, bottom = min(top, y), max(bottom, y + 1)
                    left = min(left, x + trailing_zeros(word))
                    while right < x + WORD and word >> max(right - x, 0):
                        right = max(right, x) + 1
    return left, top, right, bottom


@kernel
def _count(blocks: Array, corners: Array, x: int, y: int, zoom: int, counts: Array) -> None:
    """Add each live cell to its pixel of 2**zoom cells a side, the first being at (x, y)."""
    height, width = counts.shape[0] << zoom, counts.shape[1] << zoom
    for block in range(len(blocks)):
        left, top = corners[block, 0] - x, corners[block, 1] - y
        first, last = max(0, -left // WORD), min(blocks.shape[2], -((left - width) // WORD))
        for row in range(max(0, -top), min(blocks.shape[1], height - top)):
            line = np.uint64((top + row) >> zoom)
            for column in range(first, last):
                word, start = np.int64(blocks[block, row, column]), left + WORD * column
                word &= (-1 << max(0, -start)) & ~(-1 << min(WORD, width - start))
                while word:
                    pixel = (start + trailing_zeros(word)) >> zoom
                    later = word & (-1 << min(WORD, ((pixel + 1) << zoom) - start))
                    counts[line, np.uint64(pixel)] += count_ones(word ^ later)
                    word = later
