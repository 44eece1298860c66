import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest

from lecture_lib.cli.__main__ import main
from lecture_lib.cli.copy import RECORD, hand_out

COURSE = {"a.ipynb": b"first", "b.ipynb": b"second"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != RECORD}


def test_copying_again_keeps_work_and_restores_what_is_missing(tmp_path, capsys):
    hand_out(COURSE, tmp_path)
    (tmp_path / "a.ipynb").write_bytes(b"my work")
    (tmp_path / "b.ipynb").unlink()
    hand_out(COURSE, tmp_path)
    assert contents(tmp_path) == {"a.ipynb": b"my work", "b.ipynb": b"second"}
    assert "version" not in capsys.readouterr().out.replace(str(tmp_path), "")


def test_a_newer_version_is_named_until_the_student_has_it(tmp_path, capsys):
    hand_out(COURSE, tmp_path)
    newer = COURSE | {"a.ipynb": b"improved"}
    for _ in range(2):
        hand_out(newer, tmp_path)
        assert re.findall(r"(\S+) has a newer", capsys.readouterr().out) == ["a.ipynb"]
        assert contents(tmp_path) == COURSE
    (tmp_path / "a.ipynb").rename(tmp_path / "mine.ipynb")
    hand_out(newer, tmp_path)
    assert contents(tmp_path) == newer | {"mine.ipynb": b"first"}
    assert "has a newer" not in capsys.readouterr().out


@pytest.mark.parametrize("record", [b"", b"[1]", b"7", b"\xff"])
def test_a_damaged_record_loses_nothing(tmp_path, capsys, record):
    (tmp_path / "a.ipynb").write_bytes(b"my work")
    (tmp_path / RECORD).write_bytes(record)
    hand_out(COURSE, tmp_path)
    assert contents(tmp_path) == COURSE | {"a.ipynb": b"my work"}
    assert "a.ipynb differs" in capsys.readouterr().out


@pytest.mark.parametrize("writes_that_finish", range(len(COURSE) + 1))
def test_an_interrupted_copy_leaves_no_half_file(tmp_path, monkeypatch, writes_that_finish):
    write, finishing = Path.write_bytes, iter(range(writes_that_finish))

    def write_until_interrupted(path, content):
        if next(finishing, None) is None:
            write(path, content[:2])
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", write_until_interrupted)
        hand_out(COURSE, tmp_path)
    assert contents(tmp_path).items() < COURSE.items()
    hand_out(COURSE, tmp_path)
    assert contents(tmp_path) == COURSE


def test_a_file_in_place_of_the_folder_is_named(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    assert main(["copy", str(tmp_path / "notes.txt")]) == 1
    assert "notes.txt" in capsys.readouterr().err
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_every_link_in_a_copy_stays_inside_the_copy(tmp_path):
    assert main(["copy", str(tmp_path)]) == 0
    targets = {
        urlsplit(target)
        for path in tmp_path.glob("*.ipynb")
        for cell in nbformat.read(path, as_version=4).cells
        if cell.cell_type == "markdown"
        for target in re.findall(r'(?:\]\(|href="|src=")([^\s)"]+)', cell.source)
    }
    local = {unquote(target.path) for target in targets if target.path and not target.scheme}
    assert local
    assert local - set(contents(tmp_path)) == set()
