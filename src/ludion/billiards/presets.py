"""Ready-made tables."""

from typing import NamedTuple

from ludion.base.words import N_
from ludion.billiards.physics import Physics


class Preset(NamedTuple):
    """A named `Physics`. Translate `label` when showing it."""

    label: str
    physics: Physics


PRESETS = {
    "match": Preset(N_("Match table"), Physics()),
    "new-cloth": Preset(N_("New cloth"), Physics(sliding_friction=0.17)),
    "slow-club": Preset(N_("Slow club table"), Physics(rolling_friction=0.009)),
    "textbook": Preset(N_("Textbook constants"), Physics()),
}
