"""A track from a PNG drawing: light is road, dark is wall, green the start, red the goal."""

import io
import math

import numpy as np
from PIL import Image, PngImagePlugin
from scipy import ndimage

from ludion.base.arrays import Array
from ludion.base.errors import InputError
from ludion.base.words import _
from ludion.race.cells import MAZE_WALL
from ludion.race.squares import GOAL, ROAD
from ludion.race.track import Track, check_size

# A drawing smaller than this is pixel art, and is enlarged so that a car fits its roads.
_SMALLEST_SIDE = 256
_ENLARGED_SIDE = 600
_LIGHT = 128
# How far a colour's own channel must exceed the two others.
_VIVID = 60
_SIXTEEN_TO_EIGHT_BITS = 8


def parse_sketch(data: bytes, name: str = "") -> Track:
    """Read a drawing, one pixel to a square. What is transparent counts as white."""
    picture = _open(data)
    red, green, blue = (np.asarray(band, np.int16) for band in picture.split())
    squares = np.where(np.asarray(picture.convert("L")) >= _LIGHT, np.uint8(ROAD), MAZE_WALL)
    squares[red - np.maximum(green, blue) > _VIVID] = GOAL
    start = green - np.maximum(red, blue) > _VIVID
    squares[start] = ROAD
    column, row = _middle_of_only_patch(start)
    if not (squares == GOAL).any():
        raise InputError(_("The drawing has no goal: paint it in red."))
    if max(squares.shape) >= _SMALLEST_SIDE:
        return Track(squares, (column, row), name)
    factor = math.ceil(_ENLARGED_SIDE / max(squares.shape))
    squares = squares.repeat(factor, axis=0).repeat(factor, axis=1)
    return Track(squares, (column * factor + factor // 2, row * factor + factor // 2), name)


def _open(data: bytes) -> Image.Image:
    try:
        picture: Image.Image = PngImagePlugin.PngImageFile(io.BytesIO(data))
        check_size(*picture.size)
        if picture.mode.startswith("I"):
            picture = Image.fromarray((np.asarray(picture) >> _SIXTEEN_TO_EIGHT_BITS).astype("u1"))
        drawing = picture.convert("RGBA")
    except InputError:
        raise
    except Exception:  # Pillow's decoders raise many kinds of error on damaged data.
        raise InputError(_("The PNG picture is damaged or cut short.")) from None
    paper = Image.new("RGB", drawing.size, "white")
    paper.paste(drawing, mask=drawing)
    return paper


def _middle_of_only_patch(marked: Array) -> tuple[int, int]:
    patches, count = ndimage.label(marked, structure=np.ones((3, 3)))
    if count == 0:
        raise InputError(_("The drawing has no start: put a green dot on the road."))
    if count > 1:
        row, column = np.unravel_index(np.argmax(patches == 2), patches.shape)
        message = _("There is a second green start at {column},{row}; keep only one.")
        raise InputError(message.format(column=column, row=row))
    rows, columns = np.nonzero(marked)
    nearest = np.argmin(np.hypot(rows - rows.mean(), columns - columns.mean()))
    return int(columns[nearest]), int(rows[nearest])
