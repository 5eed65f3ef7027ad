"""cpmodel check on a folder of files: every file gets its row, whatever it does."""

import csv
import io
import json
import signal

import pytest
from handins_support import REFERENCE, RIGHT, check, notebook, rows_of, snapshot, write
from support import eventually, posix_only, run, running, slow, start

pytestmark = slow

# It starts a child, notes both ids in a folder that the test names, and never returns.
HANGS = """
import os, subprocess, sys
def build(*_):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
    with open("ids", "w") as file:
        print(os.getpid(), child.pid, file=file)
    os.rename("ids", os.path.join(os.environ["IDS_FOLDER"], str(os.getpid())))
    while True:
        pass
"""

# In natural order: the file, its verdict, and words of its feedback.
FILES = {
    "1 hangs.py": (HANGS, "TLE", "ran for over 3 s"),
    "2 crashes.py": ("import os\ndef build(*_): os.abort()", "RE", "crashes.py:2: it "),
    "3 exits.py": ("import sys\nsys.exit(0)", "RE", "exits.py:2: it called exit(0)"),
    "4 floods.py": ("print('AC ' * 10**7)\n" + RIGHT, "AC", "Correct: proved"),
    "5 reads.py": ("n = input()\n" + RIGHT, "RE", "reads.py:1: EOFError"),
    "6 syntax.py": ("\ndef build(:", "RE", "syntax.py:2: SyntaxError"),
    "7 empty.py": ("", "WA", "defines no function called build"),
    "8 empty.ipynb": ("", "RE", "empty.ipynb is empty"),
    "9 data.ipynb": (notebook("open('a.txt', 'r+').write('new')\n" + RIGHT), "AC", "Correct"),
    "10 notepad.PY": ("\ufeff" + RIGHT.replace("\n", "\r\n"), "AC", "Correct: proved"),
}


@pytest.fixture
def ids_folder(tmp_path, monkeypatch):
    """Where HANGS leaves its ids. Its own folder is a copy, which does not last."""
    folder = tmp_path / "ids"
    folder.mkdir()
    monkeypatch.setenv("IDS_FOLDER", str(folder))
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # so that a file can be renamed into it
    return folder


def assert_none_is_left(ids_folder, hung):
    ids = [int(word) for file in ids_folder.iterdir() for word in file.read_text().split()]
    assert len(ids) == 2 * hung
    eventually(lambda: not any(running(pid=pid) for pid in ids))


def test_a_folder_of_files(tmp_path, ids_folder):
    folder = tmp_path / "class"
    write(folder, {name: text for name, (text, _, _) in FILES.items()} | {"a.txt": "old"})
    before = snapshot(folder)
    done = check(tmp_path, folder, "--jobs=2", "--time-limit=3", "--format=json")
    rows = rows_of(done)
    assert [row["name"] for row in rows] == [str(folder / name) for name in FILES]
    for row, (_, verdict, words) in zip(rows, FILES.values()):
        assert list(row) == ["name", "verdict", "mistakes", "message", "seconds"]
        assert row["verdict"] == verdict, row
        assert words in row["message"]
        assert (row["seconds"] is not None) == (verdict == "AC")
        assert (row["mistakes"] == []) == (verdict == "AC")
    warning = f"cpmodel: {folder / 'a.txt'}: left out, as it is not a .py or .ipynb file\n"
    assert done.stderr == warning
    assert done.returncode == 1
    assert snapshot(folder) == before
    assert_none_is_left(ids_folder, hung=1)


@posix_only
def test_students_text_stays_text(tmp_path):
    name = '=SUM(1,2) "x".py'
    write(tmp_path, {name: "def build(_): raise ValueError('\\x1b[2J[red]\\n=1+1')"})
    as_csv = check(tmp_path, name, "--format=csv").stdout
    (row,) = csv.DictReader(io.StringIO(as_csv))
    assert row["name"] == f"'{name}"
    assert "ValueError: \\x1b[2J[red] | =1+1 | def build" in row["message"]
    as_text = check(tmp_path, name).stdout
    assert "\\x1b[2J[red]" in as_text
    assert "\x1b" not in as_text


@posix_only
def test_ctrl_c_shows_the_rows_so_far_and_writes_no_file(tmp_path, ids_folder):
    """With two jobs, c has started only once b is done, though b waits for its turn."""
    folder = tmp_path / "class"
    write(folder, {"a.py": HANGS, "b.py": RIGHT, "c.py": HANGS, "d.py": RIGHT, "ref.py": REFERENCE})
    options = ["--reference", folder / "ref.py", "--jobs=2", "--time-limit=200", "--format=json"]
    with start("check", folder, *options, "-o", tmp_path / "marks.csv") as process:
        eventually(lambda: len(list(ids_folder.iterdir())) == 2)
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate(timeout=30)
    assert process.returncode == 130
    assert errors == "cpmodel: interrupted\n"
    assert json.loads(out)["name"] == str(folder / "b.py")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class", "ids"]
    assert_none_is_left(ids_folder, hung=2)


@pytest.mark.parametrize("path", ["missing.py", "."])
def test_nothing_to_mark(path, tmp_path):
    done = run("check", path, cwd=tmp_path)
    assert done.returncode == 2
    assert done.stdout == ""
    assert done.stderr.startswith(f"cpmodel: {path}:")
