"""Finding a class's hand-ins, and the file to mark in each. Nothing here runs anybody's code.

A *hand-in* is all that one student gave in: one file, or a folder. Course platforms lay out their
downloads in one of two ways, and a folder shows which by whether it has Python of its own:

    download/ana.py, download/ben.ipynb      a folder of files: each file is a hand-in
    download/Ana/hw1.py, download/Ben/...    a class: each folder is a hand-in

In a folder, names tell nothing: the model may be "HW 1 final (2).py", beside helpers and drafts.
So the file to mark is the one that defines `build`. If that does not settle it, the row says so,
since a guess could give a student the marks of an old draft.
"""

import errno
import os
from collections.abc import Sequence
from dataclasses import dataclass

from cpmodel.errors import InputError
from cpmodel.marking.folders import MOST_COPIED_MB, likeliest_first, visible_entries
from cpmodel.output.wording import listing
from cpmodel.reading import natural_order
from cpmodel.system.files import is_same_file
from cpmodel.system.notebooks import DamagedNotebook
from cpmodel.system.scripts import is_code, parts_of

MOST_NAMED = 8  # files, in one message
ARCHIVE_SUFFIXES = (".zip", ".rar", ".7z", ".tar", ".tar.gz", ".tgz")


@dataclass(frozen=True)
class HandIn:
    path: str  # as the teacher would type it. It is also the name of its row
    is_folder: bool


class NoFileToMark(Exception):
    """A hand-in has no readable file that defines build, or has several."""


def find_handins(paths: Sequence[str], reference: str | None) -> tuple[list[HandIn], list[str]]:
    """The hand-ins, in natural order. And a warning for all else that the folders hold, since it
    may be somebody's work in the wrong form."""
    found: set[str] = set()
    others: set[str] = set()
    for path in paths:
        os.stat(path)  # so that a mistyped name is an error, and not somebody's verdict
        if not os.path.isdir(path):
            found.add(path)
            continue
        entries = [entry.path for entry in visible_entries(path)]
        if reference:
            entries = [entry for entry in entries if not is_same_file(entry, reference)]
        found.update(handins_among(entries, path))
        others.update(entries)

    handins = [HandIn(path, os.path.isdir(path)) for path in sorted(found, key=natural_order)]
    warnings = [why_left_out(path) for path in sorted(others - found, key=natural_order)]
    if len(handins) == 1 and may_be_a_class(handins[0]):
        warnings.append(
            f"{handins[0].path}: marked as one student's work. If it holds the class, name it"
        )
    return handins, warnings


def may_be_a_class(handin: HandIn) -> bool:
    """A zip often wraps the class in one more folder. That looks just like a class of one student,
    whose work is in several folders, so we can only say which we took it for."""
    if not handin.is_folder or not os.access(handin.path, os.R_OK):
        return False
    entries = [entry.path for entry in visible_entries(handin.path)]
    folders = [entry for entry in entries if os.path.isdir(entry)]
    return len(folders) > 1 and not any(map(is_code, entries))


def handins_among(entries: Sequence[str], folder: str) -> list[str]:
    """The Python files and notebooks, or if there are none, the folders."""
    files = [entry for entry in entries if is_code(entry) and os.path.isfile(entry)]
    if files:
        return files
    folders = [entry for entry in entries if os.path.isdir(entry)]
    if folders:
        return folders
    raise InputError(f"{folder}: it has no hand-ins, which are .py or .ipynb files, or folders")


def why_left_out(path: str) -> str:
    if os.path.isdir(path):
        return f"{path}: left out, as a folder is marked only if no .py or .ipynb lies beside it"
    return f"{path}: left out, as it is not a .py or .ipynb file"


def file_to_mark(folder: str) -> tuple[str, list[str]]:
    """The one file that defines build, as a path from the folder. And a sentence on each file that
    could not be read, since it may have been the one that was meant. Raises NoFileToMark."""
    contents = list(likeliest_first(folder))
    builders: dict[str, str] = {}  # by real path, so that a link is not taken for a second file
    unreadable = []
    for path in filter(is_code, contents):
        try:
            if defines_build(path):
                builders.setdefault(os.path.realpath(path), path)
        except DamagedNotebook as error:
            unreadable.append(str(error))
        except OSError as error:
            unreadable.append(f"{os.path.basename(path)} cannot be read: {error.strerror}")
    unreadable = unreadable[:MOST_NAMED]

    paths = list(builders.values())
    if len(paths) == 1:
        return os.path.relpath(paths[0], folder), unreadable + unopened(contents, folder)
    if paths:
        names = some_names(paths, folder)
        raise NoFileToMark(f"several files define build: {names}. Leave only one")
    sentences = ["no .py or .ipynb file defines build", describe_contents(contents, folder)]
    raise NoFileToMark(". ".join(sentences + unreadable))


def defines_build(path: str) -> bool:
    """Raises OSError or DamagedNotebook."""
    if os.path.getsize(path) > MOST_COPIED_MB * 2**20:
        raise OSError(errno.EFBIG, f"it is over {MOST_COPIED_MB} MB")
    if not os.path.isfile(path):  # a folder or a pipe may have such a name too
        return False
    return any(part.defines("build") for part in parts_of(path))


def unopened(contents: Sequence[str], folder: str) -> list[str]:
    """A sentence on any archives, since the student's own work may be inside one."""
    archives = [path for path in contents if path.lower().endswith(ARCHIVE_SUFFIXES)]
    if not archives:
        return []
    return [f"nothing was unpacked from {some_names(archives, folder)}."]


def describe_contents(contents: Sequence[str], folder: str) -> str:
    """So that the teacher sees at once a zip to open, or a file with the wrong ending."""
    if not contents:
        return "The folder is empty"
    return f"The folder holds {some_names(contents, folder)}"


def some_names(paths: Sequence[str], folder: str) -> str:
    """As in "a.py, old/a.py and 12 more"."""
    names = [os.path.relpath(path, folder) for path in paths[:MOST_NAMED]]
    names.sort(key=natural_order)
    if len(paths) > MOST_NAMED:
        names.append(f"{len(paths) - MOST_NAMED:,} more")
    return listing(names)
