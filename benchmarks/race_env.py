"""Environment steps a second, on one core. Each is ten steps of the physics and nine rays.

The cars are driven by a simple rule, so that they get about and some crash and start again; the
time that the rule takes is left out.
"""

import argparse
import time

import numpy as np

from ludion.race import ACCELERATE, BRAKE, LEFT, RIGHT
from ludion.race.env import ACTIONS, RaceEnv, RaceVectorEnv

TARGET = 1_000_000
ACTION_FOR = np.array([[ACTIONS.index(p | s) for s in (LEFT, RIGHT)] for p in (BRAKE, ACCELERATE)])


def policy(senses, random):
    steer = senses[..., 5:9].sum(axis=-1) - senses[..., :4].sum(axis=-1) + senses[..., 12]
    right = steer + random.normal(0, 0.5, steer.shape) > 0
    return ACTION_FOR[(senses[..., 9] < 0.1).astype(int), right.astype(int)]


def rate(env, cars, steps):
    random, spent = np.random.default_rng(0), 0.0
    senses = env.reset(seed=0)[0]
    for _ in range(steps):
        actions = policy(senses, random)
        began = time.perf_counter()
        senses, _reward, terminated, truncated, _info = env.step(actions)
        spent += time.perf_counter() - began
        if cars == 1 and (terminated or truncated):
            senses = env.reset()[0]
    return cars * steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cars", type=int, nargs="*", default=[64, 256, 1024, 4096])
    parser.add_argument("--steps", type=int, default=1000)
    arguments = parser.parse_args()
    print(f"RaceEnv                   {rate(RaceEnv(), 1, arguments.steps):12,.0f} steps a second")
    for cars in arguments.cars:
        figure = rate(RaceVectorEnv(cars), cars, arguments.steps)
        print(f"RaceVectorEnv, {cars:5} cars {figure:12,.0f} steps a second (target {TARGET:,})")


if __name__ == "__main__":
    main()
