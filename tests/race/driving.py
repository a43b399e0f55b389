"""Small tracks and short cuts for the tests of races."""

import numpy as np

from ludion.race import ONE, Entrant, Race, Rules, Track, parse_track, run_race


def drawn(picture, scale=1):
    """A track from rows of characters, each enlarged to `scale` squares a side; # is wall."""
    rows = picture.replace("#", "a").split()
    track = parse_track(f"{len(rows[0])}\n{len(rows)}\n" + "\n".join(rows))
    squares = np.kron(track.squares, np.ones((scale, scale), np.uint8))
    return Track(squares, tuple(at * scale + scale // 2 for at in track.start))


def race_on(track, cars=1, kind="person", **rules):
    return Race(track, [Entrant(name=f"car {n}", kind=kind) for n in range(cars)], Rules(**rules))


def place(race, car, x, y, speed=0.0, heading=0.0):
    """Put a car somewhere, in squares, squares a step and radians."""
    raw = [round(value * ONE) for value in (x, y, speed, heading, heading)]
    for name, value in zip(("x", "y", "speed", "heading", "course"), raw, strict=True):
        race.entries[name][car] = value


def hold(race, ticks, *inputs):
    for _ in range(ticks):
        race.advance(inputs)
    return race


def result_of(driver, track, seconds=120, **rules):
    return run_race(race_on(track, kind="bot", **rules), [driver], seconds).results[0]
