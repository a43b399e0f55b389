"""`ludion billiards fit`."""

import typer

app = typer.Typer()
