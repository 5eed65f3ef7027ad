"""Keeping the teacher's paths out of the feedback.

An error often quotes a path: that of the scratch copy, or of a library in a home folder.
"""

import os
import re
import sys
from pathlib import Path


def without_private_paths(message: str, scratch: Path) -> str:
    """Return the message with the paths of the scratch copies, the libraries and home shortened."""
    # As in /tmp/.cpmodel-k2/.x9/work/hw.py, which the student knows as hw.py.
    run_folder = rf"{pattern_of(scratch)}[\\/]+\.\w+[\\/]+"
    message = re.sub(rf"{run_folder}work[\\/]+", "", message)
    message = re.sub(rf"{run_folder}home\b", "~", message)

    libraries = sorted(map(Path, [*sys.path, sys.prefix, sys.base_prefix]), reverse=True)
    for folder in [scratch, *libraries]:
        message = re.sub(pattern_of(folder), "...", message)
    return re.sub(pattern_of(Path(os.path.expanduser("~"))), "~", message)


def pattern_of(folder: Path) -> str:
    """Return a regular expression for a folder's path, even where its backslashes are doubled."""
    if not folder.is_absolute() or not folder.name:  # neither "." nor "/" is a secret
        return "(?!)"
    path = re.escape(str(folder)).replace(r"\\", r"\\+")
    return rf"(?<![\w.]){path}(?![\w-])"
