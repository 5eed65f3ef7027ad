"""Writing files so that nothing is lost: whole or not at all, and cases never over old ones."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

from cpmodel.grid import Grid, to_rows


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """Write beside the file, and then take its place in one step."""
    if os.path.exists(path) and not os.path.isfile(path):
        Path(path).write_bytes(content)  # a device or a pipe is written to, not replaced
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{uuid4().hex}")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def case_files(folder: Path, name: str) -> tuple[Path, Path]:
    return folder / f"{name}.in", folder / f"{name}.out"


def is_taken(folder: Path, name: str) -> bool:
    return any(map(os.path.lexists, case_files(folder, name)))


def save_case(folder: Path, name: str, puzzle: Grid, answer: int | None) -> tuple[Path, Path]:
    """NAME.in and NAME.out, as a judge wants them. A name that is taken gets a number added."""
    folder.mkdir(parents=True, exist_ok=True)
    free, copies = name, 1
    while is_taken(folder, free):
        copies += 1
        free = f"{name}-{copies}"
    puzzle_file, answer_file = case_files(folder, free)
    write_whole(answer_file, f"{answer}\n".encode())  # first, so that no puzzle lacks its answer
    write_whole(puzzle_file, to_rows(puzzle).encode())
    return puzzle_file, answer_file
