"""`ludion race network`."""

import typer

app = typer.Typer()
