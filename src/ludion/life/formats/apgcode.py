"""apgcodes, such as `xq4_153`: a kind and a period or population, then the cells.

The cells are cut into strips five rows high, parted by `z`. Each column of a strip is one digit
from `0` to `v`, whose lowest bit is the top cell. `w` is two empty columns, `x` three, and `y`
with a digit from `0` to `z` four to 39.
"""

import re

import numpy as np

from ludion.base.arrays import Array
from ludion.base.errors import InputError, excerpt
from ludion.base.words import _

MAX_CELLS = 1 << 26
MAX_LENGTH = 2_000_000

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP_HEIGHT = 5
_SHORTEST_Y_GAP = 4
_LONGEST_Y_GAP = _SHORTEST_Y_GAP + len(_DIGITS) - 1
_SHORT_GAPS = ("", "0", "w", "x")
_WEIGHTS = (1 << np.arange(_STRIP_HEIGHT, dtype=np.uint8))[:, None]
_SPELL = bytes.maketrans(bytes(range(len(_DIGITS))), _DIGITS.encode())
_READ = bytes.maketrans(_DIGITS.encode(), bytes(range(len(_DIGITS))))

_CODE = re.compile(r"(?:x[spq]|yl|ov_[spq])[0-9]+(?:_[0-9a-z]*)*+|zz_\w+", re.I | re.ASCII)
_GAP = re.compile(r"00+")
_GAP_CODE = re.compile(r"y.|[wx]")


def is_apgcode(text: str) -> bool:
    """Whether `text` has the form of an apgcode, even one that is a mere label."""
    return "_" in text and bool(_CODE.fullmatch(text))


def decode(code: str) -> Array:
    """The cells of an apgcode, as an array of 0 and 1 indexed [y, x]."""
    kind, _separator, body = code.lower().partition("_")
    if not is_apgcode(code) or not kind.startswith("x"):
        message = _("'{code}' holds no cells: only apgcodes that start with xs, xp or xq do.")
        raise InputError(message.format(code=excerpt(code)))
    if "_" in body:
        raise InputError(_("apgcodes with more than two states are not supported."))
    if len(code) > MAX_LENGTH:
        raise InputError(_("An apgcode has at most {limit:,} characters.").format(limit=MAX_LENGTH))
    strips = _GAP_CODE.sub(_gap_of, body).split("z")
    if "y" in strips[-1]:
        raise InputError(_("The apgcode '{code}' is cut short.").format(code=excerpt(code)))
    width = max(map(len, strips))
    if width * len(strips) * _STRIP_HEIGHT > MAX_CELLS:
        message = _("The apgcode covers more than {limit:,} cells, the limit.")
        raise InputError(message.format(limit=MAX_CELLS))
    padded = "".join(strip.ljust(width, "0") for strip in strips).encode().translate(_READ)
    columns = np.frombuffer(padded, np.uint8).reshape(len(strips), 1, width)
    cells = (columns & _WEIGHTS > 0).reshape(len(strips) * _STRIP_HEIGHT, width)
    return _trimmed(cells).astype(np.uint8)


def _gap_of(code: re.Match[str]) -> str:
    if code[0] in _SHORT_GAPS:
        return "0" * _SHORT_GAPS.index(code[0])
    return "0" * (_SHORTEST_Y_GAP + _DIGITS.index(code[0][1]))


def _trimmed(cells: Array) -> Array:
    rows, columns = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    if not rows.size:
        return np.zeros((0, 0), bool)
    return np.asarray(cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] != 0)


def encode(cells: Array) -> str:
    """The part of an apgcode after the `_`, for these cells as they are turned."""
    cells = _trimmed(cells)
    height, width = cells.shape
    if not height:
        return "0"
    padded = np.zeros((height + -height % _STRIP_HEIGHT, width), np.uint8)
    padded[:height] = cells
    strips = (padded.reshape(-1, _STRIP_HEIGHT, width) * _WEIGHTS).sum(axis=1, dtype=np.uint8)
    spelt = b"z".join(strip.tobytes().rstrip(b"\0").translate(_SPELL) for strip in strips)
    return _GAP.sub(_code_of_gap, spelt.decode())


def _code_of_gap(gap: re.Match[str]) -> str:
    whole, rest = divmod(len(gap[0]), _LONGEST_Y_GAP)
    last = _SHORT_GAPS[rest] if rest < _SHORTEST_Y_GAP else "y" + _DIGITS[rest - _SHORTEST_Y_GAP]
    return "yz" * whole + last
