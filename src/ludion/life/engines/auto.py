"""Choosing the engine for the plane as the pattern runs, by timing them."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ludion.base.errors import LudionError
from ludion.life.cells import Cells, Quadtree
from ludion.life.engines.engine import Budget, Engine, MemoryCapError
from ludion.life.rules import Rule

MakeEngine = Callable[[Any, Budget], Engine]

_STEPPER_SHARE_OF_MEMORY = 0.25
# What it takes, roughly, to hand a pattern over.
_HANDOVER_SECONDS = 1e-3
_PATCH_SECONDS = 3e-7
# A quadtree that would take longer than this to expand starts on the jumper.
_VAST_SECONDS = 0.05
# A leader runs this many times as long as the next trial, so that trials cost little...
_LEAD = 12
# ...but only as long as the trial, if it is the stepper and has this many trials' time to go.
_HOPELESS = 200
_LONGER = 2


@dataclass
class _Stint:
    """The time that an engine has run since it was last judged, and the generations done in it."""

    seconds: float = 0
    generations: int = 0

    def beats(self, other: "_Stint") -> bool:
        return self.generations * _ticks(other.seconds) > other.generations * _ticks(self.seconds)

    def within(self, generations: int, seconds: float) -> bool:
        """Whether, at this pace, so many generations take no more than so many seconds."""
        return not _Stint(seconds, generations).beats(self)


def _ticks(seconds: float) -> int:
    # Generations can be too many for a float.
    return round(seconds * 1e9)


def _handover_seconds(cells: Cells) -> float:
    return _HANDOVER_SECONDS + _PATCH_SECONDS * min(cells.patch_count, 1 << 62)


class Switching(Engine):
    """Runs whichever is faster, of a `stepper` that visits every generation and a `jumper`.

    No look at a pattern tells whether HashLife will fly or crawl, and that changes as it runs. So
    now and then the other engine is given a trial, each longer than the last, and takes the lead
    if it beats the leader's pace. A trial's generations count like any others. If one engine runs
    out of memory, the other takes over.
    """

    def __init__(self, rule: Rule, budget: Budget, stepper: MakeEngine, jumper: MakeEngine) -> None:
        super().__init__(rule, budget)
        share = int(budget.memory * _STEPPER_SHARE_OF_MEMORY)
        self._stepper = stepper(rule, budget._replace(memory=share))
        self._jumper = jumper(rule, budget._replace(memory=budget.memory - share))
        self._running = self._leader = self._stepper
        self._prepared: set[Engine] = set()
        self.name = self._running.name

    def prepare(self) -> None:
        """Compile the kernels of both engines."""
        for engine in (self._stepper, self._jumper):
            self._prepare(engine)

    def _prepare(self, engine: Engine) -> None:
        # Done apart, so that compiling does not count against an engine's pace.
        if engine not in self._prepared:
            engine.prepare()
            self._prepared.add(engine)

    def _other(self, engine: Engine) -> Engine:
        return self._jumper if engine is self._stepper else self._stepper

    def load(self, cells: Cells, generation: int) -> None:
        """Start again from `cells`, on the engine that leads unless they are a vast quadtree."""
        self._generation = generation
        self._stuck: Engine | None = None
        self._trial_seconds = 2 * _handover_seconds(cells)
        if isinstance(cells, Quadtree) and _handover_seconds(cells) > _VAST_SECONDS:
            self._leader = self._jumper
        if not (self._hand(cells, self._leader) or self._hand(cells, self._other(self._leader))):
            raise MemoryCapError(self.budget.memory)
        self._leader = self._running

    def _hand(self, cells: Cells, engine: Engine) -> bool:
        """Have `engine` go on from `cells`, and say whether it can."""
        self._stint = _Stint()
        self._prepare(engine)
        try:
            engine.load(cells, self._generation)
        except LudionError:
            return False
        self._running, self.name = engine, engine.name
        return True

    def advance(self, steps: int, deadline: float) -> int:
        """Advance on the running engine, after judging it if that is due."""
        if self._running is self._leader:
            self._consider_trial(steps)
        elif self._stint.seconds >= self._trial_seconds:
            self._end_trial()
        start = time.perf_counter()
        try:
            done = self._running.advance(steps, min(deadline, start + self._trial_seconds / 2))
        except MemoryCapError:
            self._take_over()
            return 0
        self._stint.seconds += time.perf_counter() - start
        self._stint.generations += done
        self._generation += done
        if done:
            self._stuck = None
        return done

    def _consider_trial(self, steps: int) -> None:
        stint, trial = self._stint, self._trial_seconds
        hopeless = self._leader is self._stepper and not stint.within(steps, _HOPELESS * trial)
        if stint.seconds < (trial if hopeless else _LEAD * trial):
            return
        if stint.within(steps, _LEAD * trial) and steps > stint.generations // _HOPELESS:
            return  # The end is too near for a change to pay.
        cells = self._running.snapshot()
        self._trial_seconds = max(trial, 2 * _handover_seconds(cells))
        if self._trial_seconds <= _LONGER * trial:
            self._pace = stint
            self._hand(cells, self._other(self._leader))

    def _end_trial(self) -> None:
        self._trial_seconds *= _LONGER
        if self._stint.beats(self._pace) or not self._hand(self._running.snapshot(), self._leader):
            self._leader, self._stint = self._running, _Stint()

    def _take_over(self) -> None:
        """Replace an engine that is out of memory, unless the other is too."""
        other = self._other(self._running)
        if self._stuck is other or not self._hand(self._running.snapshot(), other):
            raise MemoryCapError(self.budget.memory) from None
        self._stuck, self._leader = self._other(other), other
        self._trial_seconds *= _LONGER

    def snapshot(self) -> Cells:
        """The cells now. The time that it takes counts against the engine."""
        start = time.perf_counter()
        cells = self._running.snapshot()
        self._stint.seconds += time.perf_counter() - start
        return cells
