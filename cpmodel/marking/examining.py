"""One hand-in, in its worker: find the file, run it in a copy of its folder, and check its `build`.

Students hand in whole scripts, which go on to read data, solve, print and wait for Enter. Only
`build` is marked. So an error once `build` is defined costs a note, and no marks:

    the script defines build            the checker's verdict, or RE if build raises an error
    it stops before that                RE (runtime error), even if a draft of build came earlier
    it ends, and has defined no build   WA (wrong answer), for the wrong form

If it hangs or takes the worker down, nothing comes back from here, and marking.py takes over.
For that, the student's code always runs inside `logbook.running`, which notes in a file what is
going on. system/logbook.py has that, and system/scripts.py runs a file or a notebook's cells.

The command's own process imports this module too, so the imports that need OR-Tools are inside the
functions.
"""

import os
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from cpmodel.checking.model.diagnosis import Diagnosis, Mistake
from cpmodel.errors import Verdict
from cpmodel.marking.folders import MOST_COPIED_FILES, MOST_COPIED_MB, copy_within_budget
from cpmodel.marking.handins import HandIn, NoFileToMark, file_to_mark
from cpmodel.marking.logbook import BUILDING, LOADING, Logbook
from cpmodel.marking.marks import Mark, error_mark, reference_fault_mark, unchecked_mark
from cpmodel.output.wording import counted
from cpmodel.system.files import is_same_file
from cpmodel.system.notebooks import DamagedNotebook, is_notebook
from cpmodel.system.scripts import FatalLine, ScriptRun, code_at_fault, describe_error, run_script
from cpmodel.system.workers import unpack

if TYPE_CHECKING:
    from cpmodel.checking.checker import Problem

GUARD_ADVICE = 'Put the code that build does not need under if __name__ == "__main__":'
MOST_CELLS_NOTED = 3  # the first failures are the likely cause of the rest


@dataclass(frozen=True)
class MarkingScheme:
    """What is the same for every hand-in."""

    reference: str | None  # its path, or None for Target Sudoku
    packed_problem: bytes | None  # what that file sets
    seconds: float

    def problem(self) -> "Problem":
        """Target Sudoku is quicker to prepare again than to start one more worker for."""
        from cpmodel.checking.checker import prepare

        if self.packed_problem is None:
            return prepare(None, None, "all", self.seconds)
        problem: Problem = unpack(self.packed_problem)
        return problem


def examine(
    handin: HandIn, scheme: MarkingScheme, copy: Path, logbook: Logbook, fatal: FatalLine | None
) -> Mark:
    """Its row. `copy` is where the hand-in may be copied to, and `fatal` is for a second try.

    Even the finding and the copying are done here, and not in the parent: they read what a student
    gave us, so they too must be unable to stop the rest of the class.
    """
    problem = scheme.problem()  # before the student's modules can stand in for any of ours
    if scheme.reference is not None and is_same_file(handin.path, scheme.reference):
        with logbook.running(LOADING):  # with no copy, just as it ran when it was read
            script = run_script(handin.path)
        return mark_script(handin.path, script, problem, logbook, is_reference=True)

    try:
        folder, file, notes = locate(handin)
        left_out = copy_handin(folder, file, copy)
        script = run_in_copy(copy, file, logbook, fatal)
    except (NoFileToMark, DamagedNotebook) as reason:
        return error_mark(handin.path, f"{reason}.")
    mark = mark_script(handin.path, script, problem, logbook, is_reference=False)

    # What was found may be the untouched task, and not the student's work.
    if handin.is_folder and mark.verdict != Verdict.AC and file not in mark.message:
        notes.insert(0, f"the file that was marked is {file}.")

    # A lone file may lie in a large folder that has nothing to do with it.
    has_failed = bool(script.failures) or mark.verdict == Verdict.RE
    if left_out and (handin.is_folder or has_failed):
        notes.append(note_on_copy(left_out))
    return with_notes(mark, notes)


def locate(handin: HandIn) -> tuple[str, str, list[str]]:
    """The folder to copy, the file in it to run, and notes on any others that could not be read."""
    if handin.is_folder:
        file, notes = file_to_mark(handin.path)
        return handin.path, file, notes
    folder, file = os.path.split(os.path.abspath(handin.path))
    return folder, file, []


def copy_handin(folder: str, file: str, copy: Path) -> str | None:
    """The file, whatever its name, and as much of its folder as fits. Returns what did not."""
    target = copy / file
    target.parent.mkdir(parents=True)
    try:
        shutil.copyfile(os.path.join(folder, file), target)
    except OSError as error:
        raise NoFileToMark(f"{file} cannot be read: {error.strerror or error}") from None
    return copy_within_budget(folder, copy)


def run_in_copy(copy: Path, file: str, logbook: Logbook, fatal: FatalLine | None) -> ScriptRun:
    """It runs in its own folder. But an editor would have run it from the top of a project, so it
    may import from each folder between there and itself."""
    path = copy / file
    subfolders = Path(file).parent.parts
    for depth in range(len(subfolders)):
        sys.path.insert(0, str(copy.joinpath(*subfolders[:depth])))
    os.chdir(path.parent)
    with logbook.running(LOADING):
        return run_script(str(path), ".".join(subfolders), fatal)


def mark_script(
    name: str, script: ScriptRun, problem: "Problem", logbook: Logbook, is_reference: bool
) -> Mark:
    if not callable(script.names.get("build")) or script.error_that_cost("build"):
        return mark_without_build(name, script)
    silence_output()
    mark = mark_build(name, script, problem, logbook, is_reference)
    return with_notes(mark, notes_on_failures(script))


def silence_output() -> None:
    """`build` may print, and the script may have sent that to a file which it has since closed."""
    nowhere = open(os.devnull, "w", errors="replace")  # noqa: SIM115 (it lasts as the worker does)
    sys.stdout = nowhere
    sys.stderr = nowhere


def mark_without_build(name: str, script: ScriptRun) -> Mark:
    """WA if the script ran to its end, and RE if it stopped first."""
    if not script.failures:
        message = "Wrong form: the file defines no function called build."
        if any(part.defines("build") for part in script.parts):
            message += ' It must be a function, and not under if __name__ == "__main__":'
        return Mark(name, Verdict.WA, (Mistake.WRONG_FORM.value,), message)

    error = script.error_that_cost("build") or script.failures[0].error
    cause = describe_error(error)
    if callable(script.names.get("build")):
        cause += "\nSo the last definition of build never ran. An earlier one was not marked."
    elif not isinstance(error, SyntaxError):  # which no guard would mend
        cause += f"\nIt stopped there before build was defined. {GUARD_ADVICE}"
    return error_mark(name, with_details(cause, error))


def with_details(cause: str, error: BaseException) -> str:
    """With the line itself, so that the teacher need not open the file, or count its cells. The
    checker has put the instance in the error's notes."""
    details = [code_at_fault(error), *getattr(error, "__notes__", [])]
    lines = [f"    {detail}" for detail in details if detail]
    return "\n".join([cause, *lines])


def mark_build(
    name: str, script: ScriptRun, problem: "Problem", logbook: Logbook, is_reference: bool
) -> Mark:
    """An error is the student's only if their code raised it."""
    from cpmodel.checking.checker import diagnose
    from cpmodel.checking.problem import ReferenceFault

    try:
        diagnosis = diagnose(
            script.names["build"],
            problem,
            logbook.seconds,
            time_guard=lambda: logbook.running(BUILDING),
            is_reference=is_reference,
        )
    except ReferenceFault as fault:
        return reference_fault_mark(name, str(fault))
    except BaseException as error:  # a call of exit() too
        if error is logbook.their_error:  # it was raised inside `running`
            return error_mark(name, with_details(describe_error(error), error))
        return unchecked_mark(name, describe_error(error))
    return Mark(name, verdict_of(diagnosis), diagnosis.mistakes, str(diagnosis), diagnosis.seconds)


def verdict_of(diagnosis: Diagnosis) -> Verdict:
    if diagnosis:
        return Verdict.AC
    if diagnosis.mistake == Mistake.TOO_SLOW:
        return Verdict.TLE
    return Verdict.WA


def notes_on_failures(script: ScriptRun) -> list[str]:
    """Where the rest of the script stopped. That may also explain an error in `build`."""
    errors = [describe_error(failure.error) for failure in script.failures]
    if not is_notebook(script.path):
        return [f"after build was defined, the file stopped at {error}" for error in errors]
    notes = [f"a cell stopped at {error}" for error in errors[:MOST_CELLS_NOTED]]
    if len(errors) > MOST_CELLS_NOTED:
        others = counted(len(errors) - MOST_CELLS_NOTED, "more cell")
        notes.append(f"{others} stopped too.")
    return notes


def note_on_copy(left_out: str) -> str:
    limit = f"{MOST_COPIED_FILES:,} files or {MOST_COPIED_MB} MB"
    return f"the folder is too large (over {limit}), so some was left out, such as {left_out}."


def with_notes(mark: Mark, notes: list[str]) -> Mark:
    lines = [mark.message, *(f"Note: {note}" for note in notes)]
    return replace(mark, message="\n".join(lines))
