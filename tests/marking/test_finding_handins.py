"""Which hand-ins a download has, and which files of each are the student's models."""

import os

import pytest
from handins_support import REFERENCE, RIGHT, notebook, write, zipped
from support import posix_only

from cpmodel import InputError
from cpmodel.marking.finding.handins import find_handins
from cpmodel.marking.finding.work import (
    code_of,
    copy_handin,
    empty_copy,
    files_in,
    model_files,
    notes_on_copy,
    refuse_wrapped_class,
)


def found_in(folder, reference=None):
    """The names of the hand-ins, and of what was left out."""
    found = find_handins([str(folder)], reference)
    return [[os.path.basename(path) for path in paths] for paths in found]


@pytest.fixture
def look_into(tmp_path_factory):
    """The files of a hand-in's copy, the models among them, and the notes on the copy."""
    scratch = tmp_path_factory.mktemp("scratch")
    write(scratch, {"reference.py": REFERENCE})

    def look_into(handin):
        with empty_copy(scratch) as copy:
            copy_handin(str(handin), copy, code_of(scratch / "reference.py"))
            return files_in(copy), model_files(copy), notes_on_copy(copy)

    return look_into


def test_files_zips_and_folders_are_all_handins(tmp_path):
    write(tmp_path, dict.fromkeys(["10.py", "2.ipynb", "._2.py", "3/a.py", "4.ZIP", "5.pdf"], ""))
    assert found_in(tmp_path) == [["2.ipynb", "3", "4.ZIP", "10.py"], ["5.pdf"]]


def test_a_folder_with_no_code_among_loose_files_is_data(tmp_path):
    write(tmp_path, dict.fromkeys(["a.py", "b.py", "data/a.csv"], ""))
    assert found_in(tmp_path) == [["a.py", "b.py"], ["data"]]


def test_one_late_file_does_not_displace_a_student_who_handed_in_no_code(tmp_path):
    write(tmp_path, dict.fromkeys(["Ana/a.py", "Ben/a.pdf", "Cai.zip", "late.py"], ""))
    assert found_in(tmp_path) == [["Ana", "Ben", "Cai.zip", "late.py"], []]


def test_the_reference_and_clutter_are_not_handins(tmp_path):
    files = ["ref.py", "Ben/a.pdf", "Ana/a.py", "__MACOSX/Ana/a.py", ".git/a.py"]
    write(tmp_path, dict.fromkeys(files, ""))
    assert found_in(tmp_path, reference=str(tmp_path / "ref.py")) == [["Ana", "Ben"], []]


TWO_STUDENTS = {"Ana/hw.py": RIGHT, "Ben/hw.py": RIGHT}


@pytest.mark.parametrize(
    ("files", "is_refused"),
    [
        ({"Class/Ana/hw.py": RIGHT, "Class/Ben/hw.py": RIGHT, "index.html": ""}, True),
        ({"Class/ana.py": RIGHT, "Class/ben.py": RIGHT}, True),
        ({"Class/ana.py": RIGHT, "Class/ben.zip": zipped({"hw.py": RIGHT})}, True),
        ({"class.zip": zipped(TWO_STUDENTS)}, True),
        ({"class.zip": zipped(TWO_STUDENTS | {"Cai/hw.py": RIGHT}), "late.py": RIGHT}, True),
        ({"Ana/hw.py": RIGHT, "Ana/hw.ipynb": notebook(RIGHT), "Ana/helpers.py": ""}, False),
        ({"Ana/hw.py": RIGHT, "Ana/reference.py": REFERENCE}, False),
        ({f"Ana/{draft}.py": RIGHT for draft in "ab"} | {"Ben/hw.py": RIGHT}, False),
        ({f"Class/{student}.py": RIGHT for student in "abc"} | {"late.py": RIGHT}, True),
    ],
)
def test_a_class_in_one_more_folder_is_refused(tmp_path, files, is_refused):
    write(tmp_path, {"reference.py": REFERENCE})
    write(tmp_path / "download", files)
    handins, _ = find_handins([str(tmp_path / "download")], None)
    reference = code_of(tmp_path / "reference.py")
    if is_refused:
        with pytest.raises(InputError, match="may be a whole class"):
            refuse_wrapped_class(handins, reference, tmp_path)
    else:
        refuse_wrapped_class(handins, reference, tmp_path)


def test_the_file_that_defines_build_is_found_among_much_else(tmp_path, look_into):
    ignored = [".ipynb_checkpoints/a.py", "__MACOSX/a.py", "._a.py", "env/lib/site-packages/a.py"]
    write(tmp_path, dict.fromkeys(ignored, RIGHT))
    write(tmp_path, {"main.py": "from hw.src.model import build", "folder.py/a.txt": RIGHT})
    write(tmp_path, {"hw/src/Model.IPYNB": notebook("!ls\n" + RIGHT)})
    _, models, notes = look_into(tmp_path)
    assert models == [os.path.join("hw", "src", "Model.IPYNB")]
    assert notes == []


@pytest.mark.parametrize(
    "content",
    [
        REFERENCE.encode(),
        REFERENCE.replace("\n", "\r\n").encode("utf-8-sig"),
        REFERENCE.rstrip().encode("utf-16"),
    ],
)
def test_a_copy_of_the_reference_is_left_out_however_it_was_saved(tmp_path, look_into, content):
    write(tmp_path, {"renamed.py": content, "hw.zip": zipped({"again.py": content})})
    files, _, notes = look_into(tmp_path)
    assert files == []
    assert "renamed.py is a copy of the reference, and was left out." in notes


def test_a_loose_file_gets_its_helpers_and_data_but_no_classmate_s_model(tmp_path, look_into):
    own = {"ana.py": RIGHT, "data.zip": zipped({"a.csv": ""}), "helpers.py": "MOST = 2"}
    others = {"ben.py": RIGHT, "cai.ipynb": notebook(RIGHT), "Dee/hw.py": RIGHT}
    write(tmp_path, own | others | {"eli.zip": zipped({"hw.py": RIGHT})})
    files, _, _ = look_into(tmp_path / "ana.py")
    assert files == list(own)


def test_a_damaged_notebook_gets_a_note(tmp_path, look_into):
    write(tmp_path, {"draft.py": RIGHT, "final.ipynb": ""})
    _, models, notes = look_into(tmp_path)
    assert models == ["draft.py"]
    assert notes == ["final.ipynb is empty."]


@posix_only
def test_links_and_pipes_neither_mislead_nor_hold_up_the_search(tmp_path, look_into):
    write(tmp_path, TWO_STUDENTS)
    folder = tmp_path / "Ana"
    for name, target in {"here": ".", "up": "..", "gone.py": "nowhere"}.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.py")
    _, models, (note,) = look_into(folder)
    assert models == ["hw.py"]
    assert note.startswith("gone.py cannot be read")
