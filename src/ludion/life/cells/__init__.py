"""Immutable sets of cells with their states: a bitmap, packed bits, or a quadtree."""

from ludion.life.cells.bitmap import EMPTY, Bitmap
from ludion.life.cells.cells import MAX_ARRAY_CELLS, MAX_LISTED_CELLS, Cells
from ludion.life.cells.editing import from_coordinates
from ludion.life.cells.quadtree import Quadtree

__all__ = [
    "EMPTY",
    "MAX_ARRAY_CELLS",
    "MAX_LISTED_CELLS",
    "Bitmap",
    "Cells",
    "Quadtree",
    "from_coordinates",
]
