import runpy

import pytest

from tests.support import ROOT

CAREFUL = ROOT / "examples" / "careful_driver.py"
LEARNER = ROOT / "examples" / "learn_to_drive.py"
CHATTY = """
class Chatty:
    def drive(self, race, car):
        print("hello")
        raise ValueError("[red]oops")
"""


def test_the_short_example_finishes_while_a_faulty_driver_retires(ludion, tmp_path):
    assert len(CAREFUL.read_text().splitlines()) < 40
    (tmp_path / "chatty.py").write_text(CHATTY)
    options = ["--mazes", 3, "--size", "4x3", "--walls", "contest", "--record", tmp_path, "--json"]
    run = ludion("race", "tournament", tmp_path / "chatty.py", CAREFUL, *options)
    table = [(row["name"], row["points"], row["finishes"]) for row in run.json["table"]]
    assert table == [("Careful", 30, 3), ("Chatty", 0, 0)]
    assert "line 5: ValueError: [red]oops" in run.json["races"][0]["standings"][1]["fault"]
    assert "hello" in run.err
    assert "Chatty retires" in run.err
    assert len(list(tmp_path.glob("*.race.json"))) == 3


def test_the_table_for_people(ludion):
    run = ludion("race", "tournament", CAREFUL, "--mazes", 1, "--size", "2x1")
    assert run.out.splitlines()[2].split()[:4] == ["Careful", "10", "1", "1/1"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["tournament", "missing.py"], "missing.py: There is no such file"),
        (["tournament", "easy", "--mazes", 0], "nothing to race on"),
        (["tournament", "easy", "--size", "big"], "two whole numbers"),
        (["play", *["easy"] * 8], "room for 7"),
    ],
)
def test_bad_input(ludion, arguments, complaint):
    run = ludion("race", *arguments)
    assert (run.status, complaint in run.err) == (2, True)


def test_the_learning_example_learns_and_can_then_race(ludion, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    learn = runpy.run_path(str(LEARNER))["learn"]
    learn.__globals__.update(DRIVERS=64, BEST=8, MAZES=2)
    learn(generations=12)
    lines = capsys.readouterr().out.splitlines()
    shares = [int(line.split("%")[0][-3:]) for line in lines if "%" in line]
    assert shares[0] <= 2
    assert shares[-1] >= 10
    assert (tmp_path / "learning.gif").exists()
    run = ludion("race", "tournament", LEARNER, "--mazes", 1, "--size", "2x1", "--json")
    assert run.json["races"][0]["standings"][0]["fault"] is None
