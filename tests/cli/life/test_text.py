"""What a file says stays text: it is neither Rich's markup nor a terminal's."""

import csv

import pytest

MARKUP = "[bold]a[/x]<b>&amp;=1+1\x1b[31m\x9b"
SHOWN = "[bold]a[/x]<b>&amp;=1+1?[31m?"


@pytest.fixture
def marked(tmp_path):
    rule = f"@RULE {MARKUP}\n@TABLE\nn_states:2\nneighborhood:Moore\n"
    text = f"#N {MARKUP}\n#C a\tb\nx = 1, y = 1, rule = {MARKUP}\no!\n{rule}"
    (tmp_path / "marked.rle").write_text(text, "utf-8")
    return tmp_path / "marked.rle"


def test_a_rules_name_in_the_facts(ludion, marked):
    assert SHOWN in ludion("life", "run", marked, "-g", 0).out


def test_a_rules_name_in_a_warning(ludion, marked, tmp_path):
    assert SHOWN in ludion("life", "convert", marked, tmp_path / "out.mc").err


def test_a_printed_pattern(ludion, marked):
    assert ludion("life", "convert", marked, "-").out.startswith(f"#N {SHOWN}\n#C a\tb\n")


def test_a_line_in_an_error(ludion, tmp_path):
    (tmp_path / "bad").write_text(MARKUP, "utf-8")
    assert SHOWN in ludion("life", "identify", tmp_path / "bad").err


def test_a_seed_on_the_screen_and_in_reports(ludion, tmp_path):
    page, table, kept = (tmp_path / f"census.{kind}" for kind in ("html", "csv", "json"))
    asked = "life", "census", "--soups", 3, "--checkpoint", kept
    assert SHOWN in ludion(*asked, "--seed", MARKUP, "-o", page, "-o", table).out
    assert SHOWN in ludion(*asked).err
    assert "[/x]&lt;b&gt;&amp;amp;=1+1" in page.read_text("utf-8")
    assert "<b>" not in page.read_text("utf-8")
    rows = csv.reader(table.read_text("utf-8").splitlines())
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
