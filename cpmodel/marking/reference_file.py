"""Reading the reference from a Python file or a notebook.

It runs as a hand-in does, in a copy of its folder and in a process of its own, but any failure
stops the command: a failed statement may have dropped instances, and then a wrong model could pass.
What comes back is the checker's Problem, packed, so that the reference is studied only once.
"""

import math
import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from cpmodel.checking.checker import Problem, prepare
from cpmodel.checking.verdicts.reference_sample import REFERENCE_SECONDS
from cpmodel.errors import InputError
from cpmodel.marking.finding.copies import COPY_LIMITS, Copy
from cpmodel.marking.finding.folders import visible_entries
from cpmodel.marking.finding.work import code_of, empty_copy
from cpmodel.marking.isolation import call_in_child
from cpmodel.marking.logbook import Activity, Logbook
from cpmodel.marking.running import open_script
from cpmodel.marking.scheme import MarkingScheme
from cpmodel.system.scripts import MODULE_NAME, Script
from cpmodel.system.tracebacks import is_theirs
from cpmodel.system.workers import Crash, pack


def read_reference(scheme: MarkingScheme) -> MarkingScheme:
    """Return the scheme with its problem filled in. Raises InputError for a faulty reference."""
    path = scheme.reference
    if path is None:
        problem = call_in_child(partial(pack_target_sudoku, scheme.seconds), math.inf)
        return replace(scheme, problem=problem)

    with empty_copy(scheme.scratch) as copy:
        file = copy_reference(path, copy)
        logbook = Logbook(copy.root.with_name("logbook"), max(scheme.seconds, REFERENCE_SECONDS))
        try:
            outcome = call_in_child(partial(pack_problem, path, copy.root, logbook), math.inf)
        except Crash as crash:
            death = logbook.read_death(crash, [str(copy.root / file)])
            outcome = f"the reference fails: {death.cause}"
    if isinstance(outcome, str):
        raise InputError(f"{path}: {outcome}".replace(f"{copy.root}{os.sep}", ""))
    return replace(scheme, problem=outcome, reference_code=code_of(path))


def copy_reference(path: str, copy: Copy) -> str:
    """Fill the copy with the reference's folder, and return the reference's name in it.

    What does not fit is linked, since a reference that lists a folder must find all its instances.
    """
    folder, name = os.path.split(os.path.abspath(path))
    copy.add_file(path, name)
    copy.add_folder(folder, lambda file: file == os.path.join(folder, name))
    try:
        if copy.left_out:
            link_missing(Path(folder), copy.root)
    except OSError:  # Windows seldom allows links
        raise InputError(
            f"{path}: its folder has over {COPY_LIMITS}. Put the reference in a folder of its own"
        ) from None
    return name


def link_missing(original: Path, copy: Path) -> None:
    """Put a link in the copy for each entry of the original folder that it lacks, at any depth."""
    if not os.access(original, os.R_OK):
        return
    for entry in visible_entries(original):
        target = copy / entry.name
        if target.is_dir():
            link_missing(Path(entry.path), target)
        elif not target.exists():
            target.symlink_to(entry.path, entry.is_dir())


def pack_target_sudoku(seconds: float) -> bytes:
    return pack(prepare(None, None, "all", seconds))


def pack_problem(path: str, root: Path, logbook: Logbook) -> bytes | str:
    """Run the reference's copy, and return the Problem that it sets, or what is wrong with it."""
    modules_before = set(sys.modules)
    logbook.open()
    script = open_script(root, os.path.basename(path), [os.path.dirname(path)])
    with logbook.running(Activity.BEFORE_BUILD):
        for statement in script.statements:
            if error := script.run(statement):
                raise error
    if not callable(script.names.get("build")):
        return "the reference defines no function called build"
    try:
        problem = problem_set_by(script, logbook)
        forget_own_modules(set(sys.modules) - modules_before, root)
        return pack(problem)
    except InputError as error:
        return str(error)


def problem_set_by(script: Script, logbook: Logbook) -> Problem:
    """Return the Problem of a reference that has been run. Raises InputError for a fault in it."""
    return prepare(
        script.names["build"],
        script.names.get("INSTANCES"),
        script.names.get("KEEP", "all"),
        logbook.seconds,
        meaning=script.names.get("meaning"),
        time_guard=logbook.running,
    )


def forget_own_modules(imported: set[str], folder: Path) -> None:
    """Take the reference and its helpers out of `sys.modules`, so that they are packed whole.

    The instances and `meaning` may use those helpers. If they were packed by name, a hand-in's
    process could not import them, or would get the student's helpers of the same name.
    """
    for name in imported:
        top, _, _ = name.partition(".")
        is_beside = (folder / top).is_dir() or (folder / f"{top}.py").is_file()
        file = getattr(sys.modules[name], "__file__", None) or ""
        if name == MODULE_NAME or (is_beside and is_theirs(file)):
            del sys.modules[name]
