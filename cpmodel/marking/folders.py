"""Somebody's folder: list it, and copy it for their code to run in.

A folder may hold gigabytes of data, or be a whole home directory. So a copy has a budget, and takes
first what a script is likeliest to need: code, and then whatever is not one of a crowd. A link to
the original would be cheaper than a copy, but a script could write through it.
"""

import heapq
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from cpmodel.system.scripts import is_code

MOST_COPIED_FILES = 1000  # folders count too
MOST_COPIED_MB = 100

# What tools leave in a folder: macOS in a zip, Python, and a virtual environment's libraries.
CLUTTER = ("__MACOSX", "__pycache__", "site-packages")


def visible_entries(folder: str) -> list[os.DirEntry[str]]:
    """What its owner put there: neither hidden files nor clutter."""
    with os.scandir(folder) as entries:
        shown = [entry for entry in entries if not entry.name.startswith(".")]
    return [entry for entry in shown if entry.name not in CLUTTER]


def likeliest_first(root: str) -> Iterator[str]:
    """The path of everything visible under the root, with each folder before its contents.

    To reach an entry costs as much as its folder has entries, on top of the cost of that folder.
    Code costs nothing more. The cheapest comes first, as in Dijkstra's algorithm, so a caller that
    stops early has opened few folders.
    """
    waiting = [(0, root, True)]  # the cost, the path, and whether to look inside
    followed: set[Path] = set()
    while waiting:
        cost, path, is_folder = heapq.heappop(waiting)
        if path != root:
            yield path
        if not is_folder or (path != root and leads_back(path, root, followed)):
            continue
        with suppress(OSError):  # we may not be allowed in
            entries = visible_entries(path)
            for entry in entries:
                extra = 0 if is_code(entry.name) else len(entries)
                may_be_folder = entry.is_symlink() or entry.is_dir()
                heapq.heappush(waiting, (cost + extra, entry.path, may_be_folder))


def leads_back(folder: str, root: str, followed: set[Path]) -> bool:
    """Whether it is a link to where we came from, or to where an earlier link led. The first would
    also bring in the root's neighbours, which are other people's. It adds to `followed`."""
    if not os.path.islink(folder):
        return False
    target = Path(os.path.realpath(folder))
    if target in followed:
        return True
    followed.add(target)
    origins = (root, os.path.dirname(folder))
    return any(Path(origin).resolve().is_relative_to(target) for origin in origins)


def copy_within_budget(root: str, copy: Path) -> str | None:
    """Returns one of the paths that did not fit, from the root, or None if they all did."""
    paths = likeliest_first(root)
    sizes = {}
    for path in islice(paths, MOST_COPIED_FILES):
        with suppress(OSError):  # what cannot be copied, the script could not have read
            if os.path.isdir(path):
                (copy / os.path.relpath(path, root)).mkdir(parents=True, exist_ok=True)
            elif os.path.isfile(path):  # and not a pipe, which might never end
                sizes[path] = os.path.getsize(path)
    left_out = next(paths, None)

    room = MOST_COPIED_MB * 2**20
    for path in sorted(sizes, key=lambda path: (not is_code(path), sizes[path])):
        if sizes[path] > room:
            left_out = path
            continue
        room -= sizes[path]
        with suppress(OSError):
            shutil.copyfile(path, copy / os.path.relpath(path, root))
    if left_out:
        return os.path.relpath(left_out, root)
    return None
