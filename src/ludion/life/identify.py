"""What a pattern is: a still life, an oscillator or a spaceship, or what becomes of it.

The pattern is watched, a generation at a time, for a shape that it has had before. That serves
every rule and world, but never ends if a ship leaves; so on the two-state plane the census's
kernels take over after a while, and take the ash apart object by object.
"""

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from ludion.base.errors import InputError
from ludion.base.words import N_, _, ngettext, number
from ludion.life import library
from ludion.life.pattern import Pattern
from ludion.life.rect import Rect
from ludion.life.rules import TwoStateRule
from ludion.life.topology import PLANE
from ludion.life.universe import Universe

DEFAULT_LIMIT = 100_000
MAX_LIMIT = 1_000_000
MAX_POPULATION = 1_000_000

_FIRST_LOOK = 256  # generations watched before the census's kernels are called on
_ASH_SIDE = 1024  # the widest pattern that they are given
_CODE_AREA = 1 << 20  # the largest bounds that get an apgcode
_SPARSEST_ARRAY = 256  # cells of the bounds to a live one, beyond which a list is quicker

_KINDS = {
    "empty": N_("Empty"),
    "still life": N_("Still life"),
    "oscillator": N_("Oscillator"),
    "spaceship": N_("Spaceship"),
    "dies": N_("Dies out"),
    "settles": N_("Settles"),
    "unsettled": N_("Did not settle"),
}


@dataclass(frozen=True)
class Identity:
    """What `identify` found.

    `kind` is "still life", "oscillator" or "spaceship" if the pattern comes back as it is, moved
    by `dx` and `dy`, after `period` generations. Otherwise it is "empty"; or it "dies" or
    "settles" after `generation` generations, into ash of that `period` which holds `objects`
    (apgcode: count); or it is still "unsettled" after them, and perhaps plainly `growing`.
    """

    kind: str
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    apgcode: str | None = None
    name: str | None = None
    generation: int = 0
    growing: bool = False
    objects: dict[str, int] = field(default_factory=dict)
    rule: str = "B3/S23"

    @property
    def speed(self) -> str:
        """A spaceship's speed as hobbyists write it, such as c/4, 2c/7 or (2,1)c/6; else ""."""
        if not self.period or not (self.dx or self.dy):
            return ""
        short, long = sorted((abs(self.dx or 0), abs(self.dy or 0)))
        if short not in (0, long):
            return f"({long},{short})c/{self.period}"
        common = math.gcd(long, self.period)
        cells, generations = long // common, self.period // common
        return f"{cells if cells > 1 else ''}c{f'/{generations}' if generations > 1 else ''}"

    def describe(self) -> str:
        """The finding in a sentence, translated."""
        sentence = self._sentence().format(speed=self.speed, **vars(self))
        if self.name:
            return _("{name}: {finding}").format(name=self.name, finding=sentence)
        return sentence

    def _sentence(self) -> str:
        if self.growing:
            return _("It was still growing after {generation:,} generations.")
        if self.kind == "settles" and not self.generation:
            return _("Several objects that never meet, and do not move together.")
        return {
            "empty": _("There are no live cells."),
            "still life": _("A still life."),
            "oscillator": _("An oscillator of period {period}."),
            "spaceship": _(
                "A spaceship of period {period} and speed {speed}, which moves by ({dx}, {dy})."
            ),
            "dies": ngettext(
                "It dies out after {generation:,} generation.",
                "It dies out after {generation:,} generations.",
                self.generation,
            ),
            "settles": ngettext(
                "It settles after {generation:,} generation, with period {period}.",
                "It settles after {generation:,} generations, with period {period}.",
                self.generation,
            ),
            "unsettled": _("It did not settle within the limit of {generation:,} generations."),
        }[self.kind]

    def facts(self) -> dict[str, str]:
        """The details that apply, under translated labels."""
        ash = (
            f"{count} × {library.name_of(code, self.rule) or code}"
            for code, count in self.objects.items()
        )
        facts = {
            _("Kind"): _(_KINDS[self.kind]),
            _("Name"): self.name,
            _("Generations"): self.generation and number(self.generation, ","),
            _("Period"): self.period,
            _("Displacement"): self.speed and f"({self.dx}, {self.dy})",
            _("Speed"): self.speed,
            _("apgcode"): self.apgcode,
            _("Objects"): ", ".join(ash),
        }
        return {label: str(value) for label, value in facts.items() if value}


def identify(
    pattern: Pattern, limit: int = DEFAULT_LIMIT, cancelled: Callable[[], bool] | None = None
) -> Identity:
    """Find what a pattern is, or becomes within `limit` generations, under its own rule.

    If `cancelled()` turns true, the answer is "unsettled" at the generation reached.
    """
    steps = identifying(pattern, limit)
    while not isinstance(step := next(steps), Identity):
        if cancelled and cancelled():
            return Identity("unsettled", generation=round(step * limit), rule=str(pattern.rule))
    return step


def identifying(pattern: Pattern, limit: int = DEFAULT_LIMIT) -> Iterator[float | Identity]:
    """`identify` step by step: the share of `limit` done so far, many times, then the answer."""
    if not isinstance(pattern, Pattern):
        raise InputError(_("Only a two-dimensional pattern can be identified."))
    if not 1 <= limit <= MAX_LIMIT:
        raise InputError(_("The limit is from 1 to {most:,} generations.").format(most=MAX_LIMIT))
    if pattern.population > MAX_POPULATION:
        message = _("A pattern of more than {most:,} live cells can't be identified.")
        raise InputError(message.format(most=MAX_POPULATION))
    for step in _watching(pattern, limit):
        if isinstance(step, Identity):
            ranked = sorted(step.objects.items(), key=lambda item: (-item[1], item[0]))
            step = replace(step, objects=dict(ranked), rule=str(pattern.rule))
        yield step


class _Sighting(NamedTuple):
    generation: int
    x: int
    y: int


def _generations(pattern: Pattern) -> Iterator[Pattern]:
    universe = Universe(pattern, threads=1)
    while True:
        yield universe.pattern
        universe.advance()


def _watching(pattern: Pattern, limit: int) -> Iterator[float | Identity]:
    seen: dict[object, _Sighting] = {}
    for generation, now in enumerate(islice(_generations(pattern), limit + 1)):
        if not now.bounds:
            yield Identity("dies" if generation else "empty", generation=generation)
            return
        if now.population > MAX_POPULATION:
            yield Identity("unsettled", generation=generation, growing=True)
            return
        here, shape = (
            _Sighting(generation, now.bounds.x, now.bounds.y),
            _fingerprint(now, now.bounds),
        )
        if not generation:
            first_shape, first = shape, here
        # On a grid a shape that has moved may yet meet the edge, so places must be the same too.
        # A torus has no edge, but a shape across its seam goes unseen: only the first is trusted.
        before = seen.setdefault(shape if now.rule.topology.is_plane else (shape, here[1:]), here)
        if shape == first_shape and now.rule.topology.kind == "T" and _is_clear_of_edges(now):
            before = first
        if before is not here:
            yield _recurring(now, before, here)
            return
        if generation == min(_FIRST_LOOK, limit) and (found := _from_ash(pattern, limit)):
            yield found
            return
        yield generation / limit
    yield Identity("unsettled", generation=limit)


def _fingerprint(pattern: Pattern, bounds: Rect) -> bytes:
    """Tells shapes apart, wherever they are."""
    flashes = isinstance(pattern.rule, TwoStateRule) and pattern.rule.alternates
    digest = hashlib.blake2b(digest_size=16)
    digest.update(
        f"{bounds.width:x} {bounds.height:x} {flashes and pattern.generation % 2}".encode()
    )
    dense = pattern.population * _SPARSEST_ARRAY >= bounds.area
    for part in [pattern.to_array()] if dense else pattern.cells.coordinates():
        digest.update(
            str(list(map(hex, part))).encode() if part.dtype == object else part.tobytes()
        )
    return digest.digest()


def _is_clear_of_edges(pattern: Pattern) -> bool:
    surroundings = pattern.bounds and pattern.bounds.grown(pattern.rule.reach)
    return bool(surroundings and pattern.rule.topology.clip(surroundings) == surroundings)


def _from_even_generation(pattern: Pattern, rule: TwoStateRule) -> Pattern:
    return pattern.advanced(1) if rule.alternates and pattern.generation % 2 else pattern


def _recurring(now: Pattern, before: _Sighting, here: _Sighting) -> Identity:
    period, dx, dy = (later - earlier for later, earlier in zip(here, before, strict=True))
    if before.generation:
        objects = _objects(now, period)
        return Identity("settles", period, dx, dy, generation=before.generation, objects=objects)
    kind = "spaceship" if dx or dy else "oscillator" if period > 1 else "still life"
    code = _apgcode(now, period, moves=bool(dx or dy))
    return Identity(kind, period, dx, dy, code, code and library.name_of(code, now.rule))


def _coded_rule(pattern: Pattern, period: int) -> TwoStateRule | None:
    """The pattern's rule on the plane, if its cycle is the same there and can have an apgcode."""
    rule, bounds = pattern.rule, pattern.bounds
    if not isinstance(rule, TwoStateRule) or not bounds or bounds.area > _CODE_AREA:
        return None
    if not rule.topology.is_plane:
        again = pattern.with_rule(rule.on(PLANE)).advanced(period)
        if not again.bounds or _fingerprint(again, again.bounds) != _fingerprint(pattern, bounds):
            return None
    return rule.on(PLANE)


def _apgcode(pattern: Pattern, period: int, moves: bool) -> str | None:
    from ludion.life.census.codes import apgcode_of

    if not (rule := _coded_rule(pattern, period)):
        return None
    phases = islice(_generations(_from_even_generation(pattern.with_rule(rule), rule)), period)
    return apgcode_of((phase.to_array() for phase in phases), moves, rule)


def _objects(pattern: Pattern, period: int) -> dict[str, int]:
    from ludion.life.census.objects import namer_for

    if not (rule := _coded_rule(pattern, period)):
        return {}
    cells = _from_even_generation(pattern.with_rule(rule), rule).to_array()
    return Counter(namer_for(rule).objects_in(cells.tobytes(), cells.shape[1], period))


def _from_ash(pattern: Pattern, limit: int) -> Identity | None:
    """What the census's kernels find, unless they can't tell or the watch will tell better."""
    rule, bounds = pattern.rule, pattern.bounds
    if not isinstance(rule, TwoStateRule) or not rule.topology.is_plane:
        return None
    if not bounds or max(bounds.width, bounds.height) > _ASH_SIDE:
        return None
    from ludion.life.census.batch import Settler
    from ludion.life.census.codes import period_of

    start = _from_even_generation(pattern, rule)
    end = Settler(rule).follow(start.to_array())
    generation = end.generation and end.generation + start.generation - pattern.generation
    if end.growing or (end.settled and generation > limit):
        reached = min(generation, limit)
        return Identity(
            "unsettled", generation=reached, growing=end.growing and generation <= limit
        )
    if not end.settled:
        return None
    if not end.objects:
        return Identity("dies", generation=generation)
    period = math.lcm(*map(period_of, end.objects))
    if not generation:
        again = pattern.advanced(period)
        if again.bounds and _fingerprint(again, again.bounds) == _fingerprint(pattern, bounds):
            return None
    return Identity("settles", period, generation=generation, objects=end.objects)
