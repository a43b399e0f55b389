"""`ludion race replay` and `ludion race maze`."""

import re
import secrets
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ludion.base.errors import InputError, blaming, excerpt
from ludion.base.files import check_writable
from ludion.base.words import _
from ludion.cli.console import JsonOption, print_facts, print_json

app = typer.Typer()

SEEDS = 1_000_000
_PICTURES = (".png", ".gif")


class PhysicsName(StrEnum):
    """The choices of `--physics`."""

    normal = "normal"
    rally = "rally"
    classroom = "classroom"


def number_pair(text: str, example: str) -> tuple[int, int]:
    """Read two whole numbers, as in `16x12` or `0,15`."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", text)
    if match is None:
        message = _("Expected two whole numbers such as {example}, not '{text}'.")
        raise InputError(message.format(example=example, text=excerpt(text)))
    return int(match[1]), int(match[2])


@app.command(help=_("Drive a trace on a track, by the contest's rules."))
def replay(
    track: Annotated[
        str, typer.Argument(help=_("A .trk, a micromouse maze, a PNG drawing or a built-in name."))
    ],
    trace: Annotated[str, typer.Argument(help=_("A .trc file."))],
    physics: Annotated[
        PhysicsName | None,
        typer.Option(case_sensitive=False, help=_("Default: rally if the trace starts with x.")),
    ] = None,
    dump: Annotated[
        Path | None, typer.Option(metavar="FILE", help=_("Write the state after each step."))
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help=_("Draw the run, as .png or .gif.")),
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="COLUMN,ROW", help=_("A micromouse maze's start cell."))
    ] = None,
    goal: Annotated[
        str | None, typer.Option(metavar="COLUMN,ROW", help=_("A micromouse maze's goal cell."))
    ] = None,
    json: JsonOption = False,
) -> None:
    """Drive a trace on a track."""
    from ludion.base.picture import picture_kind
    from ludion.race.car import GRIP, PHYSICS
    from ludion.race.render import save_track_picture
    from ludion.race.trace import load_trace, save_dump
    from ludion.race.trace import replay as drive
    from ludion.race.track_files import load_track

    if output:
        picture_kind(output)
    for path in filter(None, (dump, output)):
        check_writable(path)
    road = load_track(
        track, *(number_pair(cell, "0,15") if cell else None for cell in (start, goal))
    )
    commands = load_trace(trace, rally=physics not in (None, PhysicsName.normal))
    chosen = PHYSICS[physics or ("rally" if commands.rally else "normal")]
    with blaming(trace):
        run = drive(road, commands, chosen)
    if dump:
        save_dump(dump, run, with_course=chosen.variant != GRIP)
    if output:
        save_track_picture(output, road, [run])

    state = dict(zip("xyvdt", run.car, strict=True))
    if json:
        print_json({"outcome": run.outcome, "steps": run.steps, "state": state})
        return
    outcomes = {
        "goal": _("reached the goal"),
        "crash": _("crashed"),
        "unfinished": _("ran out of commands"),
    }
    print_facts(
        {
            _("Outcome"): outcomes[run.outcome],
            _("Steps"): run.steps,
            _("Last state"): "  ".join(f"{name}={value}" for name, value in state.items()),
        }
    )


@app.command(help=_("Make a maze, which is always a solvable contest track."))
def maze(
    output: Annotated[
        Path,
        typer.Option("-o", "--output", metavar="FILE", help=_("A .trk, or a .png to look at.")),
    ],
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help=_("In cells, up to 100x100 (default: 8x5)."))
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help=_("The same seed gives the same maze."))
    ] = None,
    style: Annotated[
        str | None, typer.Option(help=_("winding (the default), branching, avenues or rooms."))
    ] = None,
    corridor: Annotated[
        int | None, typer.Option(help=_("Its width, from 16 to 64 squares (default: 40)."))
    ] = None,
    loops: Annotated[
        float | None,
        typer.Option(help=_("The share of inner walls to open, from 0 to 1 (default: 0.1).")),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Make a maze."""
    from ludion.race.maze import make_maze
    from ludion.race.render import save_track_picture
    from ludion.race.track_files import save_track

    check_writable(output)
    seed = secrets.randbelow(SEEDS) if seed is None else seed
    options: dict[str, Any] = {"style": style, "corridor": corridor, "loops": loops}
    if size is not None:
        options["width"], options["height"] = number_pair(size, "16x12")
    track = make_maze(seed=seed, **{key: v for key, v in options.items() if v is not None})
    (save_track_picture if output.suffix.lower() in _PICTURES else save_track)(output, track)
    if json:
        print_json(
            {"file": str(output), "seed": seed, "width": track.width, "height": track.height}
        )
    else:
        squares = f"{track.width}×{track.height}"
        print_facts({_("Track"): track.name, _("Squares"): squares, _("File"): output})
