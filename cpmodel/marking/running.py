"""Running the top level of a hand-in or of the reference, in its scratch copy.

Students hand in whole scripts, which install packages, read data, solve, print and wait for Enter.
Only `build` is marked. So the statements run in order, and one that fails is noted and passed over.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from cpmodel.marking.finding.folders import is_zip
from cpmodel.marking.logbook import Activity, Death, Logbook
from cpmodel.system.scripts import Script
from cpmodel.system.tracebacks import name_place


def open_script(root: Path, file: str, private_folders: Iterable[str]) -> Script:
    """Return a file of the copy, ready to run in its own folder. It cannot import from the others.

    An editor would have run it from the top of its project, so it can import from each folder
    between there and itself.
    """
    private = set(map(os.path.realpath, [os.curdir, *private_folders]))
    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) not in private]

    folder = root
    package: list[str] = []
    for name in Path(file).parent.parts:
        sys.path.insert(0, str(folder))
        folder = folder / name
        package = [] if is_zip(name) else [*package, name]
    os.chdir(folder)

    # The author's own statistics.py came before Python's, which we have imported already.
    for helper in folder.glob("*.py"):
        if helper.stem in sys.stdlib_module_names and helper != root / file:
            sys.modules.pop(helper.stem, None)
    return Script(str(root / file), ".".join(package))


def definitions_of_build(script: Script) -> list[int]:
    """Return the index of each top-level statement that defines `build`."""
    return [
        index for index, statement in enumerate(script.statements) if statement.defines("build")
    ]


def run_top_level(
    script: Script, definitions: Sequence[int], logbook: Logbook, deaths: Sequence[Death]
) -> dict[int, BaseException]:
    """Run the statements in order, and return the errors of those that failed, by index.

    `deaths` has the statements that ended the process in earlier runs, which are skipped. If
    several came after `build`, all is skipped from the first of those: each may cost a time limit.
    """
    last_build = max(definitions, default=len(script.statements))
    skipped = {death.statement for death in deaths}
    late = [index for index in range(last_build + 1, len(script.statements)) if index in skipped]
    end = late[0] if len(late) > 1 else None

    failures = {}
    with logbook.running(Activity.BEFORE_BUILD):
        for index, statement in enumerate(script.statements[:end]):
            if index in skipped:
                continue
            activity = Activity.AFTER_BUILD if index > last_build else Activity.BEFORE_BUILD
            # To skip the last definition would be to mark a draft.
            may_skip = None if index == last_build else index
            logbook.write(activity, may_skip, name_place(statement.file, statement.line))
            build = script.names.get("build")
            if error := script.run(statement):
                failures[index] = error
            if callable(build) and not callable(script.names.get("build")):
                script.names["build"] = build  # after a demonstration such as build = build(data)
    return failures
