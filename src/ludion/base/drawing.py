"""The `Painter` that each game draws on once, for the window and for picture files alike.

A painter works in logical pixels, x to the right and y down. A `View` maps a game's own
coordinates to those.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

import numpy as np

from ludion.base.arrays import Array

Point = tuple[float, float]
Points = Sequence[Point] | Array
Align = Literal["left", "centre", "right"]

OPAQUE = 255


class Box(NamedTuple):
    """An upright rectangle, from its corner of least x and y."""

    x: float
    y: float
    width: float
    height: float


class Colour(NamedTuple):
    """An sRGB colour, each part from 0 to 255."""

    red: int
    green: int
    blue: int
    alpha: int = OPAQUE

    @classmethod
    def of(cls, code: str) -> "Colour":
        """Read `#rrggbb` or `#rrggbbaa`."""
        return cls(*bytes.fromhex(code.removeprefix("#")))

    @property
    def code(self) -> str:
        """The colour as `#rrggbb`."""
        return "#" + bytes(self[:3]).hex()

    def faded(self, opacity: float) -> "Colour":
        """The same colour with its alpha multiplied by `opacity`."""
        return self._replace(alpha=min(OPAQUE, max(0, round(self.alpha * opacity))))

    def mixed(self, other: "Colour", share: float) -> "Colour":
        """The colour that lies `share` of the way from this one to `other`."""
        return Colour(*(round(a + (b - a) * share) for a, b in zip(self, other, strict=True)))


WHITE = Colour(255, 255, 255)
BLACK = Colour(0, 0, 0)

Stops = tuple[tuple[float, Colour], ...]


@dataclass(frozen=True)
class LinearGradient:
    """Colours at shares (0 to 1) of the way from `start` to `end`."""

    start: Point
    end: Point
    stops: Stops


@dataclass(frozen=True)
class RadialGradient:
    """Colours at shares (0 to 1) of `radius` from `centre`."""

    centre: Point
    radius: float
    stops: Stops


Fill = Colour | LinearGradient | RadialGradient


@dataclass(frozen=True)
class Pen:
    """How a line is drawn. `dash` is the length of its dashes and gaps, or 0 for a full line."""

    colour: Colour
    width: float = 1.0
    dash: float = 0.0


class Painter(Protocol):
    """An antialiased surface."""

    @property
    def size(self) -> tuple[float, float]:
        """Width and height, in logical pixels."""

    @property
    def pixel_ratio(self) -> float:
        """Device pixels per logical pixel: an image that is this much finer is sharp."""

    def rectangle(
        self, box: Box, fill: Fill | None = None, pen: Pen | None = None, radius: float = 0.0
    ) -> None:
        """Draw a rectangle, its corners rounded by `radius`."""

    def circle(
        self, centre: Point, radius: float, fill: Fill | None = None, pen: Pen | None = None
    ) -> None:
        """Draw a circle."""

    def polygon(self, points: Points, fill: Fill | None = None, pen: Pen | None = None) -> None:
        """Draw a closed shape."""

    def line(self, points: Points, pen: Pen) -> None:
        """Draw an open line through `points`."""

    def segments(self, ends: Array, pen: Pen) -> None:
        """Draw separate straight lines, one for each row (x1, y1, x2, y2) of `ends`."""

    def text(
        self,
        at: Point,
        text: str,
        colour: Colour,
        size: float = 13.0,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """Write one line of plain text, `size` pixels high, centred vertically on `at`."""

    def text_width(self, text: str, size: float = 13.0, bold: bool = False) -> float:
        """The width that `text` would take."""

    def image(self, pixels: Array, box: Box, smooth: bool = False) -> None:
        """Stretch an image over `box`; only `smooth` blends its pixels.

        `pixels` is uint8 RGB or RGBA of shape (h, w, 3 or 4), or opaque uint32 0xFFRRGGBB of
        shape (h, w), which is the fastest.
        """

    def clipped(self, box: Box) -> AbstractContextManager[None]:
        """Confine the drawing of a `with` block to `box`."""


@dataclass
class View:
    """Shows the world's point `centre` at the pixel `anchor`, with `scale` pixels a unit.

    `axes` gives the screen directions of the world's x and y axes, which must be perpendicular
    unit vectors; the default keeps y downwards.
    """

    centre: Point = (0.0, 0.0)
    anchor: Point = (0.0, 0.0)
    scale: float = 1.0
    axes: tuple[Point, Point] = ((1.0, 0.0), (0.0, 1.0))

    def fit(self, world: Box, screen: Box) -> "View":
        """Show all of `world` as large as `screen` allows, and return this view."""
        width, height = np.array([world.width, world.height]) @ np.abs(self.axes)
        self.centre = (world.x + world.width / 2, world.y + world.height / 2)
        self.anchor = (screen.x + screen.width / 2, screen.y + screen.height / 2)
        self.scale = float(min(max(screen.width, 1) / width, max(screen.height, 1) / height))
        return self

    def to_screen(self, point: Point) -> Point:
        """The pixel at which a point of the world is shown."""
        x, y = (point[0] - self.centre[0]) * self.scale, (point[1] - self.centre[1]) * self.scale
        (a, b), (c, d) = self.axes
        return self.anchor[0] + a * x + c * y, self.anchor[1] + b * x + d * y

    def all_to_screen(self, points: Points) -> Array:
        """`to_screen` for an array whose last axis is (x, y)."""
        offsets = (np.asarray(points, dtype=float) - self.centre) * self.scale
        return np.asarray(offsets @ np.array(self.axes) + self.anchor)

    def to_world(self, pixel: Point) -> Point:
        """The point of the world that is shown at a pixel."""
        x, y = (pixel[0] - self.anchor[0]) / self.scale, (pixel[1] - self.anchor[1]) / self.scale
        (a, b), (c, d) = self.axes
        return self.centre[0] + a * x + b * y, self.centre[1] + c * x + d * y

    def pan(self, dx: float, dy: float) -> None:
        """Slide the picture by a number of pixels."""
        self.centre = self.to_world((self.anchor[0] - dx, self.anchor[1] - dy))

    def zoom(self, factor: float, about: Point) -> None:
        """Magnify the picture, keeping what is under the pixel `about` in place."""
        held = self.to_world(about)
        self.scale *= factor
        x, y = self.to_screen(held)
        self.pan(about[0] - x, about[1] - y)
