"""A download with a folder for each student: all get their row, whatever they handed in."""

import csv
import os
import re

import pytest
import support
from handins_support import (
    REFERENCE,
    RIGHT,
    TOO_TIGHT,
    check,
    notebook,
    rows_of,
    snapshot,
    with_line,
    write,
    zipped,
)
from support import needs_reference, run, slow

from cpmodel.cli import main
from cpmodel.marking import isolation
from cpmodel.marking.one_handin import mark_handin
from cpmodel.marking.reference_file import read_reference
from cpmodel.marking.scheme import MarkingScheme

pytestmark = slow

USES_HELPER = "from helpers import MOST\n" + RIGHT.replace("<= 2", "<= MOST")
GUARD = 'if __name__ == "__main__":'
SEGFAULT = "import ctypes; ctypes.string_at(0)"
FILLS_MEMORY = "[b'x' * 2**20 * copies for copies in [1] * 2000]"

# It makes the solver fail from then on, so not in its own code, but in the checker's next question.
BREAKS_THE_SOLVER = """
import os
from ortools.sat.python.cp_model import CpSolver
CpSolver.solve = lambda *_: {}
"""

# For each student: the files, the verdict, and a pattern that the message has.
CLASS = {
    "Ana, helper": (
        {"hw.py": USES_HELPER, "helpers.py": "MOST = 2"},
        "AC",
        "^No mistake[^\n]*\nMarked: hw.py$",
    ),
    "Ben, same helper": ({"hw.py": USES_HELPER, "helpers.py": "MOST = 1"}, "WA", "^Too tight"),
    "Cai, no helper": (
        {"hw.py": USES_HELPER},
        "RE",
        "(?s)^Error: hw.py:7: NameError.*hw.py:1: Module",
    ),
    "Dee, a project": (
        {
            "hw 1/src/model.py": "from src import a\nfrom . import b\n" + USES_HELPER,
            "hw 1/src/a.py": "",
            "hw 1/src/b.py": "",
            "hw 1/helpers.py": "MOST = 2",
        },
        "AC",
        "^No mistake",
    ),
    "Eli, data": (
        {"hw.py": "import os\nopen('a').read()\nos.remove('a')\nopen('b', 'w')\n" + RIGHT, "a": ""},
        "AC",
        "^No mistake",
    ),
    "Fay, lost data": (
        {"hw.py": "open(__file__ + '.json')\n" + RIGHT},
        "AC",
        "hw.py:1: FileNotFoundError.* 'hw.py.json'",
    ),
    "Gus, exits": ({"hw.py": RIGHT + "exit(3)"}, "AC", r"failed at hw.py:9: it called exit\(3\)"),
    "Hal, never ends": (
        {"hw.py": RIGHT + "import itertools\nsum(itertools.repeat(0))"},
        "AC",
        "failed at hw.py:10: it ran for over 3 s",
    ),
    "Ida, a generator": (
        {"hw.py": RIGHT.replace("model, take", "model, (0 for _ in iter(int, 1) if False)")},
        "TLE",
        "^Too slow: hw.py:8: it ran for over 3 s",
    ),
    "José, a crash": ({"José 李.py": with_line(SEGFAULT)}, "RE", "^Error: José 李.py:8: it "),
    "Kim, an error": (
        {"hw.py": with_line("1 / 0")},
        "RE",
        "^Error: hw.py:8: ZeroDivisionError.*\n    1 / 0\n    The instance: build..3, 1, 2..\n",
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
        "Note: a statement failed at hw.ipynb, cell 3, line 1: ModuleNotFoundError",
    ),
    "Oda, a mistake": (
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
        "AC",
        "failed at hw.ipynb, cell 3, line 1: it ran for over",
    ),
    "Sam, damaged": ({"hw.ipynb": notebook(RIGHT)[:99]}, "RE", "hw.ipynb is damaged"),
    "Tia, much data": (
        {"hw.py": RIGHT} | {f"data/{number}": "" for number in range(1100)},
        "AC",
        "Note: the folder is too large",
    ),
    "Uma, guarded": ({"hw.py": f"{GUARD}\n    build = print"}, "RE", "not under if __name__"),
    "Vic, ends Python": ({"hw.py": RIGHT + SEGFAULT}, "AC", "failed at hw.py:9: it was stopped"),
    "Wes, ends it first": (
        {"hw.py": f"{SEGFAULT}\n{RIGHT}"},
        "AC",
        "failed at hw.py:1: it was stopped by signal",
    ),
    "Xia, ends it in a helper": (
        {
            "hw.py": "import os, end\nos.remove('a')\n" + TOO_TIGHT + "if 1:\n    end.now()",
            "end.py": "import os\ndef now(): os._exit(0)",
            "a": "",
        },
        "WA",
        "(?s)^Too tight.*failed at hw.py:11: it ended with exit code 0",
    ),
    "Yan, a cell ends it": (
        {"hw.ipynb": notebook(SEGFAULT, RIGHT)},
        "AC",
        "failed at hw.ipynb, cell 2, line 1: it was stopped",
    ),
    "Yas, a draft": (
        {"hw.py": RIGHT + "input()\n" + TOO_TIGHT},
        "WA",
        "(?s)^Too tight.*build is defined 2 times. The last counts: hw.py:12",
    ),
    "Yin, a draft cell": (
        {"hw.ipynb": notebook(TOO_TIGHT, "import google.colab\n" + RIGHT)},
        "AC",
        "cell 3, line 1: ModuleNotFoundError",
    ),
    "Yuk, a failed draft": (
        {"hw.ipynb": notebook("1 / 0\n" + TOO_TIGHT, RIGHT + "1 / 0")},
        "AC",
        "cell 3, line 9: ZeroDivisionError",
    ),
    "Zac, a closed log": (
        {"hw.py": with_line("print('李')") + "import sys\nwith open('log', 'w') as sys.stdout: 0"},
        "AC",
        "^No mistake",
    ),
    "Zed, the task": (
        {"a/task.py": TOO_TIGHT},
        "WA",
        "Marked: a.task.py",
    ),
    "Zoe, two cells end it": (
        {"hw.ipynb": notebook(RIGHT, SEGFAULT, SEGFAULT)},
        "AC",
        "(?s)cell 3, line 1: it was stopped.*cell 4, line 1: it was stopped",
    ),
    "a crashing last build": (
        {"hw.py": RIGHT + "import os\nbuild = os.abort()"},
        "RE",
        "^Error: hw.py:10: it was stopped",
    ),
    "a broken last build": ({"hw.py": RIGHT + "def build(:"}, "RE", "^Error: hw.py:9: SyntaxError"),
    "a syntax error elsewhere": ({"hw.py": RIGHT + "Score: 5 of 5"}, "AC", "hw.py:9: SyntaxError"),
    "agreeing files": (
        {"hw.py": RIGHT, "hw.ipynb": notebook(RIGHT), "paths.py": "build = 'out'"},
        "AC",
        "Marked: hw.ipynb\nAlso marked, with the same verdict: hw.py$",
    ),
    "advice at the top level": (
        {"hw.py": RIGHT + "_, take = build([1, 2])\ntake[0] * take[1]"},
        "AC",
        "add_multiplication_equality",
    ),
    "build reused as a name": ({"hw.py": RIGHT + "build = build([1])"}, "AC", "^No mistake"),
    "bad zip": ({"hw.zip": "no zip"}, "RE", "hw.zip cannot be unpacked"),
    "disagreeing files": (
        {"hw.py": RIGHT, "old.py": TOO_TIGHT},
        "RE",
        "(?s)hw.py is AC and old.py is WA.*old.py: Too tight",
    ),
    "good zip": (
        {"hw.zip": zipped({"a/hw.py": USES_HELPER, "a/helpers.py": "MOST = 2"}), "r.py": REFERENCE},
        "AC",
        "Marked: hw.zip.a.hw.py",
    ),
    "helper named statistics": (
        {"hw.py": USES_HELPER.replace("helpers", "statistics"), "statistics.py": "MOST = 2"},
        "AC",
        "^No mistake",
    ),
    "helper below a slow demonstration": (
        {"hw.py": RIGHT.replace("<= 2", "<= most()") + "while 1: pass\ndef most(): return 2"},
        "AC",
        "hw.py:9: it ran for over",
    ),
    "imports the reference": (
        {"hw.py": "import reference\nbuild = reference.build", "reference.py": REFERENCE},
        "RE",
        "No module named 'reference'",
    ),
    "loop before build": ({"hw.py": "while 1: pass\n" + RIGHT}, "TLE", f"hw.py:1: .*{GUARD}"),
    "memory after build": ({"hw.py": RIGHT + FILLS_MEMORY}, "AC", "hw.py:9: it used over 400 MB"),
    "memory in build": ({"hw.py": with_line(FILLS_MEMORY)}, "MLE", "it used over 400 MB"),
    "memory that is refused": ({"hw.py": with_line("[0] * 2**59")}, "MLE", "hw.py:8: MemoryError"),
    "only the reference": ({"mine.py": REFERENCE}, "RE", "mine.py is a copy of the reference"),
}


def test_every_student_of_an_awkward_class_gets_the_right_row(tmp_path, monkeypatch):
    """One run, since the point is that none of them disturbs another."""
    download = tmp_path / "download"
    for student, (files, _, _) in CLASS.items():
        write(download / student, files)
    before = snapshot(download)
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))

    limits = ["--time-limit=3", "--memory-limit=400"]
    done = check(tmp_path, "download", "--jobs=2", *limits, "--format=json")

    rows = {os.path.basename(row["name"]): row for row in rows_of(done)}
    assert rows.keys() == CLASS.keys()
    for student, (_, verdict, pattern) in CLASS.items():
        row = rows[student]
        assert row["verdict"] == verdict, row
        assert re.search(pattern, row["message"]), row
        assert str(temporary) not in row["message"]
    assert done.stderr == ""
    assert done.returncode == 1
    assert snapshot(download) == before
    assert list(temporary.iterdir()) == []


@needs_reference
def test_a_moodle_download_gets_its_expected_verdicts(tmp_path):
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


@needs_reference
@pytest.mark.parametrize("name", ["handed_out", "flat", "mixed", "exports", "advice"])
def test_the_reference_classes_get_their_expected_rows(name):
    folder = support.REFERENCE / "classes"
    options = ["--reference", folder / "reference.py", "--time-limit=5", "--format=json"]
    done = run("check", folder / name, *options)
    rows = {os.path.basename(row["name"]): row for row in rows_of(done)}
    with (folder / "expected.tsv").open() as file:
        expected = [row for row in csv.DictReader(file, delimiter="\t") if row["class"] == name]
    assert rows.keys() == {row["row"] for row in expected}
    for wanted in expected:
        row = rows[wanted["row"]]
        assert re.fullmatch(wanted["verdict"], row["verdict"]), row
        assert re.search(wanted["says"], row["message"], re.DOTALL), row


def test_a_wrapped_class_is_refused_before_anybody_is_marked(tmp_path):
    write(tmp_path, {"download/Class/Ana/hw.py": RIGHT, "download/Class/Ben/hw.py": RIGHT})
    done = check(tmp_path, "download")
    assert done.returncode == 2
    assert done.stdout == ""
    assert "may be a whole class" in done.stderr


def test_a_late_handin_does_not_wipe_out_the_marks_of_the_class(tmp_path):
    write(tmp_path, {"class/ana.py": RIGHT, "late.py": RIGHT})
    check(tmp_path, "class", "-o", "marks.csv")
    before = snapshot(tmp_path)
    done = check(tmp_path, "late.py", "-o", "marks.csv")
    assert done.returncode == 2
    assert done.stdout == ""
    assert snapshot(tmp_path) == before


def test_marking_works_in_fresh_processes_as_it_must_where_there_is_no_fork(tmp_path, monkeypatch):
    monkeypatch.setattr(isolation, "START_METHOD", "spawn")
    write(tmp_path, {"ref.py": REFERENCE, "hw.py": RIGHT + SEGFAULT})
    scheme = read_reference(MarkingScheme(str(tmp_path / "ref.py"), 20, 2048, tmp_path))
    mark = mark_handin(str(tmp_path / "hw.py"), scheme)
    assert mark.verdict == "AC"
    assert "failed at hw.py:9" in mark.message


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
