"""Telling a student's own work from everything else.

Names tell nothing: the model may be "HW 1 final (2).py", beside helpers, drafts and a copy of the
reference. So the files to mark are those that define `build`. The reference and the classmates'
models are left out of the scratch copy, so that they can be neither marked nor imported.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from cpmodel.errors import InputError
from cpmodel.marking.finding.copies import COPY_LIMITS, Copy
from cpmodel.marking.finding.folders import is_work, is_zip
from cpmodel.marking.finding.handins import is_loose
from cpmodel.output.wording import listing
from cpmodel.reading import natural_order
from cpmodel.system.notebooks import DamagedNotebook, is_notebook
from cpmodel.system.scripts import is_code, read_sources
from cpmodel.system.statements import split_statements

MOST_MODELS = 20  # files that define build, in one hand-in
MOST_NAMED = 8  # files, in one message
MOST_PARSED = 2**20  # characters. A longer text is parsed only under a hand-in's memory limit

# As in "def build(", "build =" or "build: Builder =". A text with no match need not be parsed.
MAY_DEFINE_BUILD = re.compile(r"\bdef\s+build\b|\bbuild\s*[=:,]")

Code = tuple[str, ...]  # the lines of a file, or of a notebook's code cells


def code_of(path: str | Path) -> Code:
    """Return a file's lines of code, without blank lines or line ends, to tell a copy of it by."""
    text = "\n".join(read_sources(path).values())
    return tuple(line.rstrip() for line in text.splitlines() if line.strip())


def defines_build(path: str | Path) -> bool:
    """Return whether a file or a notebook defines `build`. Raises OSError or DamagedNotebook."""
    for file, source in read_sources(path).items():
        if not MAY_DEFINE_BUILD.search(source):
            continue
        if len(source) > MOST_PARSED:
            return True
        if any(statement.defines("build") for statement in split_statements(file, source)):
            return True
    return False


@cache
def is_other_work(path: str) -> bool:
    """Return whether a file that lies beside a loose hand-in may be somebody else's model."""
    if is_notebook(path):  # which no script could import anyway
        return True
    if not is_work(path) or not os.path.isfile(path):
        return False
    with suppress(Exception):  # a file that cannot be read is nobody's model
        if not is_zip(path):
            return defines_build(path)
        with ZipFile(path) as archive:
            return any(map(is_work, archive.namelist()))
    return False


@contextmanager
def empty_copy(scratch: Path) -> Iterator[Copy]:
    """Make an empty copy, inside a folder of its own, and delete that folder afterwards."""
    with TemporaryDirectory(prefix=".", dir=scratch, ignore_cleanup_errors=True) as folder:
        yield Copy(Path(folder, "work"))


def copy_handin(handin: str, copy: Copy, reference: Code | None) -> None:
    """Fill the copy with a hand-in, unpacked. Leave out the reference, and damaged notebooks."""
    folder, name = os.path.split(os.path.abspath(handin))
    if os.path.isdir(handin):
        copy.add_folder(handin, lambda path: False)
    else:
        copy.add_file(handin, name)
    if is_loose(handin):
        itself = os.path.join(folder, name)
        copy.add_folder(folder, lambda path: path == itself or is_other_work(path))
    else:
        copy.unpack_zips(copy.root)

    for file in code_files(copy):
        try:
            if code_of(copy.root / file) != reference:
                continue
            copy.faults.append(f"{file} is a copy of the reference, and was left out.")
        except DamagedNotebook as error:
            copy.faults.append(f"{error}.")
        (copy.root / file).unlink()


def files_in(copy: Copy) -> list[str]:
    """Return the path of every file in the copy, from its root, in natural order."""
    files = [path for path in copy.root.rglob("*") if path.is_file()]
    return sorted((os.path.relpath(path, copy.root) for path in files), key=natural_order)


def code_files(copy: Copy) -> list[str]:
    return [file for file in files_in(copy) if is_code(file)]


def model_files(copy: Copy) -> list[str]:
    """Return the files of the copy that define `build`."""
    return [file for file in code_files(copy) if defines_build(copy.root / file)]


def refuse_wrapped_class(handins: Sequence[str], reference: Code | None, scratch: Path) -> None:
    """Raise InputError if a hand-in may be a whole class, wrapped in one more folder.

    Such a hand-in has more models than the class has hand-ins. A notebook and its export, which
    differ only in their suffix, count as one model.
    """
    if len(handins) > MOST_MODELS:  # such a hand-in gets RE, which says how many models it has
        return
    for handin in handins:
        if is_loose(handin):
            continue
        with empty_copy(scratch) as copy:
            copy_handin(handin, copy, reference)
            models = model_files(copy)
        if len({Path(model).with_suffix("") for model in models}) > len(handins):
            advice = "Unzip it, and name" if is_zip(handin) else "Name"
            raise InputError(
                f"{handin}: this may be a whole class, since it holds {some_names(models)}. "
                f"{advice} the folder that has one entry for each student"
            )


def notes_on_copy(copy: Copy) -> list[str]:
    """Return a sentence on each thing that is missing from the copy."""
    notes = copy.faults[:MOST_NAMED]
    if copy.left_out:
        notes.append(
            f"the folder is too large (over {COPY_LIMITS}), "
            f"so some files were left out, such as {copy.left_out[0]}."
        )
    return notes


def some_names(files: Sequence[str]) -> str:
    """Return a short list of files, as in "a.py, old/a.py and 12 more"."""
    names = list(files[:MOST_NAMED])
    if len(files) > MOST_NAMED:
        names.append(f"{len(files) - MOST_NAMED:,} more")
    return listing(names)
