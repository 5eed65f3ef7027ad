"""Finding a class's hand-ins.

A *hand-in* is all that one student gave in. Every folder, zip, Python file and notebook in the
class's folder is one, and gets one row of the marks.
"""

import os
from collections.abc import Sequence

from cpmodel.errors import InputError
from cpmodel.marking.finding.folders import is_work, is_zip, likeliest_first, visible_entries
from cpmodel.reading import natural_order
from cpmodel.system.files import is_same_file


def find_handins(paths: Sequence[str], reference: str | None) -> tuple[list[str], list[str]]:
    """Return the paths of the hand-ins, and of all else that the folders hold, in natural order."""
    handins: set[str] = set()
    listed: set[str] = set()
    for path in paths:
        os.stat(path)  # so that a mistyped name is an error, and not somebody's verdict
        if not os.path.isdir(path):
            handins.add(path)
            continue
        entries = [entry.path for entry in visible_entries(path)]
        if reference:
            entries = [entry for entry in entries if not is_same_file(entry, reference)]
        found = handins_among(entries)
        if not found:
            raise InputError(f"{path}: it has no folder, zip, .py or .ipynb file to mark")
        handins.update(found)
        listed.update(entries)
    return sorted(handins, key=natural_order), sorted(listed - handins, key=natural_order)


def handins_among(entries: Sequence[str]) -> list[str]:
    """Return the entries of a class's folder that are hand-ins.

    Among loose files, a folder with no code is their data. Among folders, it is a student who
    handed in no code.
    """
    folders = [entry for entry in entries if os.path.isdir(entry)]
    files = [entry for entry in entries if is_work(entry) and not os.path.isdir(entry)]
    with_code = [folder for folder in folders if any(map(is_work, likeliest_first(folder)))]
    loose_count = sum(1 for file in files if is_loose(file))
    if loose_count > 0 and 2 * loose_count >= len(files + with_code):
        return files + with_code
    return files + folders


def is_loose(handin: str) -> bool:
    """Return whether a hand-in is a single file of code, and not a folder or a zip."""
    return not os.path.isdir(handin) and not is_zip(handin)
