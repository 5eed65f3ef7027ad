"""Writing a file so that nothing is lost.

A full disk or Ctrl-C must not leave half a file where a whole one was. So a draft is written beside
it, and then renamed, which the system does in one step. That suits only an ordinary file: renaming
over a pipe, a device or /dev/stdout would destroy it, so those are written to directly.
"""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cpmodel.errors import InputError

PathLike = str | os.PathLike[str]

# As in /dev/fd/1, /proc/4711/fd/1 or /proc/4711/task/4712/fd/1.
DESCRIPTOR_PATH = re.compile(r"/(dev|proc/\d+(/task/\d+)?)/fd/\d+")
MOST_LINKS = 40  # that are followed, since links may run in a circle


def write_whole(path: PathLike, content: bytes) -> None:
    """Write a file whole or not at all. A stream, a pipe or a device is only written to."""
    try:
        if descriptor := descriptor_behind(Path(path)):
            append_to_stream(descriptor, content)
        elif is_special_file(path):
            Path(path).write_bytes(content)
        else:
            target = Path(os.path.realpath(path))  # so that a link stays a link
            replace_file(target, content)
    except OSError as error:  # it is to name the path that was asked for, and not the draft
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def is_special_file(path: PathLike) -> bool:
    """Return whether the path exists but is no ordinary file, as with a pipe or a device."""
    return os.path.exists(path) and not os.path.isfile(path)


def is_replaced(path: PathLike) -> bool:
    """Return whether `write_whole` puts a new file at this path, and does not write to a stream."""
    return not descriptor_behind(Path(path)) and not is_special_file(path)


def partial_name(path: PathLike) -> Path:
    """Return an unused name for the results of a stopped run, as in marks.partial.csv."""
    path = Path(path)
    name = path.with_name(f"{path.stem}.partial{path.suffix}")
    number = 1
    while os.path.lexists(name):
        number += 1
        name = path.with_name(f"{path.stem}.partial-{number}{path.suffix}")
    return name


def replace_file(target: Path, content: bytes) -> None:
    """Put a new file in the place of the old one, and keep its permissions."""
    draft = target.with_name(f".{os.urandom(16).hex()}")
    try:
        draft.write_bytes(content)
        if os.path.lexists(target):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def descriptor_behind(path: Path) -> Path | None:
    """Return the file descriptor that the path's links pass through, as those of /dev/stdout do.

    They are followed one at a time, since the last may lead on to an ordinary file: the log that
    standard output was sent to, for one.
    """
    for _ in range(MOST_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if DESCRIPTOR_PATH.fullmatch(str(path)):
            return path
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def append_to_stream(descriptor: Path, content: bytes) -> None:
    """Write to an open stream. Our own is not opened again, which would lose its position."""
    stream: Path | int = descriptor
    if descriptor.parent == Path("/dev/fd").resolve():
        stream = os.dup(int(descriptor.name))
    with open(stream, "ab") as file:
        file.write(content)


def refuse_unwritable(path: PathLike) -> None:
    """Raise InputError if `write_whole` is bound to fail. It is for use before long work."""
    folder = Path(os.path.realpath(path)).parent
    if os.path.isdir(path):
        cause = "it is a folder"
    elif not is_replaced(path):
        return  # it is written to directly, so its folder does not matter
    elif not folder.is_dir():
        cause = "its folder does not exist"
    elif not os.access(folder, os.W_OK):
        cause = "its folder is read-only"
    else:
        return
    raise InputError(f"{os.fspath(path)}: cannot write a file there: {cause}")


def refuse_to_replace(output: PathLike, inputs: Iterable[PathLike | int]) -> None:
    """Raise InputError if the output is one of these files or descriptors, under any name."""
    if not os.path.isfile(output):
        return
    for source in inputs:
        if is_same_file(source, output):
            name = "standard input" if isinstance(source, int) else os.fspath(source)
            raise InputError(f"{os.fspath(output)}: writing it would replace an input, {name}")


def is_same_file(first: PathLike | int, second: PathLike) -> bool:
    """Return whether two paths name one file. If either is missing, they do not."""
    with suppress(OSError):
        return os.path.samestat(os.stat(first), os.stat(second))
    return False
