"""Bring the French catalogue up to date with the source, and compile it.

Run it after changing any string, fill in the empty `msgstr` lines of the .po file, and run it
again.
"""

import io
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

SOURCE = Path(__file__).parents[1] / "src" / "ludion"
FRENCH = SOURCE / "locale" / "fr" / "LC_MESSAGES" / "ludion.po"


def read() -> Catalog:
    with FRENCH.open("rb") as file:
        return pofile.read_po(file, locale="fr")


def wanted() -> Catalog:
    """Every marked string of the source, untranslated."""
    template = Catalog()
    for file, _line, text, _comments, context in extract.extract_from_dir(SOURCE):
        template.add(text, locations=[(Path(file).as_posix(), None)], context=context)
    for message in template:
        message.flags.clear()
    return template


def compiled(catalogue: Catalog) -> bytes:
    buffer = io.BytesIO()
    mofile.write_mo(buffer, catalogue)
    return buffer.getvalue()


def main() -> None:
    catalogue = read()
    catalogue.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
    with FRENCH.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    FRENCH.with_suffix(".mo").write_bytes(compiled(read()))
    missing = sum(not message.string or not all(message.string) for message in catalogue)
    print(f"{len(catalogue)} strings, {missing} to translate in {FRENCH}")


if __name__ == "__main__":
    main()
