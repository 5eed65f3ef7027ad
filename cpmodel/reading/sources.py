"""The sources of puzzles: a file, a folder, a pipe or an argument.

`reader` knows only lines and their numbers. Here each record gets its name, such as
`puzzles.txt:12`, and each fault becomes a message that starts with its file and its line.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from cpmodel.errors import InputError
from cpmodel.grid import Grid
from cpmodel.reading.found import Fault, Found
from cpmodel.reading.notation.cells import DIGIT_OF
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.reader import Reading, parse, read_text
from cpmodel.reading.text import LOOK_ALIKES, STANDARD_INPUT, open_lines, path_name

# The names of the files that a folder of puzzles may also hold
NOT_A_PUZZLE_FILE = pattern(r"""(?i)
      \..* | ~\$.*                  # .hidden, or the ~$lock of a workbook that is open
    | .*\.(out|ans|weights)         # 1.out
    | (weights|readme) (\..*)?      # README.md
    | thumbs\.db | desktop\.ini     # what Windows leaves
""")
JUDGE_SETTINGS = (".yaml", ".yml", ".conf", ".toml", ".ini")
FEWEST_CELLS_IN_ARGUMENT = 30


@dataclass(frozen=True)
class Record:
    """A puzzle, or else the reason why it could not be read, with the file and the line."""

    name: str
    puzzle: Grid | None = None
    error: str | None = None


def read_puzzles(path: str | os.PathLike[str]) -> Iterator[Record]:
    """Return the records of a file, or of a folder's puzzle files, one at a time.

    Raises InputError only if the file, or the folder, fails as a whole.
    """
    return read_path(path_name(path), Reading())


def read_input(argument: str, reading: Reading | None = None) -> Iterator[Record]:
    """Return the records of a command's INPUT: a path, `-` for standard input, or a puzzle."""
    reading = reading or Reading()
    if argument == "-":
        return read_file(STANDARD_INPUT, "<stdin>", reading)
    if not is_meant_as_puzzle(argument):
        return read_path(path_name(argument), reading)
    try:
        return iter([Record("<argument>", parse(argument))])
    except InputError as error:
        raise InputError(f"<argument>: no such file, and not a puzzle: {error}") from None


def is_meant_as_puzzle(argument: str) -> bool:
    """Return whether the argument is not a path, and has too many cells to be a mistyped path."""
    cells = sum(character in DIGIT_OF for character in argument.translate(LOOK_ALIKES))
    if cells < FEWEST_CELLS_IN_ARGUMENT or cells < len(argument) / 3:
        return False
    return "/" not in argument and not os.path.exists(argument)


def read_path(path: str, reading: Reading) -> Iterator[Record]:
    """Return the records of a file or a folder."""
    if os.path.isdir(path):
        return read_folder(path, reading)
    return read_file(path, path, reading)


def read_folder(folder: str, reading: Reading) -> Iterator[Record]:
    """Yield the records of a folder's files. A file that fails as a whole is one record."""
    for file in puzzle_files(folder):
        try:
            yield from read_file(file, file, reading)
        except InputError as error:
            yield Record(file, error=str(error))


def read_file(path: str | int, file_name: str, reading: Reading) -> Iterator[Record]:
    """Yield the records of one file, or of STANDARD_INPUT. Messages call it `file_name`."""
    with open_lines(path, file_name) as lines:
        records = read_text(lines, reading)
        start = [next(records)]

        # A lone puzzle is named by its file alone. So look one ahead, unless that means a wait.
        is_lone = False
        if lines.is_stored:
            try:
                start += islice(records, 1)
            except Fault:  # the file fails after its first record, which must not be lost
                yield to_record(start[0], file_name, is_lone=False)
                raise
            is_lone = len(start) == 1

        for found in chain(start, records):
            yield to_record(found, file_name, is_lone)


def to_record(found: Found, file_name: str, is_lone: bool) -> Record:
    """Return the record, named by its first line. Its error names the line that is at fault."""
    name = file_name if is_lone else f"{file_name}:{found.line}"
    if isinstance(found.outcome, Fault):
        line = found.outcome.line or found.line
        return Record(name, error=f"{file_name}:{line}: {found.outcome}")
    return Record(name, found.outcome)


def puzzle_files(folder: str | os.PathLike[str]) -> list[str]:
    """Return the paths of a folder's puzzle files, in natural order.

    Raises InputError if it has none.
    """
    try:
        files = [entry for entry in os.scandir(path_name(folder)) if entry.is_file()]
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None

    paths = [file.path for file in files if not NOT_A_PUZZLE_FILE.fullmatch(file.name)]
    is_for_a_judge = any(path.lower().endswith(".in") for path in paths)
    if is_for_a_judge:
        paths = [path for path in paths if not path.lower().endswith(JUDGE_SETTINGS)]
    if not paths:
        raise InputError(f"{folder}: the folder has no puzzle files")
    return sorted(paths, key=natural_order)


def natural_order(path: str | os.PathLike[str]) -> tuple[str, str]:
    """Return a key for `sorted` that puts 2.in before 10.in, and ignores the case of letters."""
    name = os.fspath(path)
    # Padded with zeros to one length, numbers sort as text in the order of their values.
    padded = re.sub(r"\d+", lambda number: number[0].zfill(30), name.lower())
    return padded, name
