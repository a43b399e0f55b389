"""The arguments that several Life commands take."""

from typing import Annotated

import typer

from ludion.base.words import _

PatternArgument = Annotated[
    str,
    typer.Argument(
        metavar="PATTERN", help=_("A file, - for standard input, a built-in name or an apgcode.")
    ),
]
RuleOption = Annotated[
    str | None,
    typer.Option(metavar="R", help=_("Replace the rule and its grid: B36/S23, Life:T80,60.")),
]
