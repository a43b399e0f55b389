"""The run-length code that RLE, MCell and plaintext share, read and written a whole array at once.

A run is `[count]symbol`. `b` or `.` is a dead cell, `o` or `A` state 1, and `$` ends a row. `A` to
`X` are states 1 to 24, and a prefix from `p` to `y` adds 24 to 240. It is all NumPy, so that the
first pattern of a fresh install waits for no compiler.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ludion.base.arrays import Array
from ludion.base.errors import InputError
from ludion.base.words import _
from ludion.life.cells import EMPTY, Bitmap, Cells, from_coordinates
from ludion.life.cells.cells import MACHINE_BITS
from ludion.life.formats.text import MAX_CELL_DIGITS, too_many_digits

MAX_SCATTERED_CELLS = 30_000_000
MAX_PACKED_SIDE = 16_384
# Beyond a machine word, each coordinate of each cell is a Python integer.
MAX_FAR_CELLS = 100_000

LINE_LENGTH = 70
LETTERS = 24

_ROW_END = -1
_PREFIXES = b"pqrstuvwxy"
_ALPHABET = b"0123456789$.bo" + _PREFIXES + bytes(range(ord("A"), ord("A") + LETTERS))
_BLANKS = b" \t\n\f\v"
_ZERO = np.uint8(ord("0"))
# Pieces this long keep the temporary arrays in the processor's cache.
_PIECE_LENGTH = 1 << 16
# The sum of a piece's counts fits a machine word if none has more digits than this.
_MACHINE_DIGITS = 13
# A bitmap is worth its memory while it has at most this many cells for each live one.
_BITMAP_CELLS_PER_LIVE_CELL = 32

_STATE_OF = np.zeros(256, np.int16)
_STATE_OF[list(b"o" + _PREFIXES)] = 1
_STATE_OF[ord("A") : ord("A") + LETTERS] = range(1, LETTERS + 1)
_STATE_OF[ord("$")] = _ROW_END

_RUN_END = re.compile(rb"[^0-9p-y]|[p-y](?![A-X])")
_STRANGER = re.compile(r"[^0-9$.bop-yA-X \t\n\f\v]")
_CELL = re.compile(r"(?:([p-y])\s*)?([A-X])")
_ZERO_COUNT = re.compile(r"(?:^|[^\d\s])\s*(0[0\s]*+)(?!\d)")
_WRAPPED_LINE = re.compile(rf".{{0,{LINE_LENGTH - 1}}}[^\dp-y]|\d+[p-y]?.")


@dataclass
class _Piece:
    """Some runs that follow one another, from the cell (x, y).

    `row_ends` are the indices of the `$` runs. `advances` are the cells passed before each of
    them, since the one before or the start of the piece, and lastly those left after them all.
    """

    counts: Array
    states: Array
    x: int
    y: int
    row_ends: Array
    advances: Array

    @classmethod
    def of(cls, counts: Array, states: Array, x: int, y: int) -> "_Piece":
        row_ends = np.flatnonzero(states == _ROW_END)
        passed = np.cumsum(counts * (states != _ROW_END))
        advances = np.diff(np.append(passed[row_ends], passed[-1:]), prepend=0)
        return cls(
            counts.astype(np.min_scalar_type(counts.max())), states, x, y, row_ends, advances
        )

    @property
    def end(self) -> tuple[int, int]:
        """Where the next piece starts."""
        rows = sum(self.counts[self.row_ends].tolist())
        return int(self.advances[-1]) + (0 if rows else self.x), self.y + rows

    @property
    def width(self) -> int:
        return max(self.x + int(self.advances[0]), int(self.advances.max()))

    def _row_widths(self, kind: type) -> Array:
        widths: Array = self.advances[:-1].astype(kind)
        widths[:1] += self.x
        return widths

    def place_live_runs(self, kind: type) -> tuple[Array, Array, Array, Array]:
        """The x, y, length and state of each run of live cells."""
        counts: Array = self.counts.astype(kind)
        moves = counts.copy()
        moves[self.row_ends] = -self._row_widths(kind)
        live = self.states > 0
        xs = np.cumsum(moves)[live] - counts[live] + self.x
        ys = np.cumsum(counts * (self.states == _ROW_END))[live] + self.y
        return xs, ys, counts[live].astype(np.int64), self.states[live].astype(np.uint8)

    def expand(self, width: int) -> Array:
        """The states of its cells, with every row filled out to `width`."""
        counts = self.counts.astype(np.int64)
        counts[self.row_ends] = counts[self.row_ends] * width - self._row_widths(np.int64)
        return np.repeat(np.maximum(self.states, 0).astype(np.uint8), counts)


def decode(text: str, states: int, first_line: int = 1) -> Cells:
    """Read runs (without the final `!`) into cells whose first row starts at (0, 0)."""
    refuse_by_counting(text)
    data = text.encode("ascii", errors="replace").translate(None, _BLANKS)
    if data.translate(None, _ALPHABET):
        raise _stranger_in(text, first_line)
    if data[-1:].isdigit():
        message = _("The cells end on a count with no symbol: the file may be cut short.")
        raise InputError(message, line=_line_at(text, len(text.rstrip()), first_line))
    pieces: list[_Piece] = []
    population = width = x = y = 0
    for part in _parts(data):
        counts, symbols = _runs_in(part)
        if symbols.max() >= states:
            raise _high_state_in(text, states, first_line)
        if not counts.all():
            raise _zero_count_in(text, first_line)
        population += int((counts * (symbols > 0)).sum())
        pieces.append(_Piece.of(counts, symbols, x, y))
        (x, y), width = pieces[-1].end, max(width, pieces[-1].width)
        # A row that has no cells yet doesn't count.
        _check_size(population, width, y + (x > 0))
    return _assemble(pieces, population, width, y + (x > 0)) if population else EMPTY


def can_hold(population: int, width: int, height: int) -> bool:
    """Whether so many live cells, in a rectangle of this size, are within the limits."""
    side = max(width, height)
    most = MAX_FAR_CELLS if side.bit_length() > MACHINE_BITS else MAX_SCATTERED_CELLS
    return population <= most or side <= MAX_PACKED_SIDE


def refuse_by_counting(text: str, live: str = "oA", row_end: str = "$") -> None:
    """Refuse at once a text that has too many signs for live cells, as reading it takes long."""
    if len(text) > MAX_SCATTERED_CELLS:
        population, rows = sum(map(text.count, live)), text.count(row_end)
        _check_size(population, population // (rows + 1), rows)


def _check_size(population: int, width: int, height: int) -> None:
    if can_hold(population, width, height):
        return
    if population <= MAX_SCATTERED_CELLS:
        raise too_many_far_cells()
    message = _(
        "The pattern passes the limit of {scattered:,} live cells, or any number within a square "
        "of side {side:,}. The macrocell format holds larger ones."
    )
    raise InputError(message.format(scattered=MAX_SCATTERED_CELLS, side=MAX_PACKED_SIDE))


def too_many_far_cells() -> InputError:
    """The error for a pattern that is too wide to have so many cells."""
    message = _(
        "A pattern that spans 2^{bits} cells or more can have at most {limit:,} live ones, unless "
        "it is in the macrocell format."
    )
    return InputError(message.format(bits=MACHINE_BITS, limit=MAX_FAR_CELLS))


def _parts(data: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        least = start + _PIECE_LENGTH
        last = _RUN_END.search(data, least, least + 2 * MAX_CELL_DIGITS)
        if last is None and least < len(data):
            raise too_many_digits(MAX_CELL_DIGITS)
        end = last.end() if last else len(data)
        yield data[start:end]
        start = end


def _runs_in(part: bytes) -> tuple[Array, Array]:
    """The count and the state (or `_ROW_END`) of each run."""
    # A leading symbol gives every run something other than a digit before its count.
    characters = np.frombuffer(b"$" + part, np.uint8)
    states = _STATE_OF.take(characters)
    digits = characters - _ZERO
    is_symbol = digits > 9
    prefixes = np.flatnonzero(characters[:-1] >= _PREFIXES[0])
    letters = characters[prefixes + 1]
    prefixes = prefixes[(letters >= ord("A")) & (letters <= ord("X"))]
    states[prefixes] = states[prefixes + 1] + LETTERS * (characters[prefixes] - ord("o"))
    is_symbol[prefixes + 1] = False
    places = np.flatnonzero(is_symbol)[1:]
    units = digits.take(places - 1)
    counts = np.where(units > 9, 1, units).astype(np.int64)
    longer = np.flatnonzero((units <= 9) & (digits.take(places - 2) <= 9))
    power = 1
    while longer.size:
        if power == _MACHINE_DIGITS:
            counts = counts.astype(object)
        if power == MAX_CELL_DIGITS:
            raise too_many_digits(MAX_CELL_DIGITS)
        counts[longer] += digits[places[longer] - 1 - power].astype(counts.dtype) * 10**power
        power += 1
        longer = longer[digits[places[longer] - 1 - power] <= 9]
    return counts, states.take(places)


def _assemble(pieces: list[_Piece], population: int, width: int, height: int) -> Cells:
    if width * height <= min(MAX_PACKED_SIDE**2, population * _BITMAP_CELLS_PER_LIVE_CELL):
        cells = np.zeros(width * height, np.uint8)
        for piece in pieces:
            start, expanded = piece.y * width + piece.x, piece.expand(width)
            cells[start : start + expanded.size] = expanded
        return Bitmap(cells.reshape(-1, width))
    kind = object if max(width, height).bit_length() > MACHINE_BITS else np.int64
    placed = zip(*(piece.place_live_runs(kind) for piece in pieces), strict=True)
    xs, ys, lengths, states = map(np.concatenate, placed)
    within_run = np.arange(population) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    xs = np.repeat(xs, lengths) + within_run.astype(kind)
    return from_coordinates(xs, np.repeat(ys, lengths), np.repeat(states, lengths))


def _line_at(text: str, offset: int, first_line: int) -> int:
    return first_line + text.count("\n", 0, offset)


def _stranger_in(text: str, first_line: int) -> InputError:
    found = next(_STRANGER.finditer(text))
    message = _("{character!r} is not a cell, a count or the end of a row.")
    line = _line_at(text, found.start(), first_line)
    return InputError(message.format(character=found[0]), line=line)


def _zero_count_in(text: str, first_line: int) -> InputError:
    found = next(_ZERO_COUNT.finditer(text))
    return InputError(_("A run has a count of 0."), line=_line_at(text, found.start(1), first_line))


def _high_state_in(text: str, states: int, first_line: int) -> InputError:
    found = next(cell for cell in _CELL.finditer(text) if _state_of(cell) >= states)
    message = _("'{symbol}' is state {state}, but the last state of the rule is {last}.")
    symbol = (found[1] or "") + found[2]
    reason = message.format(symbol=symbol, state=_state_of(found), last=states - 1)
    return InputError(reason, line=_line_at(text, found.start(), first_line))


def _state_of(cell: re.Match[str]) -> int:
    return LETTERS * (ord(cell[1] or "o") - ord("o")) + int(_STATE_OF[ord(cell[2])])


def encode(cells: Cells, states: int, from_origin: bool = False) -> str:
    """Write cells as lines of runs, from the corner of their bounds or from (0, 0), up to `!`."""
    if cells.bounds is None:
        return "!"
    xs, ys, live = cells.coordinates()
    if from_origin:
        xs, ys = xs + cells.bounds.x, ys + cells.bounds.y
    counts, symbols = _runs_of(xs, ys, live)
    parts = [
        _spell(counts[at : at + _PIECE_LENGTH], symbols[at : at + _PIECE_LENGTH], states)
        for at in range(0, len(counts), _PIECE_LENGTH)
    ]
    return "\n".join(_WRAPPED_LINE.findall("".join(parts) + "!"))


def _runs_of(xs: Array, ys: Array, states: Array) -> tuple[Array, Array]:
    """Group cells, in reading order, into runs: row ends, dead cells and live cells by turns."""
    carries_on = (ys[1:] == ys[:-1]) & (xs[1:] == xs[:-1] + 1) & (states[1:] == states[:-1])
    firsts = np.flatnonzero(np.append(True, ~carries_on))
    lengths = np.diff(firsts, append=len(xs))
    xs, ys = xs[firsts], ys[firsts]
    row_ends = np.diff(ys, prepend=0)
    gaps = xs - np.where(row_ends == 0, np.append(0, (xs + lengths)[:-1]), 0)
    counts = np.column_stack([row_ends, gaps, lengths]).ravel()
    symbols = np.zeros((len(firsts), 3), np.int16)
    symbols[:, 0], symbols[:, 2] = _ROW_END, states[firsts]
    needed = counts != 0
    return counts[needed], symbols.ravel()[needed]


def _spell(counts: Array, symbols: Array, states: int) -> str:
    """Write runs as rows of digits, prefix and letter, then drop the unused places."""
    places = len(str(counts.max()))
    characters = np.zeros((len(counts), places + 2), np.uint8)
    left = np.where(counts > 1, counts, 0)
    for place in reversed(range(places)):
        characters[:, place] = np.where(left > 0, left % 10 + ord("0"), 0)
        left = left // 10
    characters[:, places:] = _spellings(states)[symbols]
    return characters.tobytes().translate(None, b"\0").decode()


def _spellings(states: int) -> Array:
    """The prefix (or 0) and letter of each state, with the end of a row last."""
    if states == 2:
        return np.array([(0, letter) for letter in b"bo$"], np.uint8)
    prefixes = b"\0" + _PREFIXES
    live = [(prefixes[n // LETTERS], ord("A") + n % LETTERS) for n in range(states - 1)]
    return np.array([(0, ord(".")), *live, (0, ord("$"))], np.uint8)
