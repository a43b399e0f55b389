"""`ludion life convert`."""

import typer

app = typer.Typer()
