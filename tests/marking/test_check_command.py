"""cpmodel check on a folder of files: every file gets its row, whatever it does."""

import csv
import io
import json
import os
import signal

import pytest
from handins_support import REFERENCE, RIGHT, check, notebook, rows_of, snapshot, write
from support import eventually, posix_only, run, running, slow, start

pytestmark = slow

# It notes its process's id in its scratch folder, and never returns.
HANGS = """
import os
def build(*_):
    open(f"{os.getpid()}.id", "w").close()
    while True:
        pass
"""

# In natural order: the file, its verdict, and words of its feedback.
FILES = {
    "1 hangs.py": (HANGS, "TLE", "ran for over 3 s"),
    "2 crashes.py": ("import os\ndef build(*_): os.abort()", "RE", "crashes.py:2: it "),
    "3 exits.py": ("import sys\nsys.exit(0)", "WA", "exits.py:2: it called exit(0)"),
    "4 floods.py": ("print('AC ' * 10**7)\n" + RIGHT, "AC", "No mistake"),
    "5 reads.py": ("n = input()\n" + RIGHT, "AC", "reads.py:1: EOFError"),
    "6 syntax.py": ("\ndef build(:", "RE", "syntax.py:2: SyntaxError"),
    "7 empty.py": ("", "WA", "defines no function called build"),
    "8 empty.ipynb": ("", "RE", "empty.ipynb is empty"),
    "9 data.ipynb": (notebook("open('a.txt', 'r+').write('new')\n" + RIGHT), "AC", "No mistake"),
    "10 notepad.PY": ("\ufeff" + RIGHT.replace("\n", "\r\n"), "AC", "No mistake"),
}


def test_every_loose_file_gets_its_row_whatever_it_does(tmp_path):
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
    assert done.stderr.startswith(f"cpmodel: {folder / 'a.txt'}: left out")
    assert done.returncode == 1
    assert snapshot(folder) == before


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
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_a_stopped_run_keeps_partial_marks_and_leaves_no_process(tmp_path, monkeypatch, stop):
    """With two jobs, c has started only once b is done, though b waits for its turn."""
    folder = tmp_path / "class"
    write(folder, {"a.py": HANGS, "b.py": RIGHT, "c.py": HANGS, "d.py": RIGHT, "ref.py": REFERENCE})
    finished = f"name,verdict\n{folder / 'a.py'},AC\n"
    write(tmp_path, {"marks.csv": finished})
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))

    def hung_processes():
        names = [name for _, _, files in os.walk(temporary) for name in files]
        return [int(name.removesuffix(".id")) for name in names if name.endswith(".id")]

    options = ["--reference", folder / "ref.py", "--jobs=2", "--time-limit=200", "--format=json"]
    with start("check", folder, *options, "-o", tmp_path / "marks.csv") as process:
        eventually(lambda: len(hung_processes()) == 2)
        ids = hung_processes()
        process.send_signal(signal.Signals[stop])
        out, errors = process.communicate(timeout=30)
    assert process.returncode == 128 + signal.Signals[stop]
    assert "marks.partial.csv" in errors
    assert json.loads(out)["name"] == str(folder / "b.py")
    assert (tmp_path / "marks.csv").read_text() == finished
    _, row = (tmp_path / "marks.partial.csv").read_text().splitlines()
    assert row.startswith(f"{folder / 'b.py'},AC,")
    assert list(temporary.iterdir()) == []
    eventually(lambda: not any(running(pid=pid) for pid in ids))


@pytest.mark.parametrize("path", ["missing.py", "."])
def test_a_missing_path_or_an_empty_folder_is_refused(path, tmp_path):
    done = run("check", path, cwd=tmp_path)
    assert done.returncode == 2
    assert done.stdout == ""
    assert done.stderr.startswith(f"cpmodel: {path}:")
