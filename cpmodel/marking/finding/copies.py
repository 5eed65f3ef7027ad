"""A scratch copy of somebody's files, for their code to run in.

A copy has a budget of files and of bytes, which folders and zips share. Code is taken first, and
then the smaller files. Links would be cheaper, but a script could write through them.
"""

import os
import shutil
from collections.abc import Callable
from itertools import islice
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from cpmodel.marking.finding.folders import is_visible, is_work, is_zip, likeliest_first
from cpmodel.system.limits import size_of
from cpmodel.system.scripts import is_code

MOST_COPIED_FILES = 1000
MOST_COPIED_MB = 100
COPY_LIMITS = f"{MOST_COPIED_FILES:,} files or {MOST_COPIED_MB} MB"


class Copy:
    """A folder that is filled with files until its budget is spent."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files_left = MOST_COPIED_FILES
        self.bytes_left = MOST_COPIED_MB * 2**20
        self.left_out: list[str] = []  # some of the files that did not fit
        self.faults: list[str] = []  # a sentence on each file that could not be read
        root.mkdir()

    def make_room(self, target: Path, size: int) -> bool:
        """Charge a file to the budget and make its folder. Return False if it does not fit."""
        if self.files_left == 0 or size > self.bytes_left:
            self.left_out.append(os.path.relpath(target, self.root))
            return False
        self.files_left -= 1
        self.bytes_left -= size
        target.parent.mkdir(parents=True, exist_ok=True)
        return True

    def add_file(self, path: str, name: str) -> None:
        """Copy one file in, under this name. A pipe is passed over, since it might never end."""
        try:
            size = os.path.getsize(path)
            if os.path.isfile(path) and self.make_room(self.root / name, size):
                shutil.copyfile(path, self.root / name)
        except OSError as error:
            self.faults.append(f"{name} cannot be read: {error.strerror}.")

    def add_folder(self, folder: str, is_unwanted: Callable[[str], bool]) -> None:
        """Copy in as much of a folder as fits, apart from the unwanted files."""
        paths = likeliest_first(folder)
        files = []
        for path in islice(paths, MOST_COPIED_FILES):
            if os.path.isdir(path):
                (self.root / os.path.relpath(path, folder)).mkdir(exist_ok=True)
            elif not is_unwanted(path):
                files.append(path)
        for path in sorted(files, key=lambda path: (not is_code(path), size_of(Path(path)))):
            self.add_file(path, os.path.relpath(path, folder))
        if path := next(paths, ""):
            self.left_out.append(os.path.relpath(path, folder))

    def unpack_zips(self, folder: Path) -> None:
        """Replace each zip with code in it by a folder of the same name. A zip of data stays."""
        for path in sorted(filter(is_zip, folder.rglob("*"))):
            if not path.is_file():
                continue
            try:
                self.unpack(path)
            except Exception as error:  # each compression method has errors of its own
                shutil.rmtree(path, ignore_errors=True)
                name = path.relative_to(self.root)
                self.faults.append(f"{name} cannot be unpacked: {error}.")

    def unpack(self, path: Path) -> None:
        """Unpack one zip, and then the zips inside it. The budget ends even an endless nesting."""
        with ZipFile(path) as archive:
            members = visible_members(archive)
        if not any(map(is_work, members)):
            return
        self.bytes_left += path.stat().st_size
        packed = path.replace(self.root.with_name("packed"))
        sizes = {name: member.file_size for name, member in members.items()}
        with ZipFile(packed) as archive:
            for name in sorted(sizes, key=lambda name: (not is_code(name), sizes[name])):
                if self.make_room(path / name, sizes[name]):
                    with archive.open(members[name]) as member:
                        (path / name).write_bytes(member.read(sizes[name]))
        self.unpack_zips(path)


def visible_members(archive: ZipFile) -> dict[Path, ZipInfo]:
    """Return a zip's visible files, by their paths. Raises BadZipFile if a path leads out of it."""
    members = {}
    for member in archive.infolist():
        path = PureWindowsPath(member.filename)  # which takes both kinds of slash
        if path.anchor or ".." in path.parts:
            raise BadZipFile("a path in it leads outside the zip")
        is_folder = member.filename.endswith(("/", "\\"))
        if not is_folder and all(map(is_visible, path.parts)):
            members[Path(*path.parts)] = member
    return members
