"""Saying where a user's code went wrong, in terms of the lines that the user wrote."""

import linecache
import os
import re
import sysconfig
import traceback
from pathlib import Path

from cpmodel.system.notebooks import CELL_NAME, DamagedNotebook

Place = tuple[str, int | None]  # a file or a cell, and a line of it

LONGEST_ERROR = 500  # characters

# Where Python and cpmodel itself live: a fault is seldom theirs.
NOT_THEIRS = (
    sysconfig.get_path("stdlib") + os.sep,
    str(Path(__file__).parent.parent) + os.sep,
    "<frozen",
)
# An installed library, as in ~/.local/lib/python3.11/site-packages/ortools/sat/python/cp_model.py.
# A compiled library's frames give no folder, as in index.pyx.
LIBRARY_FILE = re.compile(r"[\\/](site|dist)-packages[\\/]|\.(pyx|pxd|pxi)$")

# A running kernel's name for a cell, as in /tmp/ipykernel_71/2468.py, which means nothing to users.
KERNEL_CELL_NAME = re.compile(r"ipykernel_\d|ipython-input-")


def is_theirs(file: str) -> bool:
    """Return whether a frame in this file is the user's own code."""
    return not file.startswith(NOT_THEIRS) and not LIBRARY_FILE.search(file)


def describe_error(error: BaseException) -> str:
    """Return the error with its place, as in "mine.py:12: ZeroDivisionError: division by zero"."""
    what = name_error(error)[:LONGEST_ERROR]
    file, line = last_own_place(error)
    if file:
        return f"{name_place(file, line)}: {what}"
    return what


def code_at_fault(error: BaseException) -> str:
    """Return the text of the line that `describe_error` names, or "" if it names none."""
    file, line = last_own_place(error)
    return linecache.getline(file, line or 0).strip()[:LONGEST_ERROR]


def last_own_place(error: BaseException) -> Place:
    """Return the innermost line of the user's own that the error passed through, or ("", None).

    A line whose text is at hand comes first. The reference's is not, in a hand-in's process.
    """
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:  # its line never ran, so it has no frame
        places.append((error.filename, error.lineno))
    # "<string>" is generated code, such as a dataclass's.
    own = [(file, line) for file, line in places if is_theirs(file) and file != "<string>"]
    readable = [(file, line) for file, line in own if linecache.getlines(file)]
    return (readable or own)[-1] if own else ("", None)


def name_error(error: BaseException) -> str:
    """Return Python's last line of a traceback, or clearer words where that would mislead."""
    if isinstance(error, DamagedNotebook):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    if isinstance(error, SystemExit):
        if error.code is None:
            return "it called exit()"
        return f"it called exit({error.code!r})"
    return traceback.format_exception_only(error)[0].strip()


def name_place(file: str, line: int | None) -> str:
    """Return a place in words, as in "hw1.py:12" or "hw1.ipynb, cell 3, line 2"."""
    if CELL_NAME.fullmatch(file):
        return f"{file}, line {line}"
    if KERNEL_CELL_NAME.search(file):
        return f"line {line} of its cell"
    return f"{file}:{line}"
