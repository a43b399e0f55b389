import signal

import pytest

from ludion.race import load_trace, save_track
from ludion.race.optimiser import anytime
from tests.race.driving import drawn
from tests.race.optimiser.grounds import BEND, PATIENCE


@pytest.fixture
def track(tmp_path):
    save_track(tmp_path / "bend.trk", drawn(BEND, 12))
    return tmp_path / "bend.trk"


@pytest.fixture
def solve(ludion, monkeypatch, track):
    """`race solve`, with Ctrl-C pressed as soon as there is a lap."""
    search = anytime.search

    def interrupted(*arguments, stop, **options):
        for progress in search(*arguments, stop=stop, **options):
            if progress.best is not None and not stop.is_set():
                signal.raise_signal(signal.SIGINT)
            yield progress

    monkeypatch.setattr(anytime, "search", interrupted)
    return lambda *options: ludion("race", "solve", track, "--seconds", PATIENCE, *options)


@pytest.mark.parametrize("mode", [[], ["--rally"]])
def test_ctrl_c_keeps_a_lap_that_replays_to_the_goal(ludion, solve, track, tmp_path, mode):
    run = solve("-o", tmp_path / "lap.trc", "--json", *mode)
    result = run.json
    assert f"best lap: {result['steps']} steps" in run.err
    assert result["interrupted"]
    assert 0 < result["run_seconds"] < PATIENCE
    replayed = ludion("race", "replay", track, tmp_path / "lap.trc", "--json").json
    assert (replayed["outcome"], replayed["steps"]) == ("goal", result["steps"])
    assert load_trace(tmp_path / "lap.trc").rally == bool(mode)


def test_polishing_in_place_keeps_the_mode_and_loses_nothing(solve, tmp_path):
    lap = tmp_path / "lap.trc"
    first = solve("-o", lap, "--rally", "--json").json
    second = solve("-o", lap, "--polish", lap, "--json").json
    assert second["steps"] <= second["polished_from"] == first["steps"]
    assert load_trace(lap).rally
    assert "Steps saved" in solve("-o", lap, "--polish", lap).out


def test_no_lap_in_time_is_a_result_and_writes_nothing(ludion, track, tmp_path):
    result = ludion("race", "solve", track, "-o", tmp_path / "lap.trc", "--seconds=1e-9", "--json")
    assert result.json["steps"] is None
    assert list(tmp_path.iterdir()) == [track]


def test_an_unreachable_goal_gets_one_message(ludion, data, tmp_path):
    result = ludion("race", "solve", data / "race" / "mazes" / "001.txt", "-o", tmp_path / "x.trc")
    assert result.status == 2
    assert result.err.count("can't be reached") == 1
    assert "001.txt" in result.err


def test_bad_files_are_named(ludion, track, tmp_path):
    (tmp_path / "short.trc").write_text("a.a.")
    result = ludion(
        "race", "solve", track, "-o", tmp_path / "x", "--polish", tmp_path / "short.trc"
    )
    assert (result.status, "short.trc: Only a finished lap" in result.err) == (2, True)
    result = ludion("race", "solve", track, "-o", tmp_path / "nowhere" / "x.trc")
    assert (result.status, "folder does not exist" in result.err) == (2, True)
