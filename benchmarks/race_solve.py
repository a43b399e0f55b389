"""The lap optimiser's table. Every lap comes from `ludion race solve`, and is checked by replay.

All the rows take about 17 minutes; name some to run only those. The contest's tracks and the
micromouse mazes are not ours to ship: give the folder that holds `tracks/` and `mazes/`.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

from ludion.race import load_trace, load_track, make_maze, replay, save_track
from ludion.race.optimiser import warm_up

SECOND_PRIZE = 78_487
BEST_KNOWN = (7968, 12296, 14161, 13785, 5489, 4885, 3258, 7198, 5812)
ROWS = ("contest-10", "contest-60", "rally", "mazes")
MEMORY_MB = 2000


def run(command):
    """What a command printed, and its peak memory in MB where the system tells it."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        if not hasattr(os, "wait4"):
            return printed, float("nan")
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return printed, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def lap(track, seconds, options, rally=False, note=""):
    """Solve a track in a process of its own, print a line, and return the steps and the memory."""
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder, "lap.trc")
        command = [sys.executable, "-m", "ludion", "race", "solve", track, "-o", trace, "--json"]
        command += [f"--seconds={seconds * options.scale}", f"--seed={options.seed}"]
        printed, memory = run([*command, f"--threads={options.threads}", *["--rally"] * rally])
        result = json.loads(printed)
        if result["steps"] is None:
            sys.exit(f"{track.name}: no lap")
        driven = replay(load_track(track), load_trace(trace))
    if (driven.outcome, driven.steps) != ("goal", result["steps"]):
        sys.exit(f"{track.name}: the replay gives {driven.outcome} at step {driven.steps}")
    took = result["run_seconds"]
    print(f"  {track.name:32}{driven.steps:9,} steps {took:6.1f} s {memory:6.0f} MB  {note}")
    return driven.steps, memory


def verdict(label, figure, target):
    outcome = "met" if figure < target else "MISSED"
    print(f"  {label:32}{figure:9,.0f}   target under {target:,}: {outcome}")


def contest(options, seconds, target):
    print(f"The contest's nine tracks, {seconds * options.scale:g} s each")
    total = 0
    for number, best in enumerate(BEST_KNOWN, 1):
        track = next((options.data / "tracks").glob(f"{number}_*"))
        total += lap(track, seconds, options, note=f"best known {best:,}")[0]
    verdict(f"total (best known {sum(BEST_KNOWN):,})", total, target)


def rally(options):
    print("With skids")
    track = next((options.data / "tracks").glob("X_Rally*"))
    verdict("steps", lap(track, 60, options, rally=True)[0], 32_500)


def mazes(options):
    print("Mazes")
    with tempfile.TemporaryDirectory() as folder:
        ours = Path(folder, "maze-50x50.trk")
        save_track(ours, make_maze(50, 50, seed=1))
        files = [
            f for f in sorted((options.data / "mazes").glob("*.txt")) if load_track(f).solvable
        ]
        peak = max(lap(track, 60, options)[1] for track in [*files, ours])
    verdict("all finished; most memory in MB", peak, MEMORY_MB)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of tracks/ and mazes/")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every time limit")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    warnings.simplefilter("ignore")  # One maze has no way to its goal, and one has no goal.
    warm_up()
    if "contest-10" in options.rows:
        contest(options, 10, SECOND_PRIZE)
    if "contest-60" in options.rows:
        contest(options, 60, 75_000)
    if "rally" in options.rows:
        rally(options)
    if "mazes" in options.rows:
        mazes(options)


if __name__ == "__main__":
    main()
