"""`ludion life run`."""

import typer

app = typer.Typer()
