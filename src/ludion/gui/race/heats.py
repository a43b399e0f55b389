"""Gets a race or a replay ready for the stage. It can take seconds, so a worker does it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ludion.base.errors import InputError, blaming
from ludion.base.words import _
from ludion.gui.race.choices import Choices
from ludion.race import (
    RALLY,
    ROLL,
    Bot,
    Driver,
    Entrant,
    Physics,
    Race,
    Recording,
    Rules,
    Trace,
    Track,
    load_recording,
)
from ludion.race.archive import best_ghost
from ludion.race.bots import plan_ahead
from ludion.race.dashboard import clock_text
from ludion.race.drivers import Keyboard
from ludion.race.ghost import Ghost
from ludion.race.playback import RacePlayback, TracePlayback
from ludion.race.rules import MAX_CARS, fit_name
from ludion.race.scene import Scene
from ludion.race.session import LocalSession, Session

# A user's own driver: its name, and what makes a fresh one.
Guest = tuple[str, Callable[[], Driver]]
# A trace to race against, and its name.
Rival = tuple[Trace, str]


@dataclass(frozen=True)
class Heat:
    """A session and its scene. `remark` is something that the user should know about it."""

    session: Session
    scene: Scene
    remark: str = ""
    best_seconds: float | None = None


def local_race(
    track: Track, choices: Choices, guests: Sequence[Guest], rival: Rival | None, seed: int
) -> Heat:
    """A race between the people, then the guests, then as many of the bots as there is room for."""
    seats: list[tuple[Entrant, Driver]] = [
        (Entrant(name=choices.player_name(player)), Keyboard()) for player in range(choices.players)
    ]
    seats += [(Entrant(name=fit_name(name), kind="bot"), make()) for name, make in guests]
    seats += [
        (Entrant(name=name, kind="bot"), Bot(level, seed + seat))
        for seat, (name, level) in enumerate(choices.bot_seats())
    ]
    entrants, drivers = zip(*seats[:MAX_CARS], strict=True)
    race = Race(track, entrants, choices.rules)
    _warm_up(race, drivers)

    best = best_ghost(race, _("Best run"))
    ghosts = [best] if best and choices.ghost else []
    if rival:
        ghosts.append(
            Ghost.of_trace(fit_name(rival[1]), track, rival[0], _physics(rival[0], race.rules))
        )
    session = LocalSession(race, drivers)
    seconds = best.steps / race.rules.steps_per_second if best and best.steps else None
    return Heat(session, Scene(race, session.players, ghosts), _obstacle(race), seconds)


def _warm_up(race: Race, drivers: Sequence[Driver]) -> None:
    """Load the kernels and let the bots make their first plans, so that the start is smooth."""
    race.copy().advance([ROLL] * len(drivers))
    for car, driver in enumerate(drivers):
        plan_ahead(driver, race, car)


def _obstacle(race: Race) -> str:
    try:
        race.track.check_solvable(
            any_side=race.rules.walls == "arcade" and not race.track.is_circuit
        )
    except InputError as error:
        return str(error)
    return ""


def _physics(trace: Trace, rules: Rules) -> Physics | None:
    """A trace doesn't say which rally it is for, so the chosen one is taken."""
    if not trace.rally:
        return None
    return RALLY if rules.physics == "normal" else rules.car_physics


def race_replay(source: Recording | Path) -> Heat:
    """A recorded race, checked against its checksums."""
    with blaming(source if isinstance(source, Path) else None):
        playback = RacePlayback(load_recording(source) if isinstance(source, Path) else source)
    remark = ""
    if playback.mismatch is not None:
        message = _(
            "This replay no longer matches the recorded race by {time}. The file was changed, "
            "or made with other physics; the results saved in it still stand."
        )
        remark = message.format(
            time=clock_text(playback.mismatch * playback.race.rules.tick_seconds)
        )
    return Heat(playback, Scene(playback.race, []), remark)


def trace_replay(track: Track, trace: Trace, name: str, rules: Rules) -> Heat:
    """A trace on a track, with a word of warning if it doesn't reach the goal there."""
    playback = TracePlayback(name, track, trace, _physics(trace, rules))
    remark = ""
    if playback.run.outcome == "crash":
        message = _("On “{track}” this trace crashes at step {steps}. Is it for another track?")
        remark = message.format(track=track.name, steps=playback.run.steps)
    return Heat(playback, Scene(playback.race, []), remark)
