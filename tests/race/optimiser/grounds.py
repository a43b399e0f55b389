"""A small track drawn in text, and ways to run the optimiser without watching a clock."""

from ludion.race import NORMAL, replay
from ludion.race.optimiser import search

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


def returned_by(job):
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
