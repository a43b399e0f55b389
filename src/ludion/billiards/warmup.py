"""Compile the kernels ahead of need, into the disk cache."""

from ludion.billiards.judge import is_point
from ludion.billiards.position import Position
from ludion.billiards.shot import Shot
from ludion.billiards.simulate import simulate


def for_play() -> None:
    """Compile what it takes to play, judge and show a shot."""
    trajectory = simulate(Position.opening(), Shot(azimuth=90.0, impulse=0.5))
    trajectory.sample([0.0])
    is_point(trajectory)


def for_the_rest() -> None:
    """Compile the coach and the opponent."""
