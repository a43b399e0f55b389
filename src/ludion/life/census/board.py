"""The board on which soups run: 8,000 cells a side, of which only the restless few cost time.

The board is cut into upright *strips* of 28 columns, one bit a cell in bits 2 to 29 of a word.
Four successive rows make a *lane*, and lie in four separate arrays, so that a window (see
`window`) is four loads at any lane. With two columns borrowed from the strips on either side, a
window gives 28×28 right cells two generations later: a *stride*.

A cell can differ from itself a stride ago only if one within two cells did at the last stride. So
still lifes and blinkers sleep, and each stride only covers the *awake* blocks: a block is rows
4b + 2 to 4b + 5 of a strip, and a window settles seven of them. Windows start at the first awake
block rather than on a grid, which is why one usually covers what would straddle two tiles.

Strides write to two planes in turn. Nothing need be copied: what changed is awake, and is written
again at the next stride. A *segment* is 64 lanes of a strip, whose awake blocks fit in one word.

The board is one NumPy record, so that kernels pass a bare pointer and count no references.
"""

from typing import Any, TypeAlias

import numpy as np

from ludion.base.arrays import Array
from ludion.base.jit import kernel
from ludion.life.census.lanes import (
    LANES,
    Lanes,
    but_first,
    but_last,
    count_bits,
    filled,
    highest_bit,
    load,
    lowest_bit,
    repeat,
    store,
)
from ludion.life.census.window import (
    DIAGRAM,
    ROWS_A_LANE,
    diagram_step,
    fill_diagram,
    life_step,
)

Board: TypeAlias = Any

STRIDE = 2  # generations
_COLUMNS = 32 - 2 * STRIDE
_STRIPS = 292
_SEGMENT_LANES = 64
_SEGMENT_ROWS = _SEGMENT_LANES * ROWS_A_LANE
_SEGMENTS_A_STRIP = 32
_SEGMENTS = _STRIPS * _SEGMENTS_A_STRIP
WIDTH, HEIGHT = _STRIPS * _COLUMNS, _SEGMENTS_A_STRIP * _SEGMENT_ROWS
# Mid-strip and mid-segment, so that a young soup stays within one of each.
CENTRE_X, CENTRE_Y = (WIDTH + _COLUMNS) // 2, (HEIGHT + _SEGMENT_ROWS) // 2

# Distances in words. The padding keeps neighbouring arrays out of each other's cache sets.
_ROW = _SEGMENTS_A_STRIP * _SEGMENT_LANES + 48
_STRIP = ROWS_A_LANE * _ROW
_PLANE = _STRIPS * _STRIP + 512
_TRAIL = 2  # the plane that `trace` draws on

_OWN_BITS = ((1 << _COLUMNS) - 1) << STRIDE
_WEST_BITS = ((1 << STRIDE) - 1) << STRIDE
_EAST_BITS = ((1 << STRIDE) - 1) << _COLUMNS
_WINDOW_BLOCKS = (1 << (LANES - 1)) - 1
_UNUSED, _STALE, _MEASURED = 0, 1, 2

LEFT, TOP, RIGHT, BOTTOM = range(4)  # a box holds its least and greatest x and y in this order

_BOARD = np.dtype(
    [
        ("words", np.uint32, 3 * _PLANE),
        ("diagrams", DIAGRAM, STRIDE),
        ("is_life", np.int64),
        ("plane", np.int64),
        ("awake", np.int64, (2, _SEGMENTS)),
        ("queue", np.int64, (2, _SEGMENTS + 1)),  # the segments with awake blocks
        ("queued", np.int64),
        ("used", np.int64, _SEGMENTS + 1),  # the segments that this soup has touched
        ("used_count", np.int64),
        ("state", np.int64, _SEGMENTS),
        ("lanes", np.int64, _SEGMENTS),  # a bit for each lane with live cells
        ("columns", np.int64, _SEGMENTS),
        ("populations", np.int64, _SEGMENTS),
        ("population", np.int64),
        ("box", np.int64, 4),
        ("windows", np.int64),  # computed since the soup was laid
    ],
    align=True,
)


def new_board(tables: Array, is_life: bool) -> Board:
    """An empty board for the rule whose even and odd generations follow the two `tables`."""
    board = np.zeros(1, _BOARD)[0]
    board["is_life"] = is_life
    for diagram, table in zip(board["diagrams"], tables, strict=True):
        fill_diagram(diagram, table)
    return board


@kernel(forceinline=True)
def _first_word(segment: int) -> int:
    return segment // _SEGMENTS_A_STRIP * _STRIP + segment % _SEGMENTS_A_STRIP * _SEGMENT_LANES


@kernel(forceinline=True)
def _word(x: int, y: int) -> int:
    return x // _COLUMNS * _STRIP + y % ROWS_A_LANE * _ROW + y // ROWS_A_LANE


@kernel(forceinline=True)
def _wake(board: Board, plane: int, queued: int, segment: int, blocks: int) -> int:
    """Wake some blocks, or none; return the new length of the queue. There is no branch."""
    segment = np.uint64(segment)
    before = board.awake[np.uint64(plane), segment]
    board.awake[np.uint64(plane), segment] = before | blocks
    board.queue[np.uint64(plane), np.uint64(queued)] = segment
    return int(queued + ((before == 0) & (blocks != 0)))


@kernel(forceinline=True)
def _touch(board: Board, segment: int) -> None:
    board.used[np.uint64(board.used_count)] = segment
    board.used_count += board.state[np.uint64(segment)] == _UNUSED
    board.state[np.uint64(segment)] = _STALE


@kernel(forceinline=True)
def _with_rim(words: Array, at: int) -> Lanes:
    return (
        load(words, at)
        | load(words, at - _STRIP) >> _COLUMNS
        | load(words, at + _STRIP) << _COLUMNS
    )


@kernel(forceinline=True)
def _advance_window(board: Board, old: int, new: int) -> Lanes:
    """Take the window at word `old` one stride on, to `new`; return the changes in each lane."""
    words = board.words
    window = (
        _with_rim(words, old),
        _with_rim(words, old + _ROW),
        _with_rim(words, old + 2 * _ROW),
        _with_rim(words, old + 3 * _ROW),
    )
    if board.is_life:
        a, b, c, d = life_step(life_step(window))
    else:
        a, b, c, d = diagram_step(board.diagrams[1], diagram_step(board.diagrams[0], window))
    own, none = repeat(_OWN_BITS), repeat(0)
    store(words, new, but_first(a & own, load(words, new)))
    store(words, new + _ROW, but_first(b & own, load(words, new + _ROW)))
    store(words, new + 2 * _ROW, but_last(c & own, load(words, new + 2 * _ROW)))
    store(words, new + 3 * _ROW, but_last(d & own, load(words, new + 3 * _ROW)))
    upper = but_first((a ^ window[0]) | (b ^ window[1]), none)
    lower = but_last((c ^ window[2]) | (d ^ window[3]), none)
    return (upper | lower) & own


@kernel(_nrt=False)
def advance(board: Board, strides: int) -> None:
    """Go on by `strides`; the caller makes sure that there is `room`."""
    plane, waiting, windows = board.plane, board.queued, 0
    for _stride in range(strides):
        other, queued = 1 - plane, 0
        while waiting:
            segment = board.queue[np.uint64(plane), np.uint64(waiting - 1)]
            blocks = board.awake[np.uint64(plane), np.uint64(segment)]
            first = lowest_bit(blocks)
            blocks &= ~(_WINDOW_BLOCKS << first)
            board.awake[np.uint64(plane), np.uint64(segment)] = blocks
            waiting -= blocks == 0
            _touch(board, segment)
            windows += 1

            at = _first_word(segment) + first
            changes = _advance_window(board, plane * _PLANE + at, other * _PLANE + at)

            # A change in lane j reaches the blocks j - 1 and j.
            segment, shift = divmod(segment * _SEGMENT_LANES + first - 1, _SEGMENT_LANES)
            for side, bits in ((0, _OWN_BITS), (-1, _WEST_BITS), (1, _EAST_BITS)):
                lanes = filled(changes & repeat(bits))
                reached, target = lanes | lanes << 1, segment + side * _SEGMENTS_A_STRIP
                queued = _wake(board, other, queued, target, reached << shift)
                if shift >= _SEGMENT_LANES - LANES:
                    queued = _wake(
                        board, other, queued, target + 1, reached >> (_SEGMENT_LANES - shift)
                    )
        plane, waiting = other, queued
    board.plane, board.queued = plane, waiting
    board.windows += windows


@kernel(_nrt=False)
def _measure_segment(board: Board, segment: int) -> None:
    at = board.plane * _PLANE + _first_word(segment)
    lanes = population = columns = 0
    for lane in range(0, _SEGMENT_LANES, LANES):
        cells = repeat(0)
        for row in range(ROWS_A_LANE):
            cells = cells | load(board.words, at + row * _ROW + lane)
        lanes |= filled(cells) << lane
    for lane in range(lowest_bit(lanes), highest_bit(lanes) + 1):
        for row in range(ROWS_A_LANE):
            word = board.words[np.uint64(at + row * _ROW + lane)]
            population += count_bits(word)
            columns |= word
    board.lanes[segment], board.columns[segment] = lanes, columns
    board.populations[segment], board.state[segment] = population, _MEASURED


@kernel(forceinline=True)
def _corner(segment: int) -> tuple[int, int]:
    """The cell at bit 0 of a segment's first word."""
    strip, level = divmod(segment, _SEGMENTS_A_STRIP)
    return strip * _COLUMNS - STRIDE, level * _SEGMENT_ROWS


@kernel(_nrt=False)
def measure(board: Board) -> None:
    """Bring `population` and `box` up to date. The box's top and bottom are rounded to lanes."""
    for place in range(board.queued):
        _touch(board, board.queue[board.plane, place])
    left, top, right, bottom, population = WIDTH, HEIGHT, -1, -1, 0
    for place in range(board.used_count):
        segment = board.used[place]
        if board.state[segment] == _STALE:
            _measure_segment(board, segment)
        lanes, columns = board.lanes[segment], board.columns[segment]
        if lanes:
            x, y = _corner(segment)
            left, right = min(left, x + lowest_bit(columns)), max(right, x + highest_bit(columns))
            top = min(top, y + lowest_bit(lanes) * ROWS_A_LANE)
            bottom = max(bottom, y + (highest_bit(lanes) + 1) * ROWS_A_LANE - 1)
            population += board.populations[segment]
    board.population = population
    board.box[LEFT], board.box[TOP], board.box[RIGHT], board.box[BOTTOM] = left, top, right, bottom


@kernel(_nrt=False)
def room(board: Board) -> int:
    """For how many generations the measured board can run, even at the speed of light."""
    box = board.box
    nearest = min(box[LEFT], box[TOP], WIDTH - box[RIGHT], HEIGHT - box[BOTTOM])
    return int(nearest - 3 * _COLUMNS)


@kernel(forceinline=True)
def _wipe(board: Board, plane: int, segment: int) -> None:
    for row in range(ROWS_A_LANE):
        for lane in range(0, _SEGMENT_LANES, LANES):
            store(board.words, plane * _PLANE + _first_word(segment) + row * _ROW + lane, repeat(0))


@kernel(_nrt=False)
def lay(board: Board, soup: Array) -> None:
    """Replace all that is on a measured board by `soup`, in the middle, and measure it."""
    for place in range(board.used_count):
        segment = board.used[place]
        _wipe(board, 0, segment)
        _wipe(board, 1, segment)
        board.state[segment], board.awake[board.plane, segment] = _UNUSED, 0
    board.used_count = board.plane = board.windows = 0

    height, width = soup.shape
    left, top = CENTRE_X - width // 2, CENTRE_Y - height // 2
    for column in range(width):
        x = left + column
        for row in range(height):
            board.words[np.uint64(_word(x, top + row))] |= soup[row, column] << (
                x % _COLUMNS + STRIDE
            )
    queued = 0
    for strip in range((left - STRIDE) // _COLUMNS, (left + width + STRIDE) // _COLUMNS + 1):
        for block in range(top // ROWS_A_LANE - 1, (top + height) // ROWS_A_LANE + 1):
            segment = strip * _SEGMENTS_A_STRIP + block // _SEGMENT_LANES
            queued = _wake(board, 0, queued, segment, 1 << block % _SEGMENT_LANES)
    board.queued = queued
    measure(board)


@kernel(_nrt=False)
def erase(board: Board, x: int, y: int) -> None:
    """Take off a live cell of something that is near nothing else."""
    for plane in range(2):
        board.words[plane * _PLANE + _word(x, y)] &= ~(1 << (x % _COLUMNS + STRIDE))
    _touch(board, x // _COLUMNS * _SEGMENTS_A_STRIP + y // _SEGMENT_ROWS)


@kernel(_nrt=False)
def trace(board: Board) -> None:
    """Add the measured board's live cells to the trail."""
    for place in range(board.used_count):
        segment = board.used[place]
        if board.lanes[segment]:
            for row in range(ROWS_A_LANE):
                for lane in range(0, _SEGMENT_LANES, LANES):
                    at = _first_word(segment) + row * _ROW + lane
                    trail = load(board.words, _TRAIL * _PLANE + at)
                    live = load(board.words, board.plane * _PLANE + at)
                    store(board.words, _TRAIL * _PLANE + at, trail | live)


@kernel(_nrt=False)
def _list_lanes(
    board: Board, plane: int, segment: int, lanes: int, columns: int, cells: Array, count: int
) -> int:
    x, y = _corner(segment)
    at = plane * _PLANE + _first_word(segment)
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        for pair in range(0, ROWS_A_LANE, 2):
            # Two rows at a time, for half as many loops that end unforeseen.
            upper = board.words[np.uint64(at + pair * _ROW + lane)] & columns
            lower = board.words[np.uint64(at + (pair + 1) * _ROW + lane)] & columns
            bits = upper | lower << 32
            while bits and count < len(cells):
                bit = lowest_bit(bits)
                bits &= bits - 1
                cells[np.uint64(count), 0] = x + bit % 32
                cells[np.uint64(count), 1] = y + lane * ROWS_A_LANE + pair + bit // 32
                count += 1
    return count


@kernel(forceinline=True)
def _bits_between(first: int, last: int) -> int:
    if last < 0 or first > 63:
        return 0
    return (-1 << max(first, 0)) & ~(-2 << min(last, 63))


@kernel(_nrt=False)
def list_cells(board: Board, box: tuple[int, int, int, int], cells: Array) -> int:
    """Put in `cells`, as (x, y), the measured board's live cells within `box`; return how many.

    The box is widened to whole lanes, and the list is cut short if `cells` is full.
    """
    count = 0
    for place in range(board.used_count):
        segment = board.used[place]
        x, y = _corner(segment)
        columns = board.columns[segment] & _bits_between(box[LEFT] - x, box[RIGHT] - x)
        lanes = _bits_between((box[TOP] - y) // ROWS_A_LANE, (box[BOTTOM] - y) // ROWS_A_LANE)
        if columns:
            lanes &= board.lanes[segment]
            count = _list_lanes(board, board.plane, segment, lanes, columns, cells, count)
    return count


@kernel(_nrt=False)
def take_trail(board: Board, cells: Array, count: int) -> int:
    """Move the trail to `cells`, after the first `count`; return the new count."""
    for place in range(board.used_count):
        segment = board.used[place]
        count = _list_lanes(
            board, np.int64(_TRAIL), segment, np.int64(-1), np.int64(-1), cells, count
        )
        _wipe(board, _TRAIL, segment)
    return count
