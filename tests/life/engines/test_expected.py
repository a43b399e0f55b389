"""Other people's two-state files, against what Golly makes of them."""

import csv

import pytest

from ludion.life import MemoryCapError, Rect, Universe, load, parse_rule
from ludion.life.engines.choice import ENGINES

# Its 283 million cells are beyond the engines that hold every cell.
VAST = "fangtian-p72-lepagun.mc.gz"


@pytest.mark.parametrize("engine", ENGINES)
def test_every_two_state_row(data, engine):
    folder = data / "life" / "patterns"
    with (folder / "expected.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    rows = [row for row in rows if row["family"] in ("two-state", "wolfram")]
    assert len(rows) > 100
    for name in dict.fromkeys(row["file"] for row in rows):
        universe = Universe(load(folder / name), engine=engine)
        if name == VAST and engine in ("dense", "tiles"):
            with pytest.raises(MemoryCapError):
                universe.advance(1)
            continue
        done = 0
        for row in (row for row in rows if row["file"] == name):
            done += universe.advance(int(row["steps"]) - done)
            bounds = Rect(*(int(row[key]) for key in Rect._fields))
            expected = (
                parse_rule(row["rule"]),
                int(row["generation"]),
                int(row["population"]),
                bounds,
            )
            found = universe.rule, universe.generation, universe.population, universe.bounds
            assert found == expected, name
