"""A batch: the census of a range of soups. It is the same work on a thread as on a cluster."""

import threading
import time
from collections import Counter, defaultdict
from typing import Any, NamedTuple

import numpy as np

from ludion.base.arrays import Array
from ludion.life.census import settle, shapes
from ludion.life.census.objects import namer_for
from ludion.life.census.orbit import next_phase
from ludion.life.census.tally import (
    GROWING,
    LONGEST_KEPT,
    SAMPLES_KEPT,
    UNSETTLED,
    Census,
    Methuselah,
    census_rule,
)
from ludion.life.census.window import window_routine
from ludion.life.rules import LIFE, TwoStateRule

# A soup may look calm at a reading by chance, so its last change is sought this much further on.
_CALM_MARGIN = 2 * settle.INTERVAL

_this_thread = threading.local()


class End(NamedTuple):
    """How one pattern ends: when it settled and into what, or how far it was followed."""

    settled: bool
    growing: bool
    generation: int
    objects: dict[str, int]


class Settler:
    """Settles the soups of one rule, for one thread."""

    def __init__(self, rule: TwoStateRule) -> None:
        self.rule = rule
        self._namer = namer_for(rule)
        self._routine = window_routine(rule.tables)
        self._bench = settle.new_bench(self._namer.tables, self._routine.address)

    def settle(self, soups: Array, first: int) -> tuple[Array, Counter[str], dict[str, set[int]]]:
        """How each soup ends, the objects in them all, and the first soups that hold each."""
        endings = np.zeros(len(soups), settle.ENDING)
        objects: Counter[str] = Counter()
        samples: defaultdict[str, set[int]] = defaultdict(set)
        done = 0
        while done < len(soups):
            shapes.forget(self._bench.shapes)
            done += settle.settle_soups(*self._bench, soups[done:], first + done, endings[done:])
            for cells, width, count, holders in shapes.counted(self._bench.shapes):
                for code in self._namer.objects_in(cells, width, settle.MAX_PERIOD):
                    objects[code] += count
                    samples[code].update(holders)
        return endings, objects, samples

    def follow(self, cells: Array) -> End:
        """Run one pattern to its end."""
        (ending,), objects, _samples = self.settle(cells[None], 0)
        if ending["fate"] == settle.SETTLED:
            return End(True, False, self._lifespan(cells, ending), objects)
        reached = int(self._bench.run["reading"]) * settle.INTERVAL
        return End(False, bool(ending["fate"] == settle.GROWING), reached, {})

    def _lifespan(self, soup: Array, ending: Any) -> int:
        """The generation from which a settled soup's population repeats."""
        calm, period = int(ending["calm"]), int(ending["period"])
        if not period:
            return calm
        starts = [soup]
        if not self.rule.alternates:
            # The board shows only every other generation: the others come from a second run.
            starts.append(next_phase(soup, self._namer.tables[0])[0])
        back, start = settle.INTERVAL, None
        while start != 0:
            start, back = max(calm - back, 0), 4 * back
            changes = []
            for parity, cells in enumerate(starts):
                counts = np.empty((calm + _CALM_MARGIN + period - start) // 2, np.int64)
                readings = start // settle.INTERVAL
                settle.replay(*self._bench, cells, ending["careful"], readings, counts)
                changed = np.flatnonzero(counts[: -period // 2] != counts[period // 2 :])
                changes += (start + parity + 2 * changed).tolist()
            if changes:
                return int(max(changes)) + 2 // len(starts)
        return 0

    def longest(self, soups: Array, first: int, endings: Array, floor: int) -> list[Methuselah]:
        """The longest-lived soups, among those that last `floor` generations at least."""
        found: list[Methuselah] = []
        for place in np.argsort(-endings["calm"], kind="stable").tolist():
            if endings["calm"][place] + _CALM_MARGIN < floor:
                break
            if endings["fate"][place] == settle.SETTLED:
                lifespan = self._lifespan(soups[place], endings[place])
                found.append(Methuselah(soup=first + place, lifespan=lifespan))
                found = sorted(found, key=lambda m: (-m.lifespan, m.soup))[:LONGEST_KEPT]
                if len(found) == LONGEST_KEPT:
                    floor = max(floor, found[-1].lifespan)
        return found


def prepare() -> None:
    """Compile or load every kernel of the census."""
    Settler(LIFE).follow(np.ones((1, 3), np.uint8))


def count_batch(recipe: dict[str, Any], first: int, count: int, floor: int) -> dict[str, Any]:
    """The census of `count` soups from number `first`, in plain data like its arguments.

    Lifespans below `floor` may be left out. A batch of no soups only readies the kernels.
    """
    if not count:
        prepare()
    started = time.perf_counter()
    census = Census(**recipe)
    rule = census_rule(census.rule)
    settler = getattr(_this_thread, "settler", None)
    if settler is None or settler.rule != rule:
        settler = _this_thread.settler = Settler(rule)
    soups = census.soup_cells(first, count)
    endings, objects, samples = settler.settle(soups, first)
    odd = {}
    for key, fate in ((GROWING, settle.GROWING), (UNSETTLED, settle.UNSETTLED)):
        samples[key] = set((first + np.flatnonzero(endings["fate"] == fate)).tolist())
        odd[key] = len(samples[key])
    return odd | {
        "soups": count,
        "objects": dict(objects),
        "samples": {key: sorted(some)[:SAMPLES_KEPT] for key, some in samples.items() if some},
        "longest": [found.model_dump() for found in settler.longest(soups, first, endings, floor)],
        "run_seconds": time.perf_counter() - started,
    }
