"""`ludion billiards solve`."""

import typer

app = typer.Typer()
