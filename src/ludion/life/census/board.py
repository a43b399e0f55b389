"""The board on which soups run: 8,000 cells a side, of which only the restless few cost time.

Its strips, lanes and strides are explained in `window`. A cell can differ from itself a stride ago
only if one within two cells did at the last stride. So still lifes and blinkers sleep, and each
stride only covers the *awake* blocks: block b is rows 4b + 2 to 4b + 5 of a strip, and a window
settles seven of them. Windows start at the first awake block rather than on a grid, which is why
one usually covers what would straddle two tiles.

Strides write to two planes in turn. Nothing need be copied: what changed is awake, and is written
again at the next stride. A *segment* is 64 lanes of a strip, whose awake blocks fit in one word.

The board is one NumPy record, so that kernels pass a bare pointer and count no references.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import int64
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from ludion.base.arrays import Array
from ludion.base.jit import kernel
from ludion.life.census.window import COLUMNS, LANES_A_STRIP, ROW, ROWS_A_LANE, SIDES, STRIDE, STRIP
from ludion.life.compiling import inlined, lean
from ludion.life.intrinsics import address, call, count_ones, pointer

Board: TypeAlias = Any

_STRIPS = 292
_SEGMENT_LANES = 64
_SEGMENT_ROWS = _SEGMENT_LANES * ROWS_A_LANE
_SEGMENTS_A_STRIP = LANES_A_STRIP // _SEGMENT_LANES
_SEGMENTS = _STRIPS * _SEGMENTS_A_STRIP
_PLANE = _STRIPS * STRIP + 512  # words
_TRAIL = 2  # the plane that `trace` draws on
_WINDOW_BLOCKS = (1 << 7) - 1
_REACHED_BLOCKS = 9  # by a window's changes: its own seven, and one on either side

WIDTH, HEIGHT = _STRIPS * COLUMNS, _SEGMENTS_A_STRIP * _SEGMENT_ROWS
# Mid-strip and mid-segment, so that a young soup stays within one of each.
CENTRE_X, CENTRE_Y = (WIDTH + COLUMNS) // 2, (HEIGHT + _SEGMENT_ROWS) // 2
LEFT, TOP, RIGHT, BOTTOM = range(4)  # a box holds its least and greatest x and y in this order

_BOARD = np.dtype(
    [
        ("words", np.uint32, 3 * _PLANE),
        ("routine", np.int64),
        ("plane", np.int64),
        ("awake", np.int64, 2 * _SEGMENTS),  # for each plane
        ("queue", np.int64, 2 * _SEGMENTS),  # the segments with awake blocks, for each plane
        ("queued", np.int64),
        ("used", np.int64, _SEGMENTS),  # the segments that this soup has touched
        ("used_count", np.int64),
        ("is_used", np.int64, _SEGMENTS),
        ("stale", np.int64, _SEGMENTS),  # a bit for each lane that may have changed since `measure`
        ("lanes", np.int64, _SEGMENTS),  # a bit for each lane with live cells
        ("columns", np.int64, _SEGMENTS),
        ("populations", np.int64, _SEGMENTS),
        ("population", np.int64),
        ("box", np.int64, 4),
        ("windows", np.int64),  # computed since the soup was laid
    ],
    align=True,
)


def new_board(routine: int) -> Board:
    """An empty board, whose windows are advanced by the code at the address `routine`."""
    board = np.zeros(1, _BOARD)[0]
    board["routine"] = routine
    return board


@inlined
def _first_word(segment: int) -> int:
    return segment // _SEGMENTS_A_STRIP * STRIP + segment % _SEGMENTS_A_STRIP * _SEGMENT_LANES


@inlined
def _word(x: int, y: int) -> int:
    return x // COLUMNS * STRIP + y % ROWS_A_LANE * ROW + y // ROWS_A_LANE


@inlined
def _corner(segment: int) -> tuple[int, int]:
    """The cell at bit 0 of a segment's first word."""
    strip, level = segment // _SEGMENTS_A_STRIP, segment % _SEGMENTS_A_STRIP
    return strip * COLUMNS - STRIDE, level * _SEGMENT_ROWS


@inlined
def _span(bits: int) -> tuple[int, int]:
    """The lowest set bit, and one past the highest."""
    return trailing_zeros(bits), 64 - leading_zeros(bits)


@inlined
def _wake(awake: Any, queue: Any, queued: int, segment: int, blocks: int) -> int:
    """Wake some blocks, or none; return the new length of the queue. There is no branch."""
    before = awake[segment]
    awake[segment], queue[queued] = before | blocks, segment
    return int(queued + ((before == 0) & (blocks != 0)))


@inlined
def _touch(board: Board, segment: int, lanes: int) -> None:
    pointer(board.stale)[segment] |= lanes
    if not pointer(board.is_used)[segment]:
        board.used[board.used_count], board.is_used[segment] = segment, True
        board.used_count += 1


@inlined
def _lists(board: Board, plane: int) -> tuple[Any, Any]:
    """Pointers to a plane's awake blocks and to its queue."""
    return pointer(board.awake[plane * _SEGMENTS :]), pointer(board.queue[plane * _SEGMENTS :])


@inlined
def _wake_around(awake: Any, queue: Any, queued: int, segment: int, lane: int, changed: int) -> int:
    """Wake what can see the changes of the window at `lane`: lane j reaches blocks j - 1 and j."""
    changed |= changed << 1
    segment, shift = segment + (lane - 1) // _SEGMENT_LANES, (lane - 1) % _SEGMENT_LANES
    for side, place in SIDES:
        blocks = changed >> place & ((1 << _REACHED_BLOCKS) - 1)
        beside = segment + side * _SEGMENTS_A_STRIP
        queued = _wake(awake, queue, queued, beside, blocks << shift)
        if shift > _SEGMENT_LANES - _REACHED_BLOCKS:
            queued = _wake(awake, queue, queued, beside + 1, blocks >> _SEGMENT_LANES - shift)
    return queued


@kernel(_nrt=False)
def advance(board: Board, strides: int) -> None:
    """Go on by `strides`; the caller makes sure that there is `room`."""
    words = pointer(board.words)
    for _stride in range(strides):
        plane, other = board.plane, 1 - board.plane
        (awake, queue), (woken, later) = _lists(board, plane), _lists(board, other)
        done = queued = int64(0)
        while done < board.queued:
            segment = queue[done]
            blocks = awake[segment]
            _touch(board, segment, blocks)
            lane = trailing_zeros(blocks)
            awake[segment] = blocks = blocks & ~(_WINDOW_BLOCKS << lane)
            done += blocks == 0
            source = address(words, plane * _PLANE + _first_word(segment) + lane)
            target = address(words, other * _PLANE + _first_word(segment) + lane)
            changed = call(board.routine, source, target, 0, 0, 0, 0)
            queued = _wake_around(woken, later, queued, segment, lane, changed)
            board.windows += 1
        board.plane, board.queued = other, queued


@inlined
def _measure_segment(board: Board, segment: int) -> None:
    words, at = pointer(board.words), board.plane * _PLANE + _first_word(segment)
    lanes = population = columns = 0
    for lane in range(*_span(board.lanes[segment] | board.stale[segment])):
        upper = words[at + lane] | words[at + ROW + lane] << 32
        lower = words[at + 2 * ROW + lane] | words[at + 3 * ROW + lane] << 32
        population += count_ones(upper) + count_ones(lower)
        columns |= int64(upper | lower)
        lanes |= int64((upper | lower) != 0) << lane
    board.lanes[segment], board.columns[segment] = lanes, (columns | columns >> 32) & 0xFFFFFFFF
    board.populations[segment], board.stale[segment] = population, 0


@kernel(_nrt=False)
def measure(board: Board) -> None:
    """Bring `population` and `box` up to date. The box's top and bottom are rounded to lanes."""
    for place in range(board.queued):
        segment = board.queue[board.plane * _SEGMENTS + place]
        _touch(board, segment, board.awake[board.plane * _SEGMENTS + segment])
    left, top, right, bottom, population = WIDTH, HEIGHT, -1, -1, 0
    for place in range(board.used_count):
        segment = board.used[place]
        if board.stale[segment]:
            _measure_segment(board, segment)
        if board.lanes[segment]:
            x, y = _corner(segment)
            columns, lanes = _span(board.columns[segment]), _span(board.lanes[segment])
            left, right = min(left, x + columns[0]), max(right, x + columns[1] - 1)
            top = min(top, y + lanes[0] * ROWS_A_LANE)
            bottom = max(bottom, y + lanes[1] * ROWS_A_LANE - 1)
            population += board.populations[segment]
    board.population = population
    board.box[LEFT], board.box[TOP], board.box[RIGHT], board.box[BOTTOM] = left, top, right, bottom


@lean
def room(board: Board) -> int:
    """For how many generations the measured board can run, even at the speed of light."""
    box = board.box
    nearest = min(box[LEFT], box[TOP], WIDTH - box[RIGHT], HEIGHT - box[BOTTOM])
    return int(nearest - 3 * COLUMNS)


@inlined
def _wipe(board: Board, plane: int, segment: int) -> None:
    words, at = pointer(board.words), plane * _PLANE + _first_word(segment)
    for row in range(ROWS_A_LANE):
        for lane in range(_SEGMENT_LANES):
            words[at + row * ROW + lane] = 0


@kernel(_nrt=False)
def lay(board: Board, soup: Array) -> None:
    """Replace all that is on a measured board by `soup`, in the middle. It needs measuring."""
    for place in range(board.used_count):
        segment = board.used[place]
        for plane in range(2):
            _wipe(board, plane, segment)
        board.awake[board.plane * _SEGMENTS + segment] = 0
        board.is_used[segment] = board.lanes[segment] = 0
    board.used_count = board.plane = board.windows = board.queued = 0

    (height, width), words = soup.shape, pointer(board.words)
    left, top = CENTRE_X - width // 2, CENTRE_Y - height // 2
    for column in range(width):
        x = left + column
        for row in range(height):
            words[_word(x, top + row)] |= soup[row, column] << (x % COLUMNS + STRIDE)
    awake, queue = _lists(board, board.plane)
    for strip in range((left - STRIDE) // COLUMNS, (left + width + STRIDE) // COLUMNS + 1):
        for block in range(top // ROWS_A_LANE - 1, (top + height) // ROWS_A_LANE + 1):
            segment = strip * _SEGMENTS_A_STRIP + block // _SEGMENT_LANES
            board.queued = _wake(awake, queue, board.queued, segment, 1 << block % _SEGMENT_LANES)


@lean
def erase(board: Board, x: int, y: int) -> None:
    """Take off a live cell of something that is near nothing else."""
    for plane in range(2):
        board.words[plane * _PLANE + _word(x, y)] &= ~(1 << (x % COLUMNS + STRIDE))
    segment = x // COLUMNS * _SEGMENTS_A_STRIP + y // _SEGMENT_ROWS
    board.stale[segment] |= board.lanes[segment]


@lean
def trace(board: Board) -> None:
    """Add the measured board's live cells to the trail."""
    words = pointer(board.words)
    for place in range(board.used_count):
        segment = board.used[place]
        for lane in range(*_span(board.lanes[segment])):
            for row in range(ROWS_A_LANE):
                at = _first_word(segment) + row * ROW + lane
                words[_TRAIL * _PLANE + at] |= words[board.plane * _PLANE + at]


@inlined
def _list_lanes(
    board: Board, plane: int, segment: int, lanes: int, columns: int, cells: Array, count: int
) -> int:
    (x, y), words, pairs = _corner(segment), pointer(board.words), pointer(cells)
    at = plane * _PLANE + _first_word(segment)
    while lanes:
        lane = trailing_zeros(lanes)
        lanes &= lanes - 1
        # Two rows at a time, for half as many loops that end unforeseen.
        for row in range(0, ROWS_A_LANE, 2):
            upper, lower = words[at + row * ROW + lane], words[at + (row + 1) * ROW + lane]
            bits = upper & columns | (lower & columns) << 32
            while bits and count < len(cells):
                bit = trailing_zeros(bits)
                bits &= bits - 1
                pairs[2 * count] = x + bit % 32
                pairs[2 * count + 1] = y + lane * ROWS_A_LANE + row + bit // 32
                count += 1
    return count


@inlined
def _bits_between(first: int, last: int) -> int:
    if last < 0 or first > 63:
        return 0
    return (-1 << max(first, 0)) & ~(-2 << min(last, 63))


@kernel(_nrt=False)
def list_cells(board: Board, box: tuple[int, int, int, int], cells: Array) -> int:
    """Put in `cells`, as (x, y), the measured board's live cells within `box`; return how many.

    The box is widened to whole lanes, and the list is cut short if `cells` is full.
    """
    count = int64(0)
    for place in range(board.used_count):
        segment = board.used[place]
        x, y = _corner(segment)
        columns = board.columns[segment] & _bits_between(box[LEFT] - x, box[RIGHT] - x)
        lanes = _bits_between((box[TOP] - y) // ROWS_A_LANE, (box[BOTTOM] - y) // ROWS_A_LANE)
        if columns:
            lanes &= board.lanes[segment]
            count = _list_lanes(board, board.plane, segment, lanes, columns, cells, count)
    return int(count)


@lean
def take_trail(board: Board, cells: Array, count: int) -> int:
    """Move the trail to `cells`, after the first `count`; return the new count."""
    trail, every = int64(_TRAIL), int64(-1)
    for place in range(board.used_count):
        count = _list_lanes(board, trail, board.used[place], every, every, cells, count)
        _wipe(board, trail, board.used[place])
    return count
