"""A pretend camera: tracks of simulated shots, whose true strokes and table are known."""

import numpy as np

from ludion.billiards import Position, Shot, simulate


def filmed(physics, count, seed=1):
    """Return a tracks file's text, at 25 Hz with 0.5 mm of noise, and the shots in it."""
    random, lines, shots = np.random.default_rng(seed), ["shot,ball,t_s,x_m,y_m"], []
    for number in range(count):
        places = random.uniform(-0.25, 0.25, (3, 2)) + np.array([(0, -0.8), (0.3, 0), (-0.3, 0.8)])
        striker = number % 2
        x, y = places[2] + (random.uniform(-0.04, 0.04), 0) - places[striker]
        impulse, height, side = random.uniform((0.35, -15, -20), (0.7, 20, 20))
        name, azimuth = ("white", "spot")[striker], np.degrees(np.arctan2(y, x))
        shots.append(Shot(ball=name, azimuth=azimuth, impulse=impulse, height=height, side=side))
        position = Position(dict(zip(("white", "spot", "red"), places, strict=True)))
        times = np.arange(0, 6, 0.04)
        seen = simulate(position, shots[-1], physics).sample(times - 0.01)[..., :2]
        seen[1:] += random.normal(0, 0.0005, seen[1:].shape)
        for ball in range(3):
            rows = zip(times, seen[:, ball], strict=True)
            lines += [f"{number},{ball + 1},{t:.3f},{x:.4f},{y:.4f}" for t, (x, y) in rows]
    return "\n".join(lines) + "\n", shots
