"""Somebody's contest program: find it, or say why it cannot be run.

A program that never starts would get RE on every case, which tells its author nothing. So the usual
causes are looked for first, and each is refused with its remedy.
"""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cpmodel.errors import InputError

WINDOWS_RUNNABLE = ("", ".exe", ".com", ".bat", ".cmd")
SHELLS = ("sh", "bash", "dash", "zsh")
LONGEST_FIRST_LINE = 1000  # bytes, since a compiled program need have no line end at all


@dataclass(frozen=True)
class Program:
    """An outside program and how to run it. No shell is used, so the command is a list of words."""

    label: str
    command: tuple[str, ...]
    files: tuple[str, ...] = ()  # those it opens by name: its input, and perhaps its output
    memory_limit: float | None = None  # in MB


def find_program(
    label: str, command: Sequence[str], files: tuple[str, ...], memory_limit: float | None
) -> Program:
    """Return the program that the command names, or raise InputError if it cannot be run."""
    name, *arguments = command or [""]
    executable = find_executable(name)
    if os.name != "nt":
        refuse_windows_line_ends(name, executable, arguments)
    elif memory_limit:
        raise InputError("a program's memory cannot be measured on Windows")
    if files:
        arguments = [from_anywhere(word, files) for word in arguments]
    return Program(label, (os.path.abspath(executable), *arguments), files, memory_limit)


def find_executable(name: str) -> str:
    """Return the path of the program with this name, or raise InputError."""
    executable = shutil.which(name)
    # Windows calls every file executable, and goes by the end of its name.
    if executable and (os.name != "nt" or Path(executable).suffix.lower() in WINDOWS_RUNNABLE):
        return executable
    raise InputError(f"{name!r} is not a program that can be run: {remedy(name)}")


def remedy(name: str) -> str:
    """Return the likeliest way to correct a name that is not a program's."""
    if os.path.isfile(name):
        if os.name != "nt" and os.access(name, os.X_OK):
            return f"try ./{name}"
        return f"compile it first, or name its interpreter, as in python {name}"
    if " " in name:
        return "give its words without quotes around them all"
    return "check its path"


def refuse_windows_line_ends(name: str, executable: str, arguments: Sequence[str]) -> None:
    """Refuse a script with CRLF. A shell takes the CR for part of a word, and fails obscurely."""
    is_given_to_shell = Path(name).name in SHELLS and len(arguments) > 0
    script = arguments[0] if is_given_to_shell else executable
    line = first_line(script)
    is_script = is_given_to_shell or line.startswith(b"#!")
    if is_script and line.endswith(b"\r\n"):
        raise InputError(
            f"{script} has Windows line ends (CRLF), so it cannot run: save it with LF"
        )


def first_line(path: str) -> bytes:
    """Return a file's first line, or nothing if it is no readable file, like a shell's `-c`."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with open(path, "rb") as file:
        return file.readline(LONGEST_FIRST_LINE)


def from_anywhere(word: str, files: tuple[str, ...]) -> str:
    """Make an argument absolute if it is a path, unless it is one of the files of --io.

    A program that opens files by name runs in a temporary folder, where a relative path would fail.
    """
    if word not in files and os.path.exists(word):
        return os.path.abspath(word)
    return word
