"""Cases as a judge keeps them, in pairs of NAME.in and NAME.out. None replaces an older one."""

import os
from pathlib import Path

from cpmodel.grid import Grid, to_rows
from cpmodel.system.files import write_whole


def case_files(folder: Path, name: str) -> tuple[Path, Path]:
    """Return the paths of a case's puzzle and of its answer."""
    return folder / f"{name}.in", folder / f"{name}.out"


def is_taken(folder: Path, name: str) -> bool:
    """Return whether either file of the pair exists, even as a link that leads nowhere."""
    return any(os.path.lexists(path) for path in case_files(folder, name))


def save_case(folder: Path, name: str, puzzle: Grid, answer: int | None) -> tuple[Path, Path]:
    """Write the pair, and return their paths. A name that is taken gets a number added."""
    folder.mkdir(parents=True, exist_ok=True)
    free_name = name
    copies = 1
    while is_taken(folder, free_name):
        copies += 1
        free_name = f"{name}-{copies}"
    puzzle_file, answer_file = case_files(folder, free_name)
    write_whole(answer_file, f"{answer}\n".encode())  # first, so that no puzzle lacks its answer
    write_whole(puzzle_file, to_rows(puzzle).encode())
    return puzzle_file, answer_file
