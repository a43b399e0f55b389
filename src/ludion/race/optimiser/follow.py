"""Stage 3, the commands: a narrow, fine beam of real cars that follows a racing line.

All the cars of a layer are compared with one *hare*, a point that runs along the line level with
the best of them. To first order, a car's time to the goal differs from the hare's by the line's
prices times its errors. A penalty on the squares of the errors keeps cars where that holds.
"""

import math
from typing import NamedTuple

import numpy as np

from ludion.base.arrays import Array
from ludion.base.jit import kernel
from ludion.race.car import Car, Physics
from ludion.race.fixed import ONE, TWO_PI, wrap
from ludion.race.optimiser.beam import (
    ACTION_BITS,
    Beam,
    Sweep,
    drive,
    load,
    mix,
    rank,
    store,
)
from ludion.race.optimiser.line import COURSE, SLIP, SPEED, TIME, Line, X, Y
from ludion.race.squares import CRASHED, FINISHED

_LAYERS_A_LEG = 64
# What counts as much as being one square to the side.
_LOOK_AHEAD = 20.0  # squares, along the car's course
_COURSE_ERROR = 1 / 30
_SPEED_ERROR = 300 / ONE
_SLIP_ERROR = 0.05
# A stopped car has no place along the line to go by, so its course and speed count a little too.
_COURSE_WEIGHT = 2.5
_SPEED_WEIGHT = 280.0
_OVERTIME = 200  # Steps past the end of the line after which the goal has been missed.


class Care(NamedTuple):
    """The settings of one follower. A cell is `grain` times the usual size."""

    width: int = 100
    hold: int = 2
    penalty: float = 2.0
    grain: float = 1.0


class _Hare(NamedTuple):
    x: float
    y: float
    course: int
    speed: float
    slip: float
    cos: float
    sin: float
    turning: float
    gaining: float
    swinging: float
    price_x: float
    price_y: float
    price_course: float
    price_speed: float
    price_slip: float


class Follower(Beam):
    """Turns an optimised line into commands."""

    most_effort = 3

    def __init__(
        self, squares: Array, line: Line, start: Car, physics: Physics, care: Care
    ) -> None:
        super().__init__(start, physics, care.hold, _LAYERS_A_LEG, bool(line.skids.any()))
        self._squares = squares
        self._line, self._clock = line, line.clock
        self._usual = self._care = care

    def prepare(self, effort: int) -> int:
        """Make the beam wider, and hold it closer to the line, for a tight spot."""
        usual = self._usual
        self._care = usual._replace(
            width=max(usual.width, Care().width << effort) if effort else usual.width,
            penalty=usual.penalty * 3**effort,
        )
        return self._care.width

    def sweep(self, cars: Array, count: int, choices: Array, progress: float) -> Sweep:
        """Drive a leg. Progress is the hare's time."""
        assert self._line.prices is not None
        return _sweep(
            cars, count, choices, max(progress, 0.0), self._squares, self._line.stations,
            self._line.prices, self._clock, self.actions, self._care, self.physics,
        )  # fmt: skip


@kernel
def _sweep(
    cars: Array,
    count: int,
    choices: Array,
    time: float,
    squares: Array,
    stations: Array,
    prices: Array,
    clock: Array,
    actions: Array,
    care: Care,
    physics: Physics,
) -> Sweep:
    most = len(cars) * len(actions)
    children, scores = np.empty((most, cars.shape[1]), np.int64), np.empty(most, np.float64)
    origins, order = np.empty(most, np.int32), np.empty(most, np.int32)
    segment = 0
    for layer in range(len(choices)):
        time += care.hold
        while segment < len(prices) - 1 and clock[segment + 1] <= time:
            segment += 1
        hare = _hare(stations, prices, segment, time - clock[segment])
        born, finish = 0, 0
        for parent in range(count):
            for action in range(len(actions)):
                even, odd = int(actions[action, 0]), int(actions[action, 1])
                car, verdict, steps = drive(
                    squares, load(cars, parent), even, odd, care.hold, physics
                )
                if verdict == FINISHED:
                    if not finish or steps < finish:
                        choices[layer, 0], finish = parent << ACTION_BITS | action, steps
                elif verdict != CRASHED:
                    store(children, born, car)
                    origins[born] = parent << ACTION_BITS | action
                    scores[born] = _judge(car, hare, care.penalty)[0]
                    born += 1
        if finish:
            return layer + 1, 1, finish, time
        if not born or time > clock[-1] + _OVERTIME:
            return layer + 1, 0, 0, time
        rank(scores, born, order)
        count = _select(children, origins, order[:born], care.grain, cars, choices[layer])
        lead = _judge(load(cars, 0), hare, care.penalty)[1]
        time += min(max(lead, -care.hold), care.hold)
    return len(choices), count, 0, time


@kernel
def _hare(stations: Array, prices: Array, segment: int, elapsed: float) -> _Hare:
    before, after = stations[segment], stations[segment + 1]
    duration = max(before[TIME], 1e-6)
    turning = (after[COURSE] - before[COURSE]) / duration
    gaining = (after[SPEED] - before[SPEED]) / duration
    swinging = (after[SLIP] - before[SLIP]) / duration
    course, speed = before[COURSE] + elapsed * turning, before[SPEED] + elapsed * gaining
    cos, sin = math.cos(course), math.sin(course)
    # The game moves a car by the velocity that it has after the step: half a step ahead of ours.
    share, bulge = elapsed / duration, elapsed * (duration - elapsed) / 2
    along, across = speed / 2 - bulge * gaining, -bulge * speed * turning
    early, late, mixed = prices[segment, 0], prices[segment, 1], min(share, 1.0)
    return _Hare(
        before[X] + share * (after[X] - before[X]) + along * cos - across * sin,
        before[Y] + share * (after[Y] - before[Y]) + along * sin + across * cos,
        wrap(round(course * ONE) % TWO_PI),
        speed,
        before[SLIP] + elapsed * swinging,
        cos,
        sin,
        turning,
        gaining,
        swinging,
        early[X] + mixed * (late[X] - early[X]),
        early[Y] + mixed * (late[Y] - early[Y]),
        early[COURSE] + mixed * (late[COURSE] - early[COURSE]),
        early[SPEED] + mixed * (late[SPEED] - early[SPEED]),
        early[SLIP] + mixed * (late[SLIP] - early[SLIP]),
    )


@kernel(forceinline=True)
def _judge(car: Car, hare: _Hare, penalty: float) -> tuple[float, float]:
    """A car's score, which is lower if it is better, and the steps by which it leads the hare."""
    dx, dy = car.x / ONE - hare.x, car.y / ONE - hare.y
    course, speed = wrap(car.course - hare.course) / ONE, car.speed / ONE - hare.speed
    slip = wrap(car.heading - car.course) / ONE - hare.slip
    score = hare.price_x * dx + hare.price_y * dy + hare.price_course * course
    score += hare.price_speed * speed + hare.price_slip * slip

    along, aside = dx * hare.cos + dy * hare.sin, dy * hare.cos - dx * hare.sin
    by_course, by_speed = _COURSE_WEIGHT * hare.turning, _SPEED_WEIGHT * hare.gaining
    motion = hare.speed**2 + by_course * hare.turning + by_speed * hare.gaining + 1e-9
    lead = (along * hare.speed + course * by_course + speed * by_speed) * (1 / motion)
    along -= lead * hare.speed
    course -= lead * hare.turning
    speed -= lead * hare.gaining
    slip -= lead * hare.swinging
    error = along**2 + (aside + _LOOK_AHEAD * course) ** 2 + (course * (1 / _COURSE_ERROR)) ** 2
    error += (speed * (1 / _SPEED_ERROR)) ** 2 + (slip * (1 / _SLIP_ERROR)) ** 2
    return score + penalty * error, lead


@kernel
def _select(
    children: Array, origins: Array, order: Array, grain: float, cars: Array, choices: Array
) -> int:
    """Keep the best child of each cell in `cars`, until the beam is full. Return how many."""
    slots = 1 << (int(math.log2(len(choices))) + 4)
    seen = np.zeros(slots, np.int32)
    by_place, by_angle, by_speed = 1 / (2000 * grain), 1 / (200 * grain), 1 / (20 * grain)
    kept = 0
    for child in order:
        car = load(children, child)
        place = int(car.x * by_place) << 32 ^ int(car.y * by_place)
        angles = int((car.heading + TWO_PI) * by_angle) << 20 ^ int(
            (car.course + TWO_PI) * by_angle
        )
        cell = mix(mix(0, place), angles << 20 ^ int(car.speed * by_speed))
        if seen[cell & (slots - 1)] == np.int32(cell >> 32):
            continue
        seen[cell & (slots - 1)] = np.int32(cell >> 32)
        store(cars, kept, car)
        choices[kept] = origins[child]
        kept += 1
        if kept == len(choices):
            break
    return kept
