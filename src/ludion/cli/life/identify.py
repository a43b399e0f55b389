"""`ludion life identify`."""

import typer

app = typer.Typer()
