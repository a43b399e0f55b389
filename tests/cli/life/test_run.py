import json
import signal

import pytest

from ludion.base.folders import data_folder
from ludion.life import Universe, load, save
from tests.life.worlds import GLIDER, soup


@pytest.fixture
def glider(tmp_path):
    save(GLIDER, tmp_path / "glider.rle")
    return tmp_path / "glider.rle"


def test_json(ludion, glider):
    result = ludion("life", "run", glider, "-g", "2^100", "--json").json
    assert result.pop("run_seconds") > 0
    assert result == {
        "rule": "B3/S23",
        "generation": 2**100,
        "population": 5,
        "bounds": {"x": 2**98, "y": 2**98, "width": 3, "height": 3},
        "engine": "hashlife",
        "interrupted": False,
    }


def test_for_a_person(ludion, glider):
    run = ludion("life", "run", glider, "-g", "1_000", "--rule", "b/s", "--engine", "dense")
    words = run.out.split()
    assert words[:10] == "Rule B/S Generation 1000 Population 0 Bounds empty Engine dense".split()


def test_a_saved_result_goes_on_where_it_stopped(ludion, glider, tmp_path):
    ludion("life", "run", glider, "-g", 7, "--rule", "Life:T9,9", "-o", tmp_path / "later.rle")
    result = ludion("life", "run", tmp_path / "later.rle", "-g", 29, "--json").json
    assert (result["generation"], result["bounds"]) == (36, GLIDER.centred().bounds._asdict())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-g", "many"], "not a number of generations"),
        (["--engine", "hashlif"], "Did you mean 'hashlife'"),
        (["--rule", "B9/S"], "can't count 9"),
        (["--memory", "-1"], "memory cap"),
        (["--threads", "0"], "threads"),
        (["-o", "no/such/folder.rle"], "folder does not exist"),
    ],
)
def test_bad_options(ludion, glider, options, cause):
    run = ludion("life", "run", glider, *options)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_running_out_of_memory_saves_what_was_reached(ludion, tmp_path):
    start, source, target = soup(20, 20, rule="B2/S"), tmp_path / "in.rle", tmp_path / "out.rle"
    save(start, source)
    run = ludion("life", "run", source, "-g", "1e6", "--memory", 0.1, "-o", target)
    assert run.status == 2
    assert "memory cap of 0.1 MB" in run.err
    reached = load(target)
    assert reached.generation > 0
    assert reached == start.advanced(reached.generation)


def test_a_two_state_format_is_refused_before_a_run_with_more(
    ludion, glider, tmp_path, monkeypatch
):
    monkeypatch.delattr(Universe, "advance")
    run = ludion("life", "run", glider, "--rule", "B2/S/C3", "-o", tmp_path / "out.cells")
    assert run.status == 2
    assert "only two states" in run.err
    assert list(tmp_path.glob("out*")) == []


@pytest.mark.parametrize(
    ("name", "steps", "target", "spare", "cause"),
    [
        ("r-pentomino", 10, "out.apg", "out-2.rle", "has an apgcode"),
        ("gosper-glider-gun", 2**40, "out.cells", "out-1.mc", "too many cells"),
    ],
)
def test_a_result_that_the_format_cannot_hold_is_kept(
    ludion, tmp_path, name, steps, target, spare, cause
):
    save(load(name), tmp_path / "out-1.rle")
    run = ludion("life", "run", tmp_path / "out-1.rle", "-g", steps, "-o", tmp_path / target)
    assert run.status == 2
    assert cause in run.err
    assert spare in run.err
    assert load(tmp_path / spare) == load(name).advanced(steps)
    assert load(tmp_path / "out-1.rle") == load(name)
    assert not (tmp_path / target).exists()


def test_a_result_is_kept_though_its_folder_has_gone(ludion, glider, tmp_path, monkeypatch):
    folder = tmp_path / "results"
    folder.mkdir()
    monkeypatch.setattr(Universe, "prepare", lambda _universe: folder.rmdir())
    assert ludion("life", "run", glider, "-g", 8, "-o", folder / "gone.rle").status == 2
    assert load(data_folder() / "gone-1.rle") == GLIDER.advanced(8)


def test_ctrl_c_saves_what_was_reached(ludion, glider, tmp_path, monkeypatch):
    advancing = Universe.advancing

    def interrupted(universe, steps):
        for done in advancing(universe, steps):
            signal.raise_signal(signal.SIGINT)
            yield done

    target = tmp_path / "out.mc"
    with monkeypatch.context() as patch:
        patch.setattr(Universe, "advancing", interrupted)
        run = ludion(
            "life", "run", glider, "-g", "1e15", "--engine", "tiles", "-o", target, "--json"
        )
    result, reached = json.loads(run.out), load(target)
    assert (run.status, result["interrupted"]) == (130, True)
    assert 0 < reached.generation == result["generation"] < 10**15
    assert reached == GLIDER.advanced(reached.generation)
