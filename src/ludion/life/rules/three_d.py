"""Rules for cells in a box: Golly's `3D4,5/5`, and Carter Bays' four digits for the same, 4555."""

import itertools
import re
from dataclasses import dataclass, field
from typing import ClassVar

from ludion.base.errors import InputError, excerpt
from ludion.base.words import _
from ludion.life.rules.rule import Rule

MAX_SIDE = 512

Triple = tuple[int, int, int]

_AROUND = [(x, y, z) for x, y, z in itertools.product((-1, 0, 1), repeat=3) if x or y or z]
OFFSETS: dict[str, list[Triple]] = {
    "moore": _AROUND,
    "faces": [offset for offset in _AROUND if offset.count(0) == 2],
    "edges": [offset for offset in _AROUND if offset.count(0) == 1],
    "corners": [offset for offset in _AROUND if offset.count(0) == 0],
    # The twelve spheres that touch one in the closest packing, sheared onto the cubic grid.
    "hexahedral": [
        offset for offset in _AROUND if offset.count(0) == 2 or sorted(offset) == [-1, 0, 1]
    ],
}

_SUFFIXES = {"moore": "", "faces": "F", "edges": "E", "corners": "C", "hexahedral": "H"}
_BY_SUFFIX = {suffix: name for name, suffix in _SUFFIXES.items()} | {"V": "faces"}
_COUNTS = r"(?:[0-9]{1,9}(?:\.\.[0-9]{1,9})?(?:,[0-9]{1,9}(?:\.\.[0-9]{1,9})?)*)?"
_GOLLY = re.compile(rf"3D({_COUNTS})/({_COUNTS})([FVECH]?)")
_BAYS = re.compile(r"(?:BAYS'?|LIFE)?\(?([0-9])([0-9])([0-9])([0-9])\)?")
_BOX = re.compile(r"([TP]?)(?:([0-9]{1,9})(?:[,X×]([0-9]{1,9})[,X×]([0-9]{1,9}))?)?")


@dataclass(frozen=True, kw_only=True, repr=False)
class Rule3D(Rule):
    """A rule in three dimensions, in a box that `wraps` or is closed.

    A box's size belongs to its pattern; `box` only asks `Pattern3D.with_rule` for another.
    """

    dimensions: ClassVar[int] = 3

    survivals: frozenset[int]
    births: frozenset[int]
    wraps: bool = True
    box: Triple | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.name if self.wraps else f"{self.name}:P"


def checked_box(width: int, height: int, depth: int) -> Triple:
    """The size of a box, unless it is beyond the limits."""
    if not all(1 <= side <= MAX_SIDE for side in (width, height, depth)):
        raise InputError(_("The sides of a box go from 1 to {most} cells.").format(most=MAX_SIDE))
    return width, height, depth


def parse_3d(text: str) -> Rule3D | None:
    """Read a rule and its box, as in `3D5..7/6F:P40`. Give None if it is not of this family."""
    name, _colon, box = "".join(text.split()).upper().replace("…", "..").partition(":")
    if digits := _BAYS.fullmatch(name):
        name = "3D{}..{}/{}..{}".format(*digits.groups())
    if not name.startswith("3D"):
        return None
    if not (parts := _GOLLY.fullmatch(name)):
        message = _("'{rule}' is not a 3D rule. Write survivals, then births, as in 3D5..7/6.")
        raise InputError(message.format(rule=excerpt(text)))
    if not (shape := _BOX.fullmatch(box)):
        raise InputError(_("A box is written :T40 if it wraps, or :P40,30,20 if it is closed."))
    neighbourhood = _BY_SUFFIX[parts[3]]
    survivals, births = (
        _read_counts(side, len(OFFSETS[neighbourhood])) for side in parts.groups()[:2]
    )
    if 0 in births:
        raise InputError(_("In a 3D rule, no cell can be born with 0 neighbours."))
    return Rule3D(
        name=f"3D{_spell_counts(survivals)}/{_spell_counts(births)}{_SUFFIXES[neighbourhood]}",
        neighbourhood=neighbourhood,
        survivals=survivals,
        births=births,
        wraps=shape[1] != "P",
        box=checked_box(*(int(side or shape[2]) for side in shape.groups()[1:]))
        if shape[2]
        else None,
    )


def _read_counts(text: str, most: int) -> frozenset[int]:
    counts: set[int] = set()
    for item in filter(None, text.split(",")):
        low, high = int(item.partition("..")[0]), int(item.rpartition("..")[2])
        if high > most:
            message = _("In this rule a cell has {most} neighbours, so it can't count {count}.")
            raise InputError(message.format(most=most, count=high))
        if low > high:
            raise InputError(_("The range {range} runs backwards.").format(range=item))
        counts.update(range(low, high + 1))
    return frozenset(counts)


def _spell_counts(counts: frozenset[int]) -> str:
    items = []
    for _lag, pairs in itertools.groupby(enumerate(sorted(counts)), lambda pair: pair[1] - pair[0]):
        run = [str(count) for _place, count in pairs]
        items += [f"{run[0]}..{run[-1]}"] if len(run) > 2 else run
    return ",".join(items)
