"""The `ludion` command. Its modules import a game only inside a command, to start quickly."""

import atexit
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence

from ludion.base import words
from ludion.base.errors import OUT_OF_MEMORY, LudionError, LudionWarning
from ludion.base.words import _

BAD_INPUT = 2
_ALLOCATIONS_A_COLLECTION = 50_000


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, and exit with its status."""
    if arguments is None:
        _prepare_the_process()
    arguments = _take_language(list(sys.argv[1:] if arguments is None else arguments))
    # Help texts are translated as these modules load, so the language comes first.
    from ludion.cli import console, usage
    from ludion.cli.app import app, with_implied_command

    # Generations and populations may run to more digits than Python prints by default.
    sys.set_int_max_str_digits(100_000)
    with warnings.catch_warnings():
        warnings.simplefilter("always", LudionWarning)
        warnings.showwarning = lambda message, *_place, **_more: console.warn(str(message))
        try:
            sys.exit(usage.run(app, with_implied_command(arguments)))
        except LudionError as error:
            cause = str(error)
        except MemoryError:
            cause = _(OUT_OF_MEMORY)
    console.err.print(console.plain(_("Error: {text}").format(text=cause)), style="red")
    sys.exit(BAD_INPUT)


def _prepare_the_process() -> None:
    # Collecting among the objects that imports make costs a short command a third of its time.
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal or pipe can take "×" or "é".


def _take_language(arguments: list[str]) -> list[str]:
    """Obey `--lang` wherever it stands, and return the other arguments."""
    for language in words.LANGUAGES:
        for spelling in (["--lang", language], [f"--lang={language}"]):
            for start in range(len(arguments)):
                if arguments[start : start + len(spelling)] == spelling:
                    del arguments[start : start + len(spelling)]
                    os.environ["LUDION_LANG"] = language
    words.set_language(words.asked_language() or words.system_language())
    return arguments
