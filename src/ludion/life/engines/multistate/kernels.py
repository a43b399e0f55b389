"""The compiled loops of the multi-state engines.

A *patch* is a square of cells with a margin as wide as the rule's range, flattened with `pitch`
cells a row. Indices are unsigned throughout, as a signed one costs a test for being negative.
"""

import numpy as np
from numba import uint8, uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from ludion.base.arrays import Array
from ludion.base.jit import kernel

BORN = 1
SURVIVES = 2


@kernel
def gather(
    cells: Array, slots: Array, links: Array, shapes: Array, copies: Array, patches: Array,
    sizes: Array,
) -> None:  # fmt: skip
    """Fill a patch for each tile in `slots`, and give its size, or 0 if it is all empty.

    A row of `shapes` is a tile's width and height, and its first and last rows of `copies`. Each
    of those is a link, an offset in the linked tile, an offset in the patch and a length.
    """
    for n in range(len(slots)):
        slot, patch = slots[n], patches[n]
        seen = uint8(0)
        for copy in range(shapes[slot, 2], shapes[slot, 3]):
            tile = links[slot, copies[copy, 0]]
            source, target = uint64(copies[copy, 1]), uint64(copies[copy, 2])
            for i in range(uint64(copies[copy, 3])):
                state = cells[tile, source + i]
                patch[target + i] = state
                seen = uint8(seen | state)
        sizes[n, 0] = shapes[slot, 0] if seen else 0
        sizes[n, 1] = shapes[slot, 1] if seen else 0


@kernel
def store(results: Array, slots: Array, words: Array, changed: Array, occupied: Array) -> None:
    """Move each result into its tile, leaving zeros; note if it differs and if it has cells."""
    for n in range(len(slots)):
        result, tile = results[n], words[slots[n]]
        differences = content = uint64(0)
        for i in range(len(result)):
            word = result[i]
            differences |= word ^ tile[i]
            content |= word
            tile[i] = word
            result[i] = 0
        changed[slots[n]] = differences != 0
        occupied[slots[n]] = content != 0


@kernel
def walk_tree(
    patches: Array, pitch: int, sizes: Array, results: Array, offsets: tuple[int, ...], tree: Array,
    root: int,
) -> None:  # fmt: skip
    """Step patches by a flat decision tree, whose entries are where the next node starts."""
    for n in range(len(sizes)):
        patch = patches[n]
        for y in range(sizes[n, 1]):
            result, corner = results[n, y], uint64(y * pitch)
            for x in range(uint64(sizes[n, 0])):
                node = uint64(root)
                for offset in offsets:
                    node = uint64(tree[node + uint64(patch[corner + x + uint64(offset)])])
                result[x] = node


@kernel
def search_table(
    patches: Array, pitch: int, sizes: Array, results: Array, offsets: Array, allowed: Array,
    outcomes: Array,
) -> None:  # fmt: skip
    """Step patches by finding the first case of a table that matches, 64 cases at a time."""
    for n in range(len(sizes)):
        for y in range(sizes[n, 1]):
            for x in range(sizes[n, 0]):
                for word in range(allowed.shape[2]):
                    cases, cell = ~uint64(0), 0
                    while cases and cell < len(offsets):
                        cases &= allowed[cell, patches[n, y * pitch + x + offsets[cell]], word]
                        cell += 1
                    if cases:
                        results[n, y, x] = outcomes[uint64(64 * word) + trailing_zeros(cases)]
                        break


@kernel
def _fade(patch: Array, start: int, result: Array, width: int, states: int) -> None:
    """Turn a row of verdicts, in `result`, into the next states of the cells from `start`."""
    end = uint8(states)
    for x in range(uint64(width)):
        state, verdict = patch[uint64(start) + x], result[x]
        older = uint8(state + 1)
        older = uint8(0) if older == end else older
        older = uint8(1) if (state == 1) & (verdict >= SURVIVES) else older
        result[x] = uint8(verdict & BORN) if state == 0 else older


@kernel
def count_square(
    patches: Array, pitch: int, sizes: Array, results: Array, reach: int, verdicts: Array,
    states: int,
) -> None:  # fmt: skip
    """Step patches by the count in a square, whose cost doesn't depend on its size.

    Each column's count slides down the patch, and their sum slides along the row. `verdicts`
    holds `BORN` and `SURVIVES` for each count, the centre included.
    """
    columns, span = np.empty(pitch + 1, np.uint16), uint64(2 * reach + 1)
    for n in range(len(sizes)):
        patch, width = patches[n], uint64(sizes[n, 0])
        columns[:] = 0
        for y in range(-2 * reach if width else 0, sizes[n, 1]):
            entering, leaving = uint64((y + 2 * reach) * pitch), uint64(max(y - 1, 0) * pitch)
            gone = uint8(y > 0)
            for x in range(width + span - uint64(1)):
                columns[x] += (patch[entering + x] == 1) - (gone & (patch[leaving + x] == 1))
            if y >= 0:
                result, count = results[n, y], uint64(0)
                for x in range(span):
                    count += columns[x]
                for x in range(width):
                    result[x] = verdicts[count]
                    count += uint64(columns[x + span]) - uint64(columns[x])
                _fade(patch, (y + reach) * pitch + reach, result, sizes[n, 0], states)


@kernel
def count_rows(
    patches: Array, pitch: int, sizes: Array, results: Array, rows: Array, verdicts: Array,
    states: int,
) -> None:  # fmt: skip
    """Step patches by the count in any shape, given as the start and stop of each of its rows."""
    reach = len(rows) // 2
    before, counts = np.zeros((pitch, pitch + 1), np.uint16), np.empty(pitch, np.uint32)
    for n in range(len(sizes)):
        patch, width = patches[n], uint64(sizes[n, 0])
        for y in range(sizes[n, 1] + 2 * reach if width else 0):
            line, total, start = before[y], uint64(0), uint64(y * pitch)
            for x in range(width + uint64(2 * reach)):
                total += uint64(patch[start + x] == 1)
                line[x + uint64(1)] = total
        for y in range(sizes[n, 1]):
            counts[:] = 0
            for row in range(len(rows)):
                line, start, stop = before[y + row], uint64(rows[row, 0]), uint64(rows[row, 1])
                for x in range(width):
                    counts[x] += line[stop + x] - line[start + x]
            result = results[n, y]
            for x in range(width):
                result[x] = verdicts[counts[x]]
            _fade(patch, (y + reach) * pitch + reach, result, sizes[n, 0], states)
