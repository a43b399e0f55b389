"""Multi-state Life beside Golly's `bgolly` (Debian: `apt-get install golly`).

    python benchmarks/life_multistate.py [ROW ...] [--repeat N]

The method is that of life_golly.py: loading is left out on both sides, each time is the best of N
runs, and the populations must agree. The row "range" shows what a longer range costs.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from life_golly import DATA, Row, Soup, best, last_population, ludion, run, verdict

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
GENERATIONS, LARGER, LOADER = "Generations", "Larger than Life", "RuleLoader"
RANGES, RANGE_SIDE, RANGE_GENERATIONS = (2, 10, 50, 500), 2048, 100

ROWS = [
    Row("star-wars-torus", Soup(1024, "345/2/4:T1024,1024"), 200, (GENERATIONS,), 10),
    Row("brain-torus", Soup(1024, "/2/3:T1024,1024"), 200, (GENERATIONS,), 10),
    Row("bosco-torus", Soup(1024, f"{BOSCO}:T1024,1024"), 1000, (LARGER,), 3),
    Row("bosco-plane", Soup(1024, BOSCO), 300, (LARGER,), 3),
    Row("primes", DATA / "patterns/primes.mc", 2**20, (LOADER,), 1),
]


def golly(algorithm, path, generations, repeat, folder):
    """Golly's seconds and final population. It saves its result, to be counted off the clock."""
    command = ["bgolly", "-a", algorithm, "-M", 2000, "-s", f"{DATA / 'patterns'}/"]
    result = folder / f"result{path.suffix}"
    loading, whole = (
        best(repeat, *command, "-q", "-q", "-m", last, "-o", result, path)
        for last in (0, generations)
    )
    return whole.seconds - loading.seconds, last_population(run(*command, "-m", 0, result).output)


def compare(row, repeat, folder):
    path = row.pattern.write(folder) if isinstance(row.pattern, Soup) else row.pattern
    ours, _memory, population = ludion(path, row.generations, repeat)
    theirs, their_population = golly(row.peers[0], path, row.generations, repeat, folder)
    if population != their_population:
        sys.exit(f"{row.name}: Ludion has {population} cells, but Golly {their_population}")
    ratio = theirs / ours
    line = f"{row.name:16} {ours:7.3f} s  {row.peers[0]:16} {theirs:7.3f} s  {ratio:5.1f}×"
    print(f"{line}  target {row.target:2}×  {verdict(ratio >= row.target)}", flush=True)


def ranges(repeat, folder):
    """Every cell of this rule changes in every generation, so nothing can be skipped."""
    for reach in RANGES:
        rule = f"R{reach},C255,S,B1-{(2 * reach + 1) ** 2}:T{RANGE_SIDE},{RANGE_SIDE}"
        seconds = ludion(Soup(RANGE_SIDE, rule).write(folder), RANGE_GENERATIONS, repeat)[0]
        each = seconds / RANGE_GENERATIONS / RANGE_SIDE**2
        print(f"range {reach:<10} {seconds:7.3f} s  {each * 1e9:.2f} ns a cell", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rows", nargs="*", metavar="ROW")
    parser.add_argument("--repeat", type=int, default=3, metavar="N")
    options = parser.parse_args()

    def wanted(name):
        return not options.rows or any(part in name for part in options.rows)

    with tempfile.TemporaryDirectory() as name:
        for row in ROWS:
            if wanted(row.name):
                compare(row, options.repeat, Path(name))
        if wanted("range"):
            ranges(options.repeat, Path(name))


if __name__ == "__main__":
    main()
