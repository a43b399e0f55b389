"""Patterns that live under other rules than Conway's."""

from ludion.base.words import N_
from ludion.life.library.classic import Classic, Kind

OTHER_RULES = (
    Classic(
        Kind.REPLICATOR,
        N_("HighLife replicator"),
        N_(
            "In HighLife, twelve generations turn it into two copies of itself, and each copy "
            "does the same."
        ),
        "2b3o$bo2bo$o3bo$o2bo$3o!",
        period=12,
        rule="B36/S23",
        finder="Nathan Thompson",
        aliases=("replicator",),
    ),
    Classic(
        Kind.REPLICATOR,
        N_("Replicating smile"),
        N_(
            "Under the Replicator rule any drawing is copied: this one eight times, after eight "
            "generations."
        ),
        "bo3bo$bo3bo2$o5bo$b5o!",
        period=8,
        rule="B1357/S1357",
    ),
    Classic(
        Kind.SPACESHIP,
        N_("Moon"),
        N_(
            "In Seeds no cell survives, but these four are reborn one step ahead: the speed of "
            "light."
        ),
        "b2o$o2bo!",
        "xq1_69",
        period=1,
        shift=(0, -1),
        rule="B2/S",
    ),
    Classic(
        Kind.SPACESHIP,
        N_("Day & Night ship"),
        N_(
            "It swims two cells in 14 generations, under a rule where dead and live cells behave "
            "alike."
        ),
        "2bo$b3o$5o$2bo$b3o!",
        "xq14_4dvd4",
        period=14,
        shift=(0, 2),
        rule="B3678/S34678",
    ),
    Classic(
        Kind.OSCILLATOR,
        N_("Block bar"),
        N_(
            "Under the 2x2 rule, a pattern of blocks stays a pattern of blocks. This one has "
            "period 14."
        ),
        "12o$12o!",
        "xp14_vvzvvz33",
        period=14,
        rule="B36/S125",
    ),
    Classic(
        Kind.OSCILLATOR,
        N_("Hexagonal flipper"),
        N_(
            "On a honeycomb each cell has six neighbours. These two give birth to the pair that "
            "lies across them, and die."
        ),
        "2o!",
        period=2,
        rule="B2/S34H",
    ),
    Classic(
        Kind.SPACESHIP,
        N_("Brian's Brain glider"),
        N_(
            "In Brian's Brain a cell fires, rests, and is ready again. Two firing cells flee from "
            "two resting ones."
        ),
        "2A$2B!",
        period=1,
        shift=(0, -1),
        rule="/2/3",
    ),
    Classic(
        Kind.OSCILLATOR,
        N_("WireWorld clock"),
        N_(
            "An electron runs round a loop, and sends a copy of itself down the wire every twelve "
            "generations."
        ),
        ".2CBAC$C5.9CBA10CB$.5C!",
        period=12,
        rule="WireWorld",
    ),
)
