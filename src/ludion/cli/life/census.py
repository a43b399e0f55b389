"""`ludion life census`."""

import typer

app = typer.Typer()
