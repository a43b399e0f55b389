"""One entry in a match's history."""

import enum
from typing import Self

from pydantic import model_validator

from ludion.base.documents import Model
from ludion.base.errors import InputError
from ludion.base.words import N_, _
from ludion.billiards.referee import Verdict
from ludion.billiards.shot import Shot
from ludion.billiards.spotting import BALLS


class Choice(enum.StrEnum):
    """What a player may ask for before a stroke."""

    GIVE_BREAK = "give the break"
    OTHER_SPOT = "other start spot"
    RESPOT = "respot"

    @property
    def label(self) -> str:
        """The request, in words."""
        return _(_CHOICES[self])


_CHOICES = {
    Choice.GIVE_BREAK: N_("Let the other player break"),
    Choice.OTHER_SPOT: N_("Other start spot"),
    Choice.RESPOT: N_("Respot the balls"),
}


class Play(Model):
    """One shot of a match: what was asked for and played, and what came of it.

    A ball's final position is None if it left the table.
    """

    choices: tuple[Choice, ...] = ()
    position: dict[str, tuple[float, float]]
    shot: Shot
    final_positions: dict[str, tuple[float, float] | None]
    verdict: Verdict

    @model_validator(mode="after")
    def _has_the_three_balls(self) -> Self:
        if not {*self.position} == {*self.final_positions} == {*BALLS, self.shot.ball} == {*BALLS}:
            raise InputError(_("A match is played with the balls white, spot and red."))
        return self
