"""A copy of a folder keeps to its budget, and takes first what a script is likeliest to need."""

import pytest
from handins_support import write, zipped
from support import posix_only

from cpmodel.marking.finding.copies import MOST_COPIED_FILES, MOST_COPIED_MB, Copy
from cpmodel.marking.finding.work import files_in


def filled(root, original):
    copy = Copy(root)
    copy.add_folder(str(original), lambda path: False)
    copy.unpack_zips(root)
    return copy


@pytest.fixture
def original(tmp_path):
    (tmp_path / "original/data").mkdir(parents=True)
    return tmp_path / "original"


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy"


def test_a_crowd_of_files_does_not_keep_out_the_few(original, copy):
    for number in range(MOST_COPIED_FILES + 1):
        (original / f"data/{number}.txt").touch()
    few = ["data/load.py", "settings.json", "z/deep/down/small.csv"]
    (original / "z/deep/down").mkdir(parents=True)
    for name in few:
        (original / name).write_text(name)
    assert filled(copy, original).left_out[0].endswith(".txt")
    assert len(list(copy.rglob("*"))) == MOST_COPIED_FILES
    assert [(copy / name).read_text() for name in few] == few


def test_a_huge_file_does_not_keep_out_the_small(original, copy):
    with (original / "a.bin").open("wb") as file:
        file.truncate(MOST_COPIED_MB * 2**20)
    (original / "z.txt").write_text("small")
    assert filled(copy, original).left_out == ["a.bin"]
    assert sorted(path.name for path in copy.iterdir()) == ["data", "z.txt"]


@posix_only
def test_what_a_link_leads_to_is_copied_so_that_writing_cannot_reach_it(original, copy, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "a.txt").write_text("kept")
    (outside / "back").symlink_to(outside)
    (original / "folder").symlink_to(outside)
    (original / "file").symlink_to(outside / "a.txt")
    assert filled(copy, original).left_out == []
    for name in ("file", "folder/a.txt"):
        assert (copy / name).read_text() == "kept"
        (copy / name).write_text("changed")
    assert (outside / "a.txt").read_text() == "kept"


@posix_only
def test_zips_of_code_are_unpacked_at_any_depth_and_zips_of_data_stay(original, copy):
    inner = zipped({"src\\hw.py": "x = 1", "__MACOSX/._hw.py": "", "empty/": ""})
    write(original, {"a.zip": zipped({"b.zip": inner}), "data.zip": zipped({"a.csv": "1"})})
    assert files_in(filled(copy, original)) == ["a.zip/b.zip/src/hw.py", "data.zip"]
    assert (copy / "a.zip/b.zip/src/hw.py").read_text() == "x = 1"


def test_a_zip_shares_the_budget_and_its_code_comes_first(original, copy):
    crowd = {f"{number}.txt": "" for number in range(MOST_COPIED_FILES)}
    write(original, {"a.zip": zipped(crowd | {"hw.py": "x = 1"})})
    assert len(files_in(filled(copy, original))) < MOST_COPIED_FILES
    assert (copy / "a.zip/hw.py").exists()


def test_a_huge_member_of_a_zip_is_never_unpacked(original, copy, monkeypatch):
    monkeypatch.setattr("cpmodel.marking.finding.copies.MOST_COPIED_MB", 1)
    write(original, {"a.zip": zipped({"zeros": bytes(2**21), "hw.py": ""})})
    assert [path.name for path in (filled(copy, original).root / "a.zip").iterdir()] == ["hw.py"]


@pytest.mark.parametrize(
    "content",
    [
        zipped({"hw.py": "", "../../escaped.py": ""}),
        zipped({"hw.py": "", "..\\..\\escaped.py": ""}),
        zipped({"hw.py": "", "C:/escaped.py": ""}),
        zipped({"hw.py": "", "hw.py/inside.py": "x"}),
        zipped({"hw.py": "x = 1\n" * 99})[:-30],
        zipped({"hw.py": "x = 1\n" * 99}).replace(b"hw.py", b"hw.py\xff", 1),
        b"",
    ],
    ids=["slashes", "backslashes", "drive", "file as folder", "cut short", "damaged", "empty"],
)
def test_a_bad_zip_is_named_and_nothing_is_taken_from_it(original, copy, tmp_path, content):
    write(original, {"a.zip": content})
    (fault,) = filled(copy, original).faults
    assert fault.startswith("a.zip cannot be unpacked")
    assert list(tmp_path.rglob("*.py")) == []
