"""Marking one hand-in, in a worker: find its models, check each in a child, and make one row.

A script may define a good `build`, and then crash, hang or fill the memory. Only the child dies of
that, and the logbook says where. The script is then run again, without that statement.
"""

import os
from dataclasses import replace
from functools import partial

from cpmodel.checking.model.diagnosis import Mistake
from cpmodel.errors import Verdict
from cpmodel.marking.copies import Copy
from cpmodel.marking.examining import WHERE_BUILD_GOES, examine
from cpmodel.marking.handins import is_loose
from cpmodel.marking.isolation import OverMemory, call_in_child
from cpmodel.marking.logbook import Activity, LastEntry, Logbook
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
from cpmodel.marking.work import (
    MOST_MODELS,
    code_files,
    copy_handin,
    empty_copy,
    files_in,
    model_files,
    notes_on_copy,
    some_names,
)
from cpmodel.output.wording import listing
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
        holds = f"The hand-in holds {some_names(files) or 'no other file'}."
        mark = error_mark(
            handin, f"no .py or .ipynb file defines build. {WHERE_BUILD_GOES}\n{holds}"
        )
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
    deaths: dict[LastEntry, str] = {}  # each with its cause
    while True:
        with empty_copy(scheme.scratch) as copy:
            if scheme.is_reference(handin):
                copy_reference(handin, copy)
            else:
                copy_handin(handin, copy, scheme.reference_code)
            mark = run_once(handin, copy, file, scheme, deaths)
        if mark is not None:
            break

    notes = [f"a statement was skipped, since it failed at {cause}." for cause in deaths.values()]
    # A loose file may lie in a large folder that has nothing to do with it.
    if is_loose(handin) and mark.verdict == Verdict.RE:
        notes += notes_on_copy(copy)
    return with_notes(mark, notes)


def run_once(
    handin: str, copy: Copy, file: str, scheme: MarkingScheme, deaths: dict[LastEntry, str]
) -> Mark | None:
    """Run the file in a child, and return its mark. Or add to `deaths`, and return None."""
    if not (copy.root / file).exists() or any(
        fault.startswith(f"{file} ") for fault in copy.faults
    ):
        return error_mark(handin, "there is no work of the student's to mark.")
    own_files = [str(copy.root / name) for name in [file, *code_files(copy)]]
    logbook = Logbook(copy.root.parent.with_suffix(".logbook"), scheme.seconds)
    task = partial(examine, handin, copy.root, file, scheme, logbook, list(deaths))
    try:
        return call_in_child(task, scheme.memory_mb)
    except Crash as crash:
        is_over_memory = isinstance(crash, OverMemory)
        cause = str(crash)

    entry = logbook.last_entry(own_files)
    if entry is None:  # the student's code was not running
        if is_over_memory:
            return memory_mark(handin, f"while the model was being checked, {cause}.")
        return unchecked_mark(handin, cause)
    if entry.timed_out:
        cause = f"it ran for over {scheme.seconds:g} s"
    cause = f"{entry.place or 'in build'}: {cause}"

    is_over_a_limit = entry.timed_out or is_over_memory
    may_skip = entry.activity == Activity.AFTER_BUILD or not is_over_a_limit
    if may_skip and entry.statement is not None and len(deaths) < MOST_DEATHS:
        deaths[entry] = cause
        return None
    return mark_of_death(handin, entry, cause, is_over_memory)


def mark_of_death(handin: str, entry: LastEntry, cause: str, is_over_memory: bool) -> Mark:
    """Return the mark of a file whose process ended in `build`, or before `build` was defined."""
    message = f"{cause}."
    if entry.activity != Activity.IN_BUILD:
        message += f" {MAIN_ADVICE}"
    elif entry.timed_out:
        message += " Does a loop in build never end?"
    if entry.timed_out:
        return Mark(handin, Verdict.TLE, (Mistake.TOO_SLOW.value,), f"Too slow: {message}")
    if is_over_memory:
        return memory_mark(handin, message)
    return error_mark(handin, message)
