"""The file of marks never loses a row or a column, and the feedback never holds a private path."""

import sys

import pytest

from cpmodel import InputError
from cpmodel.marking.logbook import innermost_place
from cpmodel.marking.marks import error_mark, memory_mark
from cpmodel.marking.marks_file import refuse_to_lose_marks, write_marks
from cpmodel.marking.privacy import without_private_paths
from cpmodel.system.files import partial_name

CLASS = ["=Ana.py", "class/José, 李", "class/tab\there"]
FORMS = ["csv", "json", "text"]


def written(folder, form):
    path = str(folder / "marks")
    marks = [error_mark(name, 'two\n    "lines"') for name in CLASS[1:]]
    write_marks(path, [memory_mark(CLASS[0], "much"), *marks], form)
    return path


@pytest.mark.parametrize("form", FORMS)
def test_marks_are_replaced_by_those_of_the_whole_class_but_not_by_a_part(tmp_path, form):
    path = written(tmp_path, form)
    refuse_to_lose_marks(path, [*CLASS, "late.py"], form)
    refuse_to_lose_marks(path, [CLASS[0], f"./{CLASS[1]}", CLASS[2]], form)
    with pytest.raises(InputError, match="a row for 'class/José, 李'"):
        refuse_to_lose_marks(path, [CLASS[0], CLASS[2]], form)


@pytest.mark.parametrize(
    ("form", "content", "loss"),
    [
        ("csv", b"name,verdict,points\na.py,AC,10\n", "a column 'points'"),
        ("csv", b"name,verdict\na.py,AC,see me\n", "a column ''"),
        ("csv", b"name;verdict\na.py;AC\n", "a column 'name;verdict'"),
        ("csv", b"My notes\n", "not marks"),
        ("json", b'{"name": "a.py", "points": 10}\n', "a column 'points'"),
        ("json", b"[1, 2]", "not marks"),
        ("text", b"AC  a.py\n    Fine.\nMy notes\n", "not marks"),
        ("text", bytes(range(256)), "not marks"),
    ],
)
def test_a_file_with_the_teacher_s_own_additions_is_not_replaced(tmp_path, form, content, loss):
    (tmp_path / "marks").write_bytes(content)
    with pytest.raises(InputError, match=loss):
        refuse_to_lose_marks(str(tmp_path / "marks"), ["a.py"], form)


def test_a_file_that_another_program_has_locked_is_refused(tmp_path, monkeypatch):
    def locked(path, mode, **options):  # as Windows answers while Excel has the file open
        assert "+" in mode
        raise PermissionError

    path = written(tmp_path, "csv")
    with monkeypatch.context() as patch, pytest.raises(InputError, match="Excel"):
        patch.setattr("builtins.open", locked)
        refuse_to_lose_marks(path, CLASS, "csv")


def test_partial_marks_never_replace_earlier_ones(tmp_path):
    (tmp_path / "marks.partial.csv").touch()
    assert partial_name(tmp_path / "marks.csv").name == "marks.partial-2.csv"


def test_paths_in_feedback_are_shortened(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/home/lee")
    monkeypatch.setattr(sys, "path", ["/", "", "/home/lee/env/site-packages"])
    paths = {
        f"{tmp_path}/.x_9/work/src/hw.py": "src/hw.py",
        f"{tmp_path}/.x_9/home/data.csv": "~/data.csv",
        "/home/lee/env/site-packages/ortools/a.py": ".../ortools/a.py",
        "/home/lee/notes": "~/notes",
        "/home/leena/notes": "/home/leena/notes",
    }
    assert without_private_paths(" ".join(paths), tmp_path) == " ".join(paths.values())


@pytest.mark.parametrize(
    ("file", "as_dumped"),
    [
        (r"C:\Users\u0123456\xab\hw.py", r"C:\Users\u0123456\xab\hw.py"),
        ("C:\\Users\\u0123456\\José 李.py", r"C:\Users\u0123456\Jos\xe9 \u674e.py"),
    ],
)
def test_the_logbook_does_not_garble_a_windows_path(file, as_dumped):
    stack = f'  File "library.py", line 1 in f\n  File "{as_dumped}", line 12 in build\n'
    assert innermost_place(stack, [file]) == f"{file}:12"
