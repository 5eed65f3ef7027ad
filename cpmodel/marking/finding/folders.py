"""Listing a folder, with what a script is likeliest to need first.

A folder may hold a million files, or be a whole home directory. So the listing is lazy, and gives
code first, and then the files that are not one of a crowd.
"""

import heapq
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cpmodel.system.scripts import is_code

# What tools leave in a folder: macOS in a zip, Python, and a virtual environment's libraries.
CLUTTER = ("__MACOSX", "__pycache__", "site-packages")


def is_visible(name: str) -> bool:
    """Return whether a file or folder of this name is neither hidden nor clutter."""
    return not name.startswith(".") and name not in CLUTTER


def is_zip(path: str | Path) -> bool:
    return os.fspath(path).lower().endswith(".zip")


def is_work(path: str | Path) -> bool:
    """Return whether a file of this name may hold a student's model."""
    return is_code(path) or is_zip(path)


def visible_entries(folder: str | Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return [entry for entry in entries if is_visible(entry.name)]


def likeliest_first(root: str) -> Iterator[str]:
    """Yield the path of everything visible under the root, with each folder before its contents.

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
                extra = 0 if is_work(entry.name) else len(entries)
                may_be_folder = entry.is_symlink() or entry.is_dir()
                heapq.heappush(waiting, (cost + extra, entry.path, may_be_folder))


def leads_back(folder: str, root: str, followed: set[Path]) -> bool:
    """Return whether the folder is a link to where we came from, or to where an earlier link led.

    The first kind would bring in the root's neighbours, which are other people's. The link's target
    is added to `followed`.
    """
    if not os.path.islink(folder):
        return False
    target = Path(os.path.realpath(folder))
    if target in followed:
        return True
    followed.add(target)
    origins = (root, os.path.dirname(folder))
    return any(Path(origin).resolve().is_relative_to(target) for origin in origins)
