"""Marking one hand-in, in a worker: find its models, check each in a child, and make one row.

A script may define a good `build`, and then crash, hang or fill the memory. Only the child dies of
that, and the logbook says where. The script is then run again, without that statement.
"""

import os
from dataclasses import replace
from functools import partial

from cpmodel.checking.model.diagnosis import Mistake
from cpmodel.errors import Verdict
from cpmodel.marking.examining import WHERE_BUILD_GOES, examine
from cpmodel.marking.finding.copies import Copy
from cpmodel.marking.finding.handins import is_loose
from cpmodel.marking.finding.work import (
    MOST_MODELS,
    code_files,
    copy_handin,
    empty_copy,
    files_in,
    model_files,
    notes_on_copy,
    some_names,
)
from cpmodel.marking.isolation import call_in_child
from cpmodel.marking.logbook import Activity, Death, Logbook
from cpmodel.marking.marks import (
    NOT_A_FUNCTION,
    Mark,
    error_mark,
    memory_mark,
    unchecked_mark,
    with_notes,
)
from cpmodel.marking.privacy import without_private_paths
from cpmodel.marking.reference_file import copy_reference
from cpmodel.marking.scheme import MarkingScheme
from cpmodel.output.wording import listing
from cpmodel.system.scripts import is_code
from cpmodel.system.workers import Crash, unpack

MOST_DEATHS = 5  # of the process that runs one file
MAIN_ADVICE = 'Put the code that build does not need under if __name__ == "__main__":'


def mark_handin(handin: str, scheme: MarkingScheme) -> Mark:
    """Return the hand-in's row of the marks."""
    unpack(scheme.problem)  # it is kept, so each forked child has it at no cost
    if is_loose(handin):
        mark = mark_file(handin, os.path.basename(handin), scheme)
    else:
        mark = mark_folder(handin, scheme)
    return replace(mark, message=without_private_paths(mark.message, scheme.scratch))


def mark_folder(handin: str, scheme: MarkingScheme) -> Mark:
    """Return the mark of a folder or a zip, from each of its files that defines `build`."""
    with empty_copy(scheme.scratch) as copy:
        copy_handin(handin, copy, scheme.reference_code)
        files = files_in(copy)
        models = model_files(copy)
    if not models:
        cause = "the hand-in has no .py or .ipynb file that can be marked."
        if any(map(is_code, files)):
            cause = f"no file defines build. {WHERE_BUILD_GOES}"
        if files:
            cause += f"\nThe hand-in holds {some_names(files)}."
        mark = error_mark(handin, cause)
    elif len(models) > MOST_MODELS:
        mark = error_mark(handin, f"over {MOST_MODELS} files define build: {some_names(models)}.")
    else:
        mark = one_row({file: mark_file(handin, file, scheme) for file in models})
    return with_notes(mark, notes_on_copy(copy))


def one_row(marks: dict[str, Mark]) -> Mark:
    """Join the marks of a hand-in's files into one. If their verdicts differ, it is RE."""
    # A variable that happens to be called build is no model.
    models = {file: mark for file, mark in marks.items() if NOT_A_FUNCTION not in mark.message}
    marks = models or marks
    first_file, *other_files = marks
    first = marks[first_file]

    if all(mark.verdict == first.verdict for mark in marks.values()):
        lines = [first.message, f"Marked: {first_file}"]
        for file in other_files:
            lines.append(f"Also marked, with the same verdict: {file}")
            if marks[file].mistakes != first.mistakes:
                lines.append(marks[file].message)
        return replace(first, message="\n".join(lines))

    verdicts = listing([f"{file} is {mark.verdict}" for file, mark in marks.items()])
    lines = [f"several files define build, and their verdicts differ: {verdicts}."]
    lines += [f"{file}: {mark.message}" for file, mark in marks.items()]
    return error_mark(first.name, "\n".join(lines))


def mark_file(handin: str, file: str, scheme: MarkingScheme) -> Mark:
    """Return the mark of one file, running it again after each statement that ends the process."""
    deaths: list[Death] = []
    while True:
        with empty_copy(scheme.scratch) as copy:
            if scheme.is_reference(handin):
                copy_reference(handin, copy)
            else:
                copy_handin(handin, copy, scheme.reference_code)
            outcome = run_once(handin, copy, file, scheme, deaths)
        if isinstance(outcome, Mark) or not may_skip(outcome) or len(deaths) == MOST_DEATHS:
            break
        deaths.append(outcome)

    mark = outcome if isinstance(outcome, Mark) else mark_of_death(handin, outcome)
    notes = [f"a statement failed at {death.cause}." for death in deaths]
    # A loose file may lie in a large folder that has nothing to do with it.
    if is_loose(handin) and mark.verdict == Verdict.RE:
        notes += notes_on_copy(copy)
    return with_notes(mark, notes)


def run_once(
    handin: str, copy: Copy, file: str, scheme: MarkingScheme, deaths: list[Death]
) -> Mark | Death:
    """Run the file in a child, and return its mark, or how the child died."""
    if not (copy.root / file).exists():
        return error_mark(handin, "there is no work of the student's to mark.")
    own_files = [str(copy.root / name) for name in [file, *code_files(copy)]]
    logbook = Logbook(copy.root.parent.with_suffix(".logbook"), scheme.seconds)
    task = partial(examine, handin, copy.root, file, scheme, logbook, deaths)
    try:
        return call_in_child(task, scheme.memory_mb)
    except Crash as crash:
        return logbook.read_death(crash, own_files)


def may_skip(death: Death) -> bool:
    """Return whether to run the file again without the statement that ended the process.

    A crash is a failure like any other. But a limit costs the marks, unless `build` came first.
    """
    if death.statement is None:
        return False
    return death.verdict == Verdict.RE or death.activity == Activity.AFTER_BUILD


def mark_of_death(handin: str, death: Death) -> Mark:
    """Return the mark of a file whose process ended before its model had a verdict."""
    message = f"{death.cause}."
    if death.activity in (Activity.BEFORE_BUILD, Activity.AFTER_BUILD):
        message += f" {MAIN_ADVICE}"
    if death.verdict == Verdict.TLE:
        return Mark(handin, Verdict.TLE, (Mistake.TOO_SLOW.value,), f"Too slow: {message}")
    if death.verdict == Verdict.MLE:
        return memory_mark(handin, message)
    if death.activity is None:
        return unchecked_mark(handin, death.cause)
    return error_mark(handin, message)
