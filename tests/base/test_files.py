import gzip
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludion import InputError, LudionError
from ludion.base import files

TEXT = "#C planeur d'été\nbo$2bo$3o!\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_text_is_read_however_it_was_saved(tmp_path, encoding, line_end, pack):
    path = tmp_path / "file"
    path.write_bytes(pack(TEXT.replace("\n", line_end).encode(encoding)))
    assert files.read_text(path, 1000) == TEXT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(bytes(3_000_000)), "more than 1 MB"),
        (b"o" * 1_000_001, "more than 1 MB"),
        (gzip.compress(TEXT.encode())[:-9], "cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
    ids=["bomb", "large", "truncated", "binary"],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "bad.rle"
    path.write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.rle: .*{cause}"):
        files.read_text(path, files.MEGABYTE)


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        files.read_bytes(tmp_path / "absent", 10)
    with pytest.raises(InputError, match="folder"):
        files.read_bytes(tmp_path, 10)


@given(st.binary(max_size=40), st.sampled_from([b"", b"\x1f\x8b", b"\xff\xfe", b"\xef\xbb\xbf"]))
def test_any_bytes_give_text_or_our_error(data, start):
    try:
        text = files.decode(files.unpack(start + data, 1000))
    except InputError:
        return
    assert "\r" not in text


def test_only_a_posts_own_tags_are_dropped():
    assert files.tidy("[code]\nx = names[code]\n[/code]") == "\nx = names[code]\n"
    assert files.tidy("#C Use [code] and [/code]") == "#C Use [code] and [/code]"


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "match.json"
    files.write_text(path, "old")

    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LudionError, match="No space left"):
        files.write_text(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "match.json"
    path.write_text("old")
    # Taking the permission away would not stop root.
    monkeypatch.setattr(os, "access", lambda what, _mode: what != path)
    for attempt in (files.check_writable, lambda path: files.write_text(path, "new")):
        with pytest.raises(LudionError, match="It is read-only"):
            attempt(path)
    assert path.read_text() == "old"


def test_a_kill_during_a_save_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "match.json"
    path.write_text("old")
    script = (
        "import os, sys\nfrom ludion.base.files import writing\n"
        "with writing(sys.argv[1]) as file:\n file.write(b'half'); file.flush(); os._exit(9)"
    )
    assert subprocess.call([sys.executable, "-c", script, path]) == 9
    assert path.read_text() == "old"


def test_a_gz_name_is_written_gzipped(tmp_path):
    files.write_text(tmp_path / "a.rle.gz", TEXT)
    assert gzip.decompress((tmp_path / "a.rle.gz").read_bytes()).decode() == TEXT


def test_a_hopeless_output_is_refused_early(tmp_path):
    with pytest.raises(LudionError, match="folder does not exist"):
        files.check_writable(tmp_path / "absent" / "out.trc")
