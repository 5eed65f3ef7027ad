"""What `cpmodel check` takes from a reference's file, and what it says of a faulty one."""

import pytest
from handins_support import REFERENCE, RIGHT, check, notebook, rows_of, with_line, write
from support import slow

pytestmark = slow

# It has no solution with fewer than two items, but it keeps the best.
EXACTLY_TWO = RIGHT.replace("<= 2", "== 2")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("ref.py", "def build(:", "ref.py:1: SyntaxError"),
        ("ref.py", "INSTANCES = [()]", "defines no function called build"),
        ("ref.py", RIGHT + "INSTANCES = [(1, 2)]", "fails on instance 1"),
        ("ref.py", REFERENCE + "input()", "ref.py:10: EOFError"),
        ("ref.py", "\nimport os; os.abort()", "ref.py:2: it was stopped"),
        ("ref.ipynb", "{", "ref.ipynb is damaged"),
        ("ref.ipynb", notebook(REFERENCE, "KEEP = optimum"), "cell 3, line 1: NameError"),
        ("ref.ipynb", notebook(REFERENCE, "INSTANCES.append(lost)"), "cell 3, line 1: NameError"),
    ],
    ids=["syntax", "no build", "instance", "stops", "crashes", "damaged", "KEEP", "append"],
)
def test_a_fault_of_the_reference_marks_nobody(tmp_path, name, text, words):
    write(tmp_path, {name: text, "a.py": RIGHT})
    done = check(tmp_path, ".", "--format=csv", "-o", "marks.csv", reference=name)
    assert done.returncode == 2
    assert done.stdout == ""
    assert done.stderr.startswith(f"cpmodel: {name}: the reference")
    assert words in done.stderr
    assert not (tmp_path / "marks.csv").exists()


def test_a_notebook_may_be_the_reference_and_is_no_handin(tmp_path):
    reference = notebook("%pip install ortools", REFERENCE, "KEEP = 'optimum'")
    write(tmp_path, {"ref.ipynb": reference, "a.py": EXACTLY_TWO})
    done = check(tmp_path, ".", "--format=json", reference="ref.ipynb")
    assert [row["verdict"] for row in rows_of(done)] == ["AC"]


@pytest.mark.parametrize("count", [2, 1100])
def test_a_reference_finds_all_the_data_beside_it_and_changes_none(tmp_path, count):
    reference = f"""
import glob
assert len(glob.glob("data/*")) == {count}
INSTANCES = [(eval(open("values.txt").read()),)]
open("values.txt", "w")
"""
    write(tmp_path, {f"teacher/data/{number}": "" for number in range(count)})
    write(tmp_path, {"teacher/ref.py": RIGHT + reference, "teacher/values.txt": "[3, 1, 2]"})
    write(tmp_path, {"hw.py": RIGHT})
    done = check(tmp_path, "hw.py", "teacher/ref.py", "--format=json", reference="teacher/ref.py")
    assert [row["verdict"] for row in rows_of(done)] == ["AC", "AC"]
    assert (tmp_path / "teacher/values.txt").read_text() == "[3, 1, 2]"


@pytest.mark.parametrize("text", [REFERENCE, "from reference import build", "from ben import *"])
def test_a_loose_file_cannot_pass_on_the_reference_or_on_a_classmate_s_model(tmp_path, text):
    write(tmp_path, {"ana.py": text, "ben.py": RIGHT})
    ana, ben = rows_of(check(tmp_path, ".", "--format=json"))
    assert ana["verdict"] in ("RE", "WA")
    assert ben["verdict"] == "AC"


def test_meaning_and_instances_use_the_teacher_s_helpers_and_not_the_student_s(tmp_path):
    """Only the first item means anything, so a model that forbids the last is right."""
    reference = """
import helpers
from lib.values import Values
INSTANCES = [(Values([3, 2, 0]),)]
def meaning(model, take, values):
    return helpers.first(take)
"""
    files = {
        "teacher/ref.py": RIGHT + reference,
        "teacher/helpers.py": "def first(items): return items[:1]",
        "teacher/lib/values.py": "class Values(list): pass",
        "Ana/hw.py": "from helpers import LAST\n" + with_line("model.add(take[LAST] == 0)"),
        "Ana/helpers.py": "LAST = 2",
    }
    write(tmp_path, files)
    done = check(tmp_path, "Ana/hw.py", reference="teacher/ref.py")
    assert done.stdout.startswith("AC  Ana/hw.py\n"), done


def test_only_the_reference_itself_is_told_of_a_rule_that_rules_nothing_out(tmp_path):
    idle = with_line("model.add(sum(take) <= 5).with_name('at most five')")
    write(tmp_path, {"ref.py": idle + "INSTANCES = [([3, 1, 2],)]", "a.py": idle})
    done = check(tmp_path, "a.py", "ref.py", "--format=json", reference="ref.py")
    student, teacher = rows_of(done)
    assert "at most five" in teacher["message"]
    assert "at most five" not in student["message"]


FUSSY_MEANING = """
def meaning(model, take, values):
    if "odd" in str(model.proto):
        raise ValueError("not expected")
    return take
"""


def test_a_fault_that_one_handin_brings_out_stops_no_other(tmp_path):
    files = {
        "reference.py": REFERENCE + FUSSY_MEANING,
        "class/ana.py": RIGHT.replace("take[{i}]", "odd[{i}]"),
        "class/ben.py": RIGHT,
    }
    write(tmp_path, files)
    done = check(tmp_path, "class", "--format=json")
    ana, ben = rows_of(done)
    assert ana["mistakes"] == ["not checked", "reference at fault"]
    assert ben["verdict"] == "AC"
    assert done.returncode == 2
    assert "ana.py" in done.stderr


def test_an_error_inside_the_reference_s_own_class_names_only_the_student_s_line(tmp_path):
    reference = """
class Values(list):
    def at(self, index):
        return self[index + 0]
INSTANCES = [(Values([3, 1, 2]),)]
"""
    write(tmp_path, {"secret.py": RIGHT + reference, "hw.py": with_line("values.at(9)")})
    (row,) = rows_of(check(tmp_path, "hw.py", "--format=json", reference="secret.py"))
    assert row["message"].startswith("Error: hw.py:8: IndexError")
    assert "index + 0" not in row["message"]
