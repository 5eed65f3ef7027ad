"""Running one file of a hand-in and checking its `build`, in a process of its own.

    the script defines build            the checker's verdict, or RE if build raises an error
    its last definition of build fails  RE (runtime error), even if a draft of build came earlier
    it has no build                     WA (wrong answer), for the wrong form

If the process dies, nothing comes back from here, and one_handin.py reads the logbook.
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from cpmodel.checking.checker import Problem, diagnose
from cpmodel.checking.intake.advice import advice_on
from cpmodel.checking.model.diagnosis import Diagnosis, Mistake
from cpmodel.checking.problem import ReferenceFault
from cpmodel.errors import Verdict
from cpmodel.marking.guard import confine_to
from cpmodel.marking.logbook import Death, Logbook
from cpmodel.marking.marks import (
    NOT_A_FUNCTION,
    Mark,
    error_mark,
    memory_mark,
    reference_fault_mark,
    unchecked_mark,
    with_notes,
)
from cpmodel.marking.reference_file import problem_set_by
from cpmodel.marking.running import definitions_of_build, open_script, run_top_level
from cpmodel.marking.scheme import MarkingScheme
from cpmodel.output.wording import counted
from cpmodel.system.scripts import Script
from cpmodel.system.tracebacks import code_at_fault, describe_error, last_own_place, name_place
from cpmodel.system.workers import unpack

MOST_FAILURES_NOTED = 5  # the first failures are the likely cause of the rest
WHERE_BUILD_GOES = 'It must be at the top level, and not under if __name__ == "__main__".'
NO_BUILD = f"Wrong form: the file defines no function called build. {WHERE_BUILD_GOES}"


def examine(
    handin: str,
    root: Path,
    file: str,
    scheme: MarkingScheme,
    logbook: Logbook,
    deaths: Sequence[Death],
) -> Mark:
    """Run a file of the hand-in's copy, which is at `root`, and return its mark."""
    problem = unpack(scheme.problem)  # before the student's modules can stand in for any of ours
    is_reference = scheme.is_reference(handin)
    private_folders = [os.path.dirname(path) for path in (handin, scheme.reference or "")]
    logbook.open()
    if not is_reference:
        confine_to(root.parent)
    script = open_script(root, file, private_folders)
    definitions = definitions_of_build(script)
    failures = run_top_level(script, definitions, logbook, deaths)
    if is_reference:  # the first copy is gone, and the teacher may be shown its lines
        problem = problem_set_by(script, logbook)

    if definitions and definitions[-1] in failures:
        mark = error_mark(handin, with_details(failures.pop(definitions[-1])))
    else:
        mark = mark_build(handin, script, problem, logbook, is_reference)

    notes = notes_on_failures(list(failures.values()))
    if len(definitions) > 1 and mark.verdict != Verdict.AC:
        last = script.statements[definitions[-1]]
        place = name_place(last.file, last.line)
        notes.insert(0, f"build is defined {len(definitions)} times. The last counts: {place}.")
    return with_notes(mark, notes)


def mark_build(
    name: str, script: Script, problem: Problem, logbook: Logbook, is_reference: bool
) -> Mark:
    """Check the script's `build`. An error is the student's only if their code raised it."""
    if "build" not in script.names:
        return Mark(name, Verdict.WA, (Mistake.WRONG_FORM.value,), NO_BUILD)
    build = script.names["build"]
    if not callable(build):
        return Mark(name, Verdict.WA, (Mistake.WRONG_FORM.value,), NOT_A_FUNCTION)

    # `build` may print, and the script may have sent that to a file which it has since closed.
    sys.stdout = sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: SIM115
    try:
        diagnosis = diagnose(build, problem, logbook.seconds, logbook.running, is_reference)
    except ReferenceFault as fault:
        return reference_fault_mark(name, str(fault))
    except MemoryError as error:
        return memory_mark(name, with_details(error))
    except BaseException as error:  # a call of exit() too
        if error is logbook.their_error:
            return error_mark(name, with_details(error))
        return unchecked_mark(name, describe_error(error))
    return Mark(name, verdict_of(diagnosis), diagnosis.mistakes, str(diagnosis), diagnosis.seconds)


def verdict_of(diagnosis: Diagnosis) -> Verdict:
    if diagnosis:
        return Verdict.AC
    if diagnosis.mistake == Mistake.TOO_SLOW:
        return Verdict.TLE
    return Verdict.WA


def with_details(error: BaseException) -> str:
    """Describe an error, with its line of code and the instance that the checker noted on it."""
    details = [code_at_fault(error), *getattr(error, "__notes__", [])]
    lines = [f"    {detail}" for detail in details if detail]
    return "\n".join([describe_error(error), *lines])


def notes_on_failures(errors: Sequence[BaseException]) -> list[str]:
    """Return a note on each of the first failed statements, and on the first modelling mistake."""
    notes = []
    has_advised = False
    for number, error in enumerate(errors):
        advice = None if has_advised else advice_on(error)
        if advice:
            place = name_place(*last_own_place(error))
            notes.append(f"a statement failed at {place}. {advice}\n    {code_at_fault(error)}")
            has_advised = True
        elif number < MOST_FAILURES_NOTED:
            notes.append(f"a statement failed at {describe_error(error)}")
    if len(errors) > len(notes):
        notes.append(f"{counted(len(errors) - len(notes), 'more statement')} failed.")
    return notes
