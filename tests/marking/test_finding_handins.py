"""Which hand-ins a download has, and which file of each is marked."""

import os

import pytest
from handins_support import RIGHT, notebook, write
from support import posix_only

from cpmodel.marking.handins import NoFileToMark, file_to_mark, find_handins


def found_in(folder, reference=None):
    handins, warnings = find_handins([str(folder)], reference)
    return [os.path.basename(handin.path) for handin in handins], warnings


def test_in_a_folder_of_files_each_file_is_a_handin(tmp_path):
    write(tmp_path, dict.fromkeys(["10.py", "2.ipynb", "._2.py", "old/3.py", "4.zip"], ""))
    names, (on_zip, on_folder) = found_in(tmp_path)
    assert names == ["2.ipynb", "10.py"]
    assert "4.zip: left out" in on_zip
    assert "old: left out" in on_folder


def test_in_a_class_each_folder_is_a_handin_even_beside_the_reference(tmp_path):
    files = ["ref.py", "Ben/a.pdf", "Ana/a.py", "__MACOSX/Ana/a.py", ".git/a.py", "index.html"]
    write(tmp_path, dict.fromkeys(files, ""))
    names, (warning,) = found_in(tmp_path, reference=str(tmp_path / "ref.py"))
    assert names == ["Ana", "Ben"]
    assert "index.html: left out" in warning


@pytest.mark.parametrize(
    ("files", "is_doubted"),
    [
        (["Class/Ana/a.py", "Class/Ben/a.pdf", "__MACOSX/Class/Ana/._a.py"], True),
        (["Ana/a.py", "Ana/data/a.csv", "Ana/plots/a.png"], False),
        (["Ana/src/a.py", "Ana/data/a.csv", "Ben/a.py"], False),
    ],
)
def test_a_class_wrapped_in_one_more_folder_gets_a_warning(tmp_path, files, is_doubted):
    write(tmp_path, dict.fromkeys(files, ""))
    _, warnings = found_in(tmp_path)
    assert any("marked as one student's work" in warning for warning in warnings) == is_doubted


def test_the_file_that_defines_build_is_found_among_much_else(tmp_path):
    ignored = [".ipynb_checkpoints/a.py", "__MACOSX/a.py", "._a.py", "env/lib/site-packages/a.py"]
    write(tmp_path, dict.fromkeys(ignored, RIGHT))
    write(tmp_path, {"main.py": "from hw.src.model import build", "folder.py/a.txt": RIGHT})
    write(tmp_path, {"hw/src/Model.IPYNB": notebook("!ls\n" + RIGHT)})
    assert file_to_mark(str(tmp_path)) == (os.path.join("hw", "src", "Model.IPYNB"), [])


def test_a_notebook_that_cannot_be_read_is_mentioned(tmp_path):
    write(tmp_path, {"draft.py": RIGHT, "final.ipynb": ""})
    assert file_to_mark(str(tmp_path)) == ("draft.py", ["final.ipynb is empty"])


def test_so_is_an_archive(tmp_path):
    write(tmp_path, {"task.py": RIGHT, "final.ZIP": ""})
    assert file_to_mark(str(tmp_path)) == ("task.py", ["nothing was unpacked from final.ZIP."])


def test_a_file_in_utf_16_is_found(tmp_path):
    (tmp_path / "hw.py").write_text(RIGHT, encoding="utf-16")
    assert file_to_mark(str(tmp_path)) == ("hw.py", [])


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "defines build. The folder is empty"),
        ({"hw.zip": "", "hw.py.txt": RIGHT}, "The folder holds hw.py.txt and hw.zip"),
        ({"hw.ipynb": notebook(RIGHT)[:-9]}, "hw.ipynb is damaged"),
        ({"hw.ipynb": notebook()}, "no .py or .ipynb file defines build"),
        ({"a.py": RIGHT, "a.ipynb": notebook(RIGHT)}, "define build: a.ipynb and a.py"),
        ({"a.py": RIGHT, "b.py": "def build(:"}, "define build: a.py and b.py"),
        ({f"{number}.py": RIGHT for number in range(10)}, "7.py and 2 more"),
    ],
)
def test_nothing_is_guessed(tmp_path, files, reason):
    write(tmp_path, files)
    with pytest.raises(NoFileToMark, match=reason):
        file_to_mark(str(tmp_path))


@posix_only
def test_links_and_pipes_neither_mislead_nor_hold_up_the_search(tmp_path):
    write(tmp_path, {"Ana/hw.py": RIGHT, "Ben/hw.py": RIGHT})
    folder = tmp_path / "Ana"
    links = {"latest.py": "hw.py", "here": ".", "up": "..", "loop": "loop", "gone.py": "nowhere"}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.py")
    file, (note,) = file_to_mark(str(folder))
    assert file == "hw.py"
    assert note.startswith("gone.py cannot be read")
