"""The soup census: its rate on one core and on two, its memory, and its counts beside apgsearch's.

    python benchmarks/life_census.py [ROW ...] [--soups N] [--repeat N]

A ROW selects the rows whose names contain it: rate, shares, memory, rules. Rates are those that
`ludion life census` reports, each the best of N runs. apgsearch is not packaged, so its figures are
quoted: apgluxe 5.2 on one core of an AVX-512 Xeon, over a million soups.

"Two processes" runs two separate censuses at once. They share nothing, so no search could gain
more from this machine's second core: where the two are threads of one core, that is well under 2×.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile

import psutil

from ludion.life.census import Census, take_census, taking_census

RATE_TARGET, RATE_AIM, SCALING_TARGET = 9000, 18_000, 1.8
APGSEARCH_RATE, APGSEARCH_OBJECTS = 8700, 21.857
APGSEARCH_SHARES = {
    "xs4_33": 0.30906,
    "xp2_7": 0.28675,
    "xs6_696": 0.16357,
    "xq4_153": 0.08801,
    "xs7_2596": 0.04820,
    "xs5_253": 0.04457,
    "xs6_356": 0.03079,
    "xs4_252": 0.00974,
    "xs8_6996": 0.00942,
    "xs7_25ac": 0.00314,
}
# Blinkers and beehives come in fours, which makes a count vary about twice as much as chance.
CLUMPING, TOLERATED_SIGMAS = 2, 3
OBJECTS_SPREAD = 23  # the standard deviation of the number of objects in one soup
OTHER_RULES = ("B36/S23", "B3678/S34678", "B36/S125", "B3/S2-i34q")


def report(name, figure, target="", met=True):
    print(f"{name:22} {figure:>32}   {target} {'' if met else 'MISSED'}", flush=True)


def command_rate(soups, threads, processes=1):
    command = [sys.executable, "-m", "ludion", "life", "census", "--json", "--soups", str(soups)]
    with tempfile.TemporaryDirectory() as folder:
        # Fresh checkpoints, so that an interrupted census of the user's is not resumed.
        options = [[f"--threads={threads}", f"--checkpoint={folder}/{n}"] for n in range(processes)]
        runs = [subprocess.Popen(command + own, stdout=subprocess.PIPE) for own in options]
        return sum(soups / json.loads(run.communicate()[0])["run_seconds"] for run in runs)


def rate(options):
    ways = [(1, 1), (2, 1), (1, 2)]
    rounds = [[command_rate(options.soups, *way) for way in ways] for _ in range(options.repeat)]
    one, two, apart = map(max, zip(*rounds, strict=True))
    figure = f"{one:,.0f} soups/s, {one / APGSEARCH_RATE:.1f}× apgsearch"
    report("one core", figure, f"target {RATE_TARGET:,}, aim {RATE_AIM:,}", one >= RATE_TARGET)
    figure = f"{two:,.0f} soups/s, {two / one:.2f}×"
    report("two threads", figure, f"target {SCALING_TARGET}×", two >= SCALING_TARGET * one)
    report("two processes", f"{apart:,.0f} soups/s, {apart / one:.2f}×")


def shares(options):
    census = take_census(Census(seed="shares"), options.soups)
    mean = census.total / census.soups
    near = abs(mean - APGSEARCH_OBJECTS) < TOLERATED_SIGMAS * OBJECTS_SPREAD / math.sqrt(
        census.soups
    )
    report("objects a soup", f"{mean:.2f}", f"apgsearch {APGSEARCH_OBJECTS:.2f}", near)
    for code, theirs in APGSEARCH_SHARES.items():
        ours = census.objects[code] / census.total
        sigmas = (ours - theirs) / (CLUMPING * math.sqrt(theirs * (1 - theirs) / census.total))
        figure = f"{ours:.3%} ({sigmas:+.1f} σ)"
        report(code, figure, f"apgsearch {theirs:.3%}", abs(sigmas) < TOLERATED_SIGMAS)


def memory(options):
    marks = [options.soups, 4 * options.soups]
    for census in taking_census(Census(seed="memory"), marks[-1]):
        if marks and census.soups >= marks[0]:
            megabytes = psutil.Process().memory_info().rss / 1e6
            report(f"after {marks.pop(0):,} soups", f"{megabytes:.0f} MB", "target: flat")


def rules(options):
    for rule in OTHER_RULES:
        census = take_census(Census(rule=rule), options.soups // 10, threads=1)
        report(rule, f"{census.rate:,.0f} soups/s on one core")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*")
    parser.add_argument("--soups", type=int, default=100_000)
    parser.add_argument("--repeat", type=int, default=2)
    options = parser.parse_args()
    for row in (rate, shares, memory, rules):
        if not options.rows or any(part in row.__name__ for part in options.rows):
            row(options)


if __name__ == "__main__":
    main()
