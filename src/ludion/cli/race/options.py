"""The options that several of the race's commands share."""

import re
import secrets
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ludion.base.errors import InputError, blaming, excerpt
from ludion.base.words import _

if TYPE_CHECKING:
    from ludion.race import Track


class PhysicsName(StrEnum):
    """The choices of `--physics`."""

    normal = "normal"
    rally = "rally"
    classroom = "classroom"


TrackArgument = Annotated[
    str, typer.Argument(help=_("A .trk, a micromouse maze, a PNG drawing or a built-in name."))
]
StartOption = Annotated[
    str | None, typer.Option(metavar="COLUMN,ROW", help=_("A micromouse maze's start cell."))
]
GoalOption = Annotated[
    str | None, typer.Option(metavar="COLUMN,ROW", help=_("A micromouse maze's goal cell."))
]
SizeOption = Annotated[
    str | None, typer.Option(metavar="WxH", help=_("In cells, up to 100x100 (default: 8x5)."))
]
SeedOption = Annotated[
    int | None, typer.Option(metavar="S", help=_("The same seed gives the same maze."))
]
PhysicsOption = Annotated[
    PhysicsName, typer.Option(case_sensitive=False, help=_("How the cars handle."))
]
WallsOption = Annotated[
    Literal["arcade", "contest"], typer.Option(help=_("With contest walls, a touch ends a run."))
]


def chosen_track(source: str, start: str | None, goal: str | None) -> "Track":
    """Load a track, with the cells of `--start` and `--goal`."""
    from ludion.race import load_track

    first, last = (_number_pair(cell, "0,15") if cell else None for cell in (start, goal))
    return load_track(source, first, last)


def solvable_track(source: str, any_side: bool) -> "Track":
    """Load a track, and refuse it if its goal can't be reached."""
    track = chosen_track(source, None, None)
    with blaming(source):
        track.check_solvable(any_side)
    return track


def maze_size(size: str | None) -> tuple[int, int]:
    """The width and height of `--size`, or those of the default maze."""
    from ludion.race.maze import DEFAULT_HEIGHT, DEFAULT_WIDTH

    return (DEFAULT_WIDTH, DEFAULT_HEIGHT) if size is None else _number_pair(size, "16x12")


def maze_seed(seed: int | None) -> int:
    """The seed of `--seed`, or a random one."""
    from ludion.race.maze import SEEDS

    return secrets.randbelow(SEEDS) if seed is None else seed


def _number_pair(text: str, example: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", text)
    if match is None:
        message = _("Expected two whole numbers such as {example}, not '{text}'.")
        raise InputError(message.format(example=example, text=excerpt(text)))
    return int(match[1]), int(match[2])
