import pytest

from ludion import InputError
from ludion.base.documents import Model, load_document, parse_json, save_document, validate


class Ball(Model):
    position: tuple[float, float]


class Scene(Model):
    name: str = ""
    balls: dict[str, Ball] | None = None


def test_a_document_comes_back_as_saved(tmp_path):
    scene = Scene(name="<b>Zoé\u00a0!</b>", balls={"red": Ball(position=(0.1, -2))})
    save_document(tmp_path / "a.json", scene, "scene", 1)
    assert load_document(tmp_path / "a.json", Scene, "scene", 1) == scene


def test_the_case_of_keys_does_not_matter_and_text_keeps_its_own(tmp_path):
    text = '{"Format": "scene", "VERSION": 1, "Name": "Zoé", "BALLS": {"a": {"Position": [1, 2]}}}'
    (tmp_path / "a.json").write_text(text, "utf-8")
    scene = Scene(name="Zoé", balls={"a": Ball(position=(1, 2))})
    assert load_document(tmp_path / "a.json", Scene, "scene", 1) == scene


def test_a_file_turned_to_capitals_has_lost_its_text(tmp_path):
    (tmp_path / "a.json").write_text('{"format": "scene", "version": 1, "name": "Max"}'.upper())
    with pytest.raises(InputError, match="turned to capitals"):
        load_document(tmp_path / "a.json", Scene, "scene", 1)


@pytest.mark.parametrize(
    ("kind", "version", "cause"), [("match", 1, "not a 'scene' file"), ("scene", 2, "newer Ludion")]
)
def test_another_kind_or_a_newer_version_is_refused(tmp_path, kind, version, cause):
    save_document(tmp_path / "a.json", Scene(), kind, version)
    with pytest.raises(InputError, match=cause):
        load_document(tmp_path / "a.json", Scene, "scene", 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"balls": {"red": {"positon": [0, 0]}}}', "'balls.red.positon'. Did you mean 'position'"),
        ('{"balls": {"red": {"position": [0, NaN]}}}', "must be a finite number"),
        ('{"balls": {"red": {"position": [0, "a"]}}}', "must be a number"),
        ('{"balls": {"red": {}}}', "'balls.red.position' is missing"),
        ('{"name": "a",\n"name": "b"}', "given twice"),
        ('{"name":\n"a" "b"}', "line 2: This is not valid JSON"),
        ('{"name": "a', "cut short"),
        ("[1]", "JSON object"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param('{"name": [' + "[]," * 4_000_000, "8,000,000 values", id="wide"),
        pytest.param(
            str({str(n): 0 for n in range(10_001)}).replace("'", '"'), "10,001 values", id="wrong"
        ),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        validate(Scene, parse_json(text))


def test_no_break_spaces_from_a_forum_are_passed_over():
    assert parse_json('{\n\u00a0\u00a0"name":\u00a0"a"}') == {"name": "a"}


def test_true_false_and_null_are_read_in_any_case():
    assert parse_json('{"a": [True, FALSE, NULL, "NULL"]}') == {"a": [True, False, None, "NULL"]}
