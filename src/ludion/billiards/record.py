"""A match in a file: its settings, every shot with its result, and the cursor."""

import hashlib
import json
import unicodedata
from typing import Annotated, Any

from pydantic import Field

from ludion.base.documents import (
    DOCUMENT_LIMIT,
    Model,
    parse_json,
    save_document,
    unwrap,
    validate,
)
from ludion.base.errors import InputError, blaming
from ludion.base.files import FilePath, read_text
from ludion.base.words import _
from ludion.billiards.match import MAX_SHOTS, Match
from ludion.billiards.play import Play
from ludion.billiards.settings import MatchSettings

FORMAT = "ludion-billiards-match"
VERSION = 1


class Record(Model):
    """A match file's content. The checksum shows a slip of the editor; it is no signature."""

    settings: MatchSettings
    cursor: int
    shots: Annotated[tuple[Play, ...], Field(max_length=MAX_SHOTS)]
    checksum: str


def save_match(path: FilePath, match: Match) -> None:
    """Write a match with its whole history, atomically."""
    record = Record(settings=match.settings, cursor=match.cursor, shots=match.plays, checksum="")
    checksum = _checksum(record.model_dump(mode="json"))
    save_document(path, record.model_copy(update={"checksum": checksum}), FORMAT, VERSION)


def load_match(path: FilePath) -> Match:
    """Read a saved match. Its scores are those that were saved: nothing is simulated again."""
    with blaming(path):
        return match_from_json(parse_json(read_text(path, DOCUMENT_LIMIT)))


def match_from_json(data: dict[str, Any]) -> Match:
    """The match that a file's JSON object holds."""
    body = unwrap(data, FORMAT, VERSION)[1]
    record = validate(Record, body)
    if record.checksum != _checksum(body):
        raise InputError(
            _("This match was edited after it was saved. Undo the edit, or open another copy.")
        )
    match = Match(record.settings, record.shots)
    match.go_to(record.cursor)
    return match


def _checksum(body: dict[str, Any]) -> str:
    """A digest of the values alone: layout, key order and 1 for 1.0 make no difference."""
    content = {key: value for key, value in body.items() if key != "checksum"}
    text = unicodedata.normalize("NFC", json.dumps(content, ensure_ascii=False))
    values = json.loads(text, parse_int=float, parse_float=lambda number: float(number) + 0.0)
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
