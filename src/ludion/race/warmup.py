"""Compiles the race's kernels into the disk cache, ahead of their first use."""

from ludion.race.bots import Bot
from ludion.race.drivers import run_race
from ludion.race.maze import make_maze
from ludion.race.race import Race
from ludion.race.recording import Recording
from ludion.race.rules import Entrant, Rules


def _short_race(rules: Rules) -> Recording:
    race = Race(make_maze(2, 1), [Entrant(name="bot", kind="bot")], rules)
    return run_race(race, [Bot("easy")], max_seconds=rules.tick_seconds)


def for_play() -> None:
    """What a first race against bots needs."""
    _short_race(Rules())


def for_the_rest() -> None:
    """Bumps, traces and the search for the best line."""
    from ludion.race.optimiser import warm_up

    _short_race(Rules(bumps=True)).trace(0)
    warm_up()
