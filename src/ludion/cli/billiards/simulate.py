"""`ludion billiards simulate`."""

import typer

app = typer.Typer()
