"""Play one shot out."""

from collections.abc import Mapping, Sequence

from ludion.base.errors import InputError
from ludion.base.words import _
from ludion.billiards.engine import MAX_STEPS, begin, finish
from ludion.billiards.mechanics import place, strike
from ludion.billiards.physics import DEFAULT_PHYSICS, Physics
from ludion.billiards.position import Position
from ludion.billiards.shot import Motion, Shot
from ludion.billiards.state import ENDLESS, LOG_FULL, MOTION_FIELDS, new_workspace
from ludion.billiards.trajectory import Trajectory

LOG_GROWTH = 16
_FIRST_LOG_SIZE = 256
_VELOCITY_AND_SPIN = list(MOTION_FIELDS[3:])


def simulate(
    position: Mapping[str, Sequence[float]],
    shot: Shot | Mapping[str, Motion],
    physics: Physics = DEFAULT_PHYSICS,
) -> Trajectory:
    """Play `shot` from `position` until every ball is at rest.

    In place of a `Shot`, give a `Motion` for each ball that starts out moving.
    """
    start = position if isinstance(position, Position) else Position(position)
    start.check(physics)
    c, size, status = physics.constants, _FIRST_LOG_SIZE, LOG_FULL
    while status == LOG_FULL:
        work = new_workspace(len(start), size, size + len(start))
        for ball, (x, y) in zip(work.balls, start.values(), strict=True):
            place(ball, x, y, c)
        miscue = False
        if isinstance(shot, Shot):
            miscue = strike(work.balls[start.index(shot.ball)], *shot.numbers, c)
        else:
            for name, motion in shot.items():
                work.balls[_VELOCITY_AND_SPIN][start.index(name)] = motion.numbers(physics.model)
        begin(work, c)
        status = finish(work, c)
        size *= LOG_GROWTH
    if status == ENDLESS:
        raise InputError(endless_reason())
    progress = work.progress[0]
    return Trajectory(
        start,
        shot if isinstance(shot, Shot) else None,
        physics,
        shot.ball if isinstance(shot, Shot) else first_moving(start, shot),
        float(progress["t"]),
        miscue,
        work.log[: progress["logged"]].copy(),
        work.history[: progress["kept"]].copy(),
    )


def first_moving(position: Position, motions: Mapping[str, Motion]) -> str | None:
    """The first ball with a velocity, or failing that, with a spin that will set it going."""
    given = [name for name in position if name in motions]
    travelling = (name for name in given if any(motions[name].velocity))
    spinning = (name for name in given if any(motions[name].spin[:2]))
    return next(travelling, next(spinning, None))


def endless_reason() -> str:
    """Why a shot that reached the engine's cap has no result."""
    message = _("The balls still move after {most} events. Use less force or more friction.")
    return message.format(most=MAX_STEPS)
