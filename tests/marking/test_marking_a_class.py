"""A download with a folder for each student: all get their row, whatever they handed in."""

import csv
import os
import re

import pytest
import support
from handins_support import RIGHT, TOO_TIGHT, check, notebook, rows_of, snapshot, with_line, write
from support import needs_reference, run, slow

from cpmodel.cli import main

pytestmark = slow

USES_HELPER = "from helpers import MOST\n" + RIGHT.replace("<= 2", "<= MOST")
GUARD = 'if __name__ == "__main__":'
SEGFAULT = "import ctypes; ctypes.string_at(0)"

# It makes the solver fail from then on, so not in its own code, but in the checker's next question.
BREAKS_THE_SOLVER = """
import os
from ortools.sat.python.cp_model import CpSolver
CpSolver.solve = lambda *_: {}
"""

# For each student: the files, the verdict, and a pattern that the message has.
CLASS = {
    "Ana, helper": ({"hw.py": USES_HELPER, "helpers.py": "MOST = 2"}, "AC", "^Correct[^\n]*$"),
    "Ben, same helper": ({"hw.py": USES_HELPER, "helpers.py": "MOST = 1"}, "WA", "^Too tight"),
    "Cai, no helper": ({"hw.py": USES_HELPER}, "RE", f"^Error: hw.py:1: Module.*\n.*{GUARD}"),
    "Dee, a project": (
        {
            "hw 1/src/model.py": "from src import a\nfrom . import b\n" + USES_HELPER,
            "hw 1/src/a.py": "",
            "hw 1/src/b.py": "",
            "hw 1/helpers.py": "MOST = 2",
        },
        "AC",
        "^Correct",
    ),
    "Eli, data": (
        {"hw.py": "import os\nopen('a').read()\nos.remove('a')\nopen('b', 'w')\n" + RIGHT, "a": ""},
        "AC",
        "^Correct",
    ),
    "Fay, lost data": (
        {"hw.py": "open(__file__ + '.json')\n" + RIGHT},
        "RE",
        "hw.py:1: FileNotFoundError.* 'hw.py.json'",
    ),
    "Gus, exits": ({"hw.py": RIGHT + "exit(3)"}, "AC", r"stopped at hw.py:9: it called exit\(3\)"),
    "Hal, never ends": (
        {"hw.py": RIGHT + "import itertools\nsum(itertools.repeat(0))"},
        "TLE",
        f"stopped at hw.py:10. .*{GUARD}",
    ),
    "Ida, a generator": (
        {"hw.py": RIGHT.replace("model, take", "model, (0 for _ in iter(int, 1) if False)")},
        "TLE",
        "build ran for over 3 s, and was stopped at hw.py:8",
    ),
    "José, a crash": ({"José 李.py": with_line(SEGFAULT)}, "RE", "^Error: José 李.py:8: it "),
    "Kim, an error": (
        {"hw.py": with_line("1 / 0")},
        "RE",
        "^Error: hw.py:8: ZeroDivisionError.*\n    1 / 0\n    The instance: build..3, 1, 2..$",
    ),
    "Lou, solver aborts": (
        {"hw.py": RIGHT + BREAKS_THE_SOLVER.format("os.abort()")},
        "RE",
        "^Not checked: the solver.* no fault of the hand-in",
    ),
    "Max, solver raises": (
        {"hw.py": RIGHT + BREAKS_THE_SOLVER.format("1 / 0")},
        "RE",
        "^Not checked: the solver",
    ),
    "Ned, Colab": (
        {"hw.ipynb": notebook("!pip install ortools", "import google.colab", "%%time\n" + RIGHT)},
        "AC",
        "Note: a cell stopped at hw.ipynb, cell 3, line 1: ModuleNotFoundError",
    ),
    "Oda, a slip": (
        {"hw.ipynb": notebook("%pip list\n" + with_line("if take[0] >= 1: pass"))},
        "WA",
        "hw.ipynb, cell 2, line 9: if take",
    ),
    "Pat, too tight": ({"hw.ipynb": notebook(TOO_TIGHT)}, "WA", "hw.ipynb, cell 2, line 6: model"),
    "Quin, a bad cell": (
        {"hw.ipynb": notebook("1 / 0", RIGHT.replace("):", ")", 1))},
        "RE",
        "^Error: hw.ipynb, cell 3, line 3: SyntaxError.*\n    def build",
    ),
    "Rae, a slow cell": (
        {"hw.ipynb": notebook(RIGHT, "while True: pass")},
        "TLE",
        "stopped at hw.ipynb, cell 3, line 1",
    ),
    "Sam, damaged": ({"hw.ipynb": notebook(RIGHT)[:99]}, "RE", "hw.ipynb is damaged"),
    "Tia, much data": (
        {"hw.py": RIGHT} | {f"data/{number}": "" for number in range(1100)},
        "AC",
        "Note: the folder is too large",
    ),
    "Uma, guarded": ({"hw.py": f"{GUARD}\n    build = print"}, "WA", f"not under {GUARD}"),
    "Vic, ends Python": ({"hw.py": RIGHT + SEGFAULT}, "AC", "stopped at hw.py:9: it was stopped"),
    "Wes, ends it first": (
        {"hw.py": f"{SEGFAULT}\n{RIGHT}"},
        "RE",
        f"^Error: hw.py:1: it was stopped by signal .*\n.*before build.*{GUARD}",
    ),
    "Xia, ends it in a helper": (
        {
            "hw.py": "import os, end\nos.remove('a')\n" + TOO_TIGHT + "if 1:\n    end.now()",
            "end.py": "import os\ndef now(): os._exit(0)",
            "a": "",
        },
        "WA",
        "(?s)^Too tight.*stopped at end.py:2: it ended with exit code 0",
    ),
    "Yan, a cell ends it": (
        {"hw.ipynb": notebook(SEGFAULT, RIGHT)},
        "AC",
        "a cell stopped at hw.ipynb, cell 2, line 1: it was stopped",
    ),
    "Yas, a draft": (
        {"hw.py": RIGHT + "input()\n" + TOO_TIGHT},
        "RE",
        "^Error: hw.py:9: EOFError.*\nSo the last definition of build never ran",
    ),
    "Yin, a draft cell": (
        {"hw.ipynb": notebook(TOO_TIGHT, "import google.colab\n" + RIGHT)},
        "RE",
        "^Error: hw.ipynb, cell 3, line 1: Module.*\nSo the last definition of build never ran",
    ),
    "Yuk, a failed draft": (
        {"hw.ipynb": notebook("1 / 0\n" + TOO_TIGHT, RIGHT + "1 / 0")},
        "AC",
        "cell 3, line 9: ZeroDivisionError",
    ),
    "Zac, a closed log": (
        {"hw.py": with_line("print('李')") + "import sys\nwith open('log', 'w') as sys.stdout: 0"},
        "AC",
        "^Correct",
    ),
    "Zed, the task": (
        {"a/task.py": TOO_TIGHT},
        "WA",
        "Note: the file that was marked is a.task.py",
    ),
    "Zoe, two cells end it": (
        {"hw.ipynb": notebook(RIGHT, SEGFAULT, SEGFAULT)},
        "RE",
        f"^Error: hw.ipynb, cell 4, line 1: .*\n.*ended Python itself.*{GUARD}",
    ),
}


def test_a_class(tmp_path, monkeypatch):
    """One run, since the point is that none of them disturbs another."""
    download = tmp_path / "download"
    for student, (files, _, _) in CLASS.items():
        write(download / student, files)
    before = snapshot(download)
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))

    done = check(tmp_path, "download", "--jobs=2", "--time-limit=3", "--format=json")

    rows = rows_of(done)
    assert [row["name"] for row in rows] == [os.path.join("download", name) for name in CLASS]
    for row, (_, verdict, pattern) in zip(rows, CLASS.values()):
        assert row["verdict"] == verdict, row
        assert re.search(pattern, row["message"]), row
        assert str(temporary) not in row["message"]
    assert done.stderr == ""
    assert done.returncode == 1
    assert snapshot(download) == before
    assert list(temporary.iterdir()) == []


@needs_reference
def test_a_moodle_download(tmp_path):
    folder = support.REFERENCE / "handins"
    before = snapshot(folder)
    options = ["--reference", folder / "reference.py", "--jobs=2", "-o", tmp_path / "marks.csv"]
    run("check", folder / "class", *options)
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        marks = {os.path.basename(row["name"]): row["verdict"] for row in csv.DictReader(file)}
    with (folder / "expected.tsv").open() as file:
        expected = {row["folder"]: row["verdict"] for row in csv.DictReader(file, delimiter="\t")}
    assert marks == expected
    assert snapshot(folder) == before


def test_the_marks_open_in_a_spreadsheet_and_standard_output_is_as_without_them(tmp_path):
    write(tmp_path, {"class/José/a.txt": "", "class/李　明/a.txt": ""})
    done = check(tmp_path, "class", "-o", "marks.csv")
    assert done.stdout == check(tmp_path, "class").stdout
    assert done.stdout.endswith("2 hand-ins: 2 RE.\n")
    content = (tmp_path / "marks.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfname,verdict,")
    rows = csv.DictReader(content.decode("utf-8-sig").splitlines())
    assert [os.path.basename(row["name"]) for row in rows] == ["José", "李　明"]


def test_under_any_other_name_the_marks_follow_the_format(tmp_path):
    write(tmp_path, {"class/Ana/a.txt": ""})
    done = check(tmp_path, "class", "--format=json", "-o", "marks")
    assert (tmp_path / "marks").read_text() == done.stdout


def test_a_read_only_folder_for_the_marks_is_refused_at_once(tmp_path, monkeypatch, capsys):
    write(tmp_path, {"class/Ana/hw.py": RIGHT, "old.csv": ""})
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root can always write
    assert main(["check", str(tmp_path / "class"), "-o", str(tmp_path / "old.csv")]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "its folder is read-only" in printed.err


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("reference.py", "would replace an input"),
        ("class/Ana/data.csv", "would change a hand-in"),
        ("class", "is a folder"),
        ("missing/marks.csv", "does not exist"),
        ("marks.xlsx", "ends in .csv"),
    ],
)
def test_a_bad_name_for_the_marks_is_refused_before_anybody_is_marked(tmp_path, out, cause):
    write(tmp_path, {"class/Ana/hw.py": RIGHT, "class/Ana/data.csv": "1,2"})
    done = check(tmp_path, "class", "-o", out)
    assert done.returncode == 2
    assert done.stdout == ""
    assert cause in done.stderr
