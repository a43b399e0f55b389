"""Runs Typer in the user's language. It has no catalogue, so we translate what it has written."""

import io
import re
from collections.abc import Sequence
from typing import Any

import typer

from ludion.base.words import N_, _
from ludion.cli import console

INTERRUPTED = 130

_PHRASES = (
    N_("Usage:"),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("COMMAND [ARGS]"),
    N_("[default:"),
    N_("[required]"),
    N_("Show this message and exit."),
    N_("Try '{command}' for help."),
    N_("No such command '{name}'."),
    N_("Did you mean '{word}'?"),
    N_("Missing command."),
    N_("Missing argument"),
    N_("Missing option"),
    N_("No such option:"),
    N_("(Possible options:"),
    N_("Option '{name}' requires an argument."),
    N_("Option '{name}' does not take a value."),
    N_("Got unexpected extra argument(s)"),
    N_("Invalid value for '{name}':"),
    N_("Input should be a valid integer, unable to parse string as an integer"),
    N_("Input should be less than or equal to"),
    N_("Input should be greater than or equal to"),
    N_("Value error, '{value}' is not one of"),
    N_("Error:"),
)


def run(app: typer.Typer, arguments: Sequence[str]) -> int:
    """Run a command, and return its exit status."""
    root = typer.main.get_command(app)
    _translate_help(root)
    try:
        return int(root.main(arguments, prog_name="ludion", standalone_mode=False) or 0)
    except typer.Abort:
        return INTERRUPTED
    except typer.TyperException as error:
        complaint: Any = error
        shown = io.StringIO()
        complaint.show(shown)
        console.err.print(console.plain(_translated(shown.getvalue())), end="")
        return error.exit_code


def _translate_help(command: Any) -> None:
    in_english = command.get_help
    command.get_help = lambda context: _translated(in_english(context))
    for subcommand in getattr(command, "commands", {}).values():
        _translate_help(subcommand)


def _translated(text: str) -> str:
    for phrase in _PHRASES:
        if _(phrase) != phrase:
            text = _replaced(text, phrase)
    return text


def _replaced(text: str, phrase: str) -> str:
    pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.*?)", re.escape(phrase)).replace(r"\ ", r"\s+")
    return re.sub(pattern, lambda found: _(phrase).format(**found.groupdict()), text)
