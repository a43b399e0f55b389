"""Classic positions to practise, each with its lesson and a model stroke."""

import itertools
from typing import NamedTuple

import numpy as np

from ludion.base.drawing import Point
from ludion.base.words import N_
from ludion.billiards.discipline import Discipline
from ludion.billiards.position import RED, SPOT, WHITE, Position
from ludion.billiards.referee import Task, rule_on
from ludion.billiards.scene import Scene
from ludion.billiards.shot import Shot
from ludion.billiards.simulate import simulate

_AIM_STEPS = 20


class Exercise(NamedTuple):
    """A position for the spot ball. Translate `title` and `lesson` when showing them.

    `stroke` is the model's azimuth, impulse, height, side and inclination, give or take `leeway`
    degrees of aim, which `demonstration` settles.
    """

    title: str
    lesson: str
    discipline: Discipline
    spot: Point
    red: Point
    white: Point
    stroke: tuple[float, float, float, float, float]
    leeway: float = 1.0

    @property
    def scene(self) -> Scene:
        """The position, on the match table."""
        position = Position({WHITE: self.white, SPOT: self.spot, RED: self.red})
        return Scene(position, discipline=self.discipline)

    def demonstration(self) -> Shot:
        """The model stroke, aimed at the middle of the widest run of aims that score."""
        task = Task.of(self.scene)
        azimuth, impulse, height, side, inclination = self.stroke
        model = Shot(
            azimuth=azimuth, impulse=impulse, height=height, side=side, inclination=inclination
        )
        aims = azimuth + np.linspace(-self.leeway, self.leeway, 2 * _AIM_STEPS + 1)

        def scores(shot: Shot) -> bool:
            return rule_on(task, simulate(task.position, shot, task.physics)).point

        shots = [model.replace(azimuth=round(aim, 2)) for aim in aims.tolist()]
        runs = [list(run) for scored, run in itertools.groupby(shots, scores) if scored]
        widest = max(runs, key=len, default=[model])
        return widest[len(widest) // 2]


EXERCISES = (
    Exercise(N_("x"), N_("x"), Discipline.PLAIN, (0, 0), (0.1, 0.1), (0.3, 0.3), (0, 0.3, 0, 0, 0)),
)
