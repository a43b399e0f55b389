"""The `ludion` command. Its modules import a game only inside a command, to start quickly."""

import sys
import warnings
from collections.abc import Sequence

from ludion.base.errors import LudionError, LudionWarning
from ludion.base.words import _

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, and exit with its status."""
    from ludion.cli import console
    from ludion.cli.app import app

    # Generations and populations may run to more digits than Python prints by default.
    sys.set_int_max_str_digits(100_000)
    with warnings.catch_warnings():
        warnings.simplefilter("always", LudionWarning)
        warnings.showwarning = lambda message, *_place, **_more: console.warn(str(message))
        try:
            app(sys.argv[1:] if arguments is None else list(arguments), prog_name="ludion")
        except LudionError as error:
            console.err.print(console.plain(_("Error: {text}").format(text=error)), style="red")
            sys.exit(BAD_INPUT)
