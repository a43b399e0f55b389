"""`ludion race`."""

import typer

from ludion.base.words import _
from ludion.cli.race import network, replay, solve, tournament

app = typer.Typer(help=_("A car race through mazes."), no_args_is_help=True)
for _commands in (replay, solve, tournament, network):
    app.add_typer(_commands.app)
