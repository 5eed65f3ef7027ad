"""A copy of a folder keeps to its budget, and takes first what a script is likeliest to need."""

import pytest
from support import posix_only

from cpmodel.marking.folders import MOST_COPIED_FILES, MOST_COPIED_MB, copy_within_budget


@pytest.fixture
def original(tmp_path):
    (tmp_path / "original/data").mkdir(parents=True)
    return tmp_path / "original"


@pytest.fixture
def copy(tmp_path):
    (tmp_path / "copy").mkdir()
    return tmp_path / "copy"


def test_a_crowd_of_files_does_not_keep_out_the_few(original, copy):
    for number in range(MOST_COPIED_FILES + 1):
        (original / f"data/{number}.txt").touch()
    few = ["data/load.py", "settings.json", "z/deep/down/small.csv"]
    (original / "z/deep/down").mkdir(parents=True)
    for name in few:
        (original / name).write_text(name)
    assert copy_within_budget(str(original), copy).endswith(".txt")
    assert len(list(copy.rglob("*"))) == MOST_COPIED_FILES
    assert [(copy / name).read_text() for name in few] == few


def test_a_huge_file_does_not_keep_out_the_small(original, copy):
    with (original / "a.bin").open("wb") as file:
        file.truncate(MOST_COPIED_MB * 2**20)
    (original / "z.txt").write_text("small")
    assert copy_within_budget(str(original), copy) == "a.bin"
    assert sorted(path.name for path in copy.iterdir()) == ["data", "z.txt"]


@posix_only
def test_what_a_link_leads_to_is_copied_so_that_writing_cannot_reach_it(original, copy, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "a.txt").write_text("kept")
    (outside / "back").symlink_to(outside)
    (original / "folder").symlink_to(outside)
    (original / "file").symlink_to(outside / "a.txt")
    assert copy_within_budget(str(original), copy) is None
    for name in ("file", "folder/a.txt"):
        assert (copy / name).read_text() == "kept"
        (copy / name).write_text("changed")
    assert (outside / "a.txt").read_text() == "kept"
