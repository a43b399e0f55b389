"""`ludion race replay`."""

import typer

app = typer.Typer()
