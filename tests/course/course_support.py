"""What the course's tests share: the lessons, what they print, and answers to the exercises.

Most answers in these tests are a worked solution with one piece of its text replaced.
"""

import re
import shutil
import subprocess
import sys

from support import ROOT

from cpmodel.course import check

COURSE = ROOT / "docs/course"
LESSONS = sorted(COURSE.glob("[0-9]*.py"))

WITH_EXERCISES = [lesson for lesson in LESSONS if lesson.stem != "4b_real_size"]


def source(path):
    return path.read_text(encoding="utf-8")


def solution_of(lesson):
    return lesson.parent / "solutions" / lesson.name


def exercises_in(path):
    """Return each exercise's name, and that of the function which is checked."""
    return dict(re.findall(r'print\(check\("(.+)", (\w+)\)\)', source(path)))


def output_of(script, folder):
    command = [sys.executable, "-X", "utf8", script]
    return subprocess.check_output(command, cwd=folder, encoding="utf-8", timeout=900)


def run_lesson(name, folder):
    """Run a lesson far from the project, with its exercises left undone, and return its output."""
    lesson = COURSE / name
    output = output_of(shutil.copy(lesson, folder), folder)
    assert "Correct" not in output
    assert "stopped with an error" not in output
    assert output.count("Not yet. ") == len(exercises_in(lesson))
    return output


def names_before(lesson, text):
    """Run a lesson up to the line that has this text, and return its variables."""
    code, found, _ = source(COURSE / lesson).partition(text)
    assert found
    names = {}
    exec(code.rpartition("\n")[0], names)
    return names


def numbers(pattern, output):
    """Return the pattern's groups as numbers, for each line that it matches."""
    rows = [match.groups() for match in re.finditer(pattern, output, re.M)]
    assert rows, pattern
    return [[float(number.replace(",", "")) for number in row] for row in rows]


def solution_to(exercise):
    """Return the file that has the worked solution."""
    return next(solution_of(lesson) for lesson in LESSONS if exercise in exercises_in(lesson))


def altered(exercise, old, new, **extra_names):
    """Return the worked solution's function, with the text `old` replaced by `new`.

    With no `old`, `new` is the answer itself: a function, or the text of one, which may use the
    names in the solution's file. Either text may use `extra_names` too.
    """
    if callable(new):
        return new
    path = solution_to(exercise)
    text = source(path)
    names = {"__name__": "answer", **extra_names}
    if not old:
        exec(compile(text, "answer.py", "exec"), names)
        return eval(new, names)
    assert old in text
    exec(compile(text.replace(old, new), "answer.py", "exec"), names)
    return names[exercises_in(path)[exercise]]


def assert_refused(exercise, answer, reason):
    """Assert that the check says "Not yet", and that its message matches the pattern `reason`."""
    feedback = check(exercise, answer)
    assert not feedback, feedback
    assert re.search(f"(?s)^Not yet. .*(?:{reason})", str(feedback)), feedback
