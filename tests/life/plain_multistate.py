"""Multi-state rules the plain way, on a dict from (x, y) to state."""

import functools
import itertools
from collections import Counter

from ludion.life.rules import GenerationsRule, HistoryRule, RangeRule
from tests.life.plain import BLOCK, shown_at

WITHIN = {
    "moore": lambda dx, dy, r: True,
    "von neumann": lambda dx, dy, r: abs(dx) + abs(dy) <= r,
    "disc": lambda dx, dy, r: dx * dx + dy * dy <= r * r + r,
    "hexagonal": lambda dx, dy, r: abs(dx - dy) <= r,
}


def states_of(pattern):
    xs, ys, states = (part.tolist() for part in pattern.cells.coordinates())
    left, top = pattern.bounds[:2] if pattern.bounds else (0, 0)
    return {(left + x, top + y): state for x, y, state in zip(xs, ys, states, strict=True)}


def fade(state, born, survives, states):
    if state == 0:
        return int(born)
    return 1 if state == 1 and survives else (state + 1) % states


def lives(base, alive):
    return base.table[int("".join("01"[alive(offset)] for offset in BLOCK), 2)]


@functools.cache
def offsets_of(rule):
    span, within = range(-rule.reach, rule.reach + 1), WITHIN[rule.neighbourhood]
    return [d for d in itertools.product(span, span) if d != (0, 0) and within(*d, rule.reach)]


def after_count(rule, state, count):
    born, survives = (any(count in span for span in side) for side in (rule.births, rule.survivals))
    return fade(state, born, survives, rule.states)


def next_state(rule, around):
    """`around` maps each offset of the 3×3 block to its state."""
    state = around[0, 0]
    if isinstance(rule, RangeRule):
        return after_count(rule, state, sum(around[offset] == 1 for offset in offsets_of(rule)))
    if isinstance(rule, GenerationsRule):
        alive = lives(rule.base, lambda offset: around[offset] == 1)
        return fade(state, alive, alive, rule.states)
    assert isinstance(rule, HistoryRule)
    alive = lives(rule.base, lambda offset: around[offset] % 2)
    if state % 2:
        walled = any(s == 6 and WITHIN[rule.neighbourhood](*at, 1) for at, s in around.items())
        return state if alive and not walled else 2 if state == 1 else 4
    return {0: 1, 2: 1, 4: 3, 6: 6}[state] if alive else state


def step_locally(cells, world, transition):
    near = {shown_at(x + dx, y + dy, world) for x, y in cells for dx, dy in BLOCK} - {None}
    later = {
        (x, y): transition({d: cells.get(shown_at(x + d[0], y + d[1], world), 0) for d in BLOCK})
        for x, y in near
    }
    return {cell: state for cell, state in later.items() if state}


def step_by_counts(cells, rule):
    """Each live cell adds one to those around it, which is right where no edge is twisted."""
    offsets, world = offsets_of(rule), rule.topology
    live = [cell for cell, state in cells.items() if state == 1]
    counts = Counter(shown_at(x + dx, y + dy, world) for x, y in live for dx, dy in offsets)
    near = {*cells, *counts} - {None}
    later = {cell: after_count(rule, cells.get(cell, 0), counts[cell]) for cell in near}
    return {cell: state for cell, state in later.items() if state}


def plain_run(cells, rule, steps, transition=None):
    """`transition`, a function of the 3×3 block, stands for a rule file."""
    local = transition or functools.partial(next_state, rule)
    for _step in range(steps):
        if rule.reach == 1:
            cells = step_locally(cells, rule.topology, local)
        else:
            cells = step_by_counts(cells, rule)
    return cells
