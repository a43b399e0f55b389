"""The one gettext catalogue that every sentence for a person goes through.

Translate first and fill in after, with named fields: `_("Line {n}").format(n=n)`. A string
defined at import is marked with `N_` and passed to `_` when shown, as the language may change.
"""

import gettext
from pathlib import Path

CATALOGUES = Path(__file__).parent.parent / "locale"

_catalogue = gettext.NullTranslations()


def set_language(language: str) -> None:
    """Speak `language` from now on; one without a catalogue gives English."""
    global _catalogue
    _catalogue = gettext.translation("ludion", CATALOGUES, [language], fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Translate a message whose form depends on `count`."""
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate a word whose sense depends on `context` (a *run* in Life, or at billiards)."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark `message` for the catalogue without translating it yet."""
    return message
