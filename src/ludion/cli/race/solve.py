"""`ludion race solve`."""

import typer

app = typer.Typer()
