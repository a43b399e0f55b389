"""Small tracks drawn in text, and ways to run the optimiser without watching a clock."""

import numpy as np

from ludion.race import NORMAL, Track, replay
from ludion.race.optimiser import search
from ludion.race.squares import GOAL, ROAD, WALL

PATIENCE = 120  # seconds

BEND = """
    ######
    #*...#
    ####.#
    #....#
    #.####
    #...!#
    ######
"""


def drawn(picture, scale=1):
    """A track in which each character is `scale` squares wide; the start is in its middle."""
    letters = np.array([list(row) for row in picture.split()])
    squares = np.select([letters == "#", letters == "!"], [WALL, GOAL], ROAD)
    row, column = np.argwhere(letters == "*")[0] * scale + scale // 2
    return Track(np.kron(squares, np.ones((scale, scale), int)), (column, row))


def result_of(job):
    """What a generator returns."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        return end.value


def lap_under(track, steps, physics=NORMAL, **options):
    """Search until there is a lap of fewer than `steps`, and return it once replay agrees."""
    for progress in search(track, PATIENCE, physics=physics, **{"threads": 1} | options):
        if progress.best is not None and len(progress.best) < steps:
            run = replay(track, progress.best, physics)
            assert (run.outcome, run.steps) == ("goal", len(progress.best))
            return progress.best
    raise AssertionError(f"the best lap took {progress.best and len(progress.best)} steps")
