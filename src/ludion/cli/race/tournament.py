"""`ludion race tournament`."""

import typer

app = typer.Typer()
