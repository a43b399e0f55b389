"""The tree of commands."""

import typer

from ludion.base.words import _
from ludion.cli import billiards, life, race

app = typer.Typer(
    help=_("The Game of Life, carom billiards and a maze race."),
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(life.app, name="life")
app.add_typer(billiards.app, name="billiards")
app.add_typer(race.app, name="race")
