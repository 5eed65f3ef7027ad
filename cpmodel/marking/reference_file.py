"""A reference, read from a Python file or a notebook.

It is run and studied once, in a worker, since the teacher's code can hang or crash too. What comes
back is the Problem, packed, for each hand-in's worker to unpack. So the command's own process never
waits to import OR-Tools, and the imports that need it are inside the functions.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cpmodel.errors import InputError
from cpmodel.marking.logbook import BUILDING, LOADING, Logbook
from cpmodel.system.scripts import MODULE_NAME, describe_error, is_theirs, run_script
from cpmodel.system.workers import Crash, Worker, pack

LEAST_SECONDS = 20  # for the reference's own code: a short time limit is meant for the students
DEFINITIONS = ("build", "INSTANCES", "KEEP", "meaning")  # all that a reference may define


class PackedProblem(NamedTuple):
    content: bytes
    warnings: list[str]  # on each cell of a notebook that failed


def read_reference(path: str, seconds: float) -> PackedProblem:
    """Raises InputError for any fault of the reference's."""
    with TemporaryDirectory(prefix="cpmodel-", ignore_cleanup_errors=True) as scratch:
        logbook = Logbook(Path(scratch, "logbook"), max(seconds, LEAST_SECONDS))
        try:
            with Worker() as worker:
                outcome = worker.call(pack_problem, path, logbook)
        except (Crash, TimeoutError) as failure:
            outcome = describe_failure(failure, logbook)
    if isinstance(outcome, str):
        raise InputError(f"{path}: {outcome}")
    return outcome


def describe_failure(failure: Exception, logbook: Logbook) -> str:
    """An error names its own line. For a crash or a time-out, only the logbook has it."""
    entry = logbook.last_entry(failure)
    where = ""
    if entry and entry.place:
        where = f", at {entry.place}"
    if entry and entry.timed_out:
        return f"the reference's own code ran for over {logbook.seconds:g} s{where}"
    return f"the reference fails: {failure}{where}"


def pack_problem(path: str, logbook: Logbook) -> PackedProblem | str:
    """In a worker: the Problem that the file sets, or what is wrong with the file."""
    from cpmodel.checking.checker import prepare

    folder = Path(path).absolute().parent
    modules_before = set(sys.modules)
    with logbook.running(LOADING):
        script = run_script(path)
    # To go on without a KEEP or a meaning that the teacher wrote would give wrong marks.
    script.require(DEFINITIONS)  # raises the error of a cell that was to define one
    names = script.names
    if not callable(names.get("build")):
        return "the reference defines no function called build"

    warnings = [f"passed over a cell: {describe_error(error)}" for _, error in script.failures]
    try:
        problem = prepare(
            names["build"],
            names.get("INSTANCES"),
            names.get("KEEP", "all"),
            logbook.seconds,
            meaning=names.get("meaning"),
            time_guard=lambda: logbook.running(BUILDING),
        )
        forget_own_modules(set(sys.modules) - modules_before, folder)
        return PackedProblem(pack(problem), warnings)
    except InputError as error:
        return str(error)


def forget_own_modules(imported: set[str], folder: Path) -> None:
    """The instances and `meaning` may use the reference's helpers. A hand-in's process could not
    import those, or would get the student's helpers of the same name. What comes from a module
    that is gone is packed whole, and not by its name."""
    for name in imported:
        top, _, _ = name.partition(".")
        is_beside = (folder / top).is_dir() or (folder / f"{top}.py").is_file()
        file = getattr(sys.modules[name], "__file__", None) or ""
        if name == MODULE_NAME or (is_beside and is_theirs(file)):
            del sys.modules[name]
