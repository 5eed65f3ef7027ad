"""The options that commands share, so that each has one spelling, one help text and one check.

The `add_` functions declare them. The rest turn a word into a value, for argparse's `type=`.
"""

import math
import os
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import Any, TypeVar

from cpmodel.errors import InputError
from cpmodel.reading import read_weights
from cpmodel.scoring import MAX_WEIGHT, TARGET
from cpmodel.solving.builtin import SOLVERS
from cpmodel.solving.solve import as_seconds

Value = TypeVar("Value")

INPUT_HELP = "a file, a folder of files, a puzzle of 81 characters, or - for standard input"
ONE_INPUT_HELP = "a file, a puzzle of 81 characters, or - for standard input"


def add_inputs(parser: ArgumentParser, several: bool) -> None:
    """Add INPUT, which may be given several times, or else just once."""
    if several:
        parser.add_argument("inputs", metavar="INPUT", nargs="*", default=["-"], help=INPUT_HELP)
    else:
        parser.add_argument("input", metavar="INPUT", nargs="?", default="-", help=ONE_INPUT_HELP)


def add_solver(parser: ArgumentParser, default: str) -> None:
    """Add --solver, whose value is a list of what was written, or None. `default` is for --help."""
    parser.add_argument(
        "--solver",
        metavar="NAME,...",
        action="append",
        help=f"one or more of {', '.join(SOLVERS)}, or your own function, as in mine.py or "
        "mine.py:NAME. Add CP-SAT parameters as in cp+num_workers=8, or add +untuned for "
        f"CP-SAT's defaults on one worker. The option may be repeated (default: {default})",
    )


class ReadWeights(Action):
    """The action of --weights, which also keeps the file's name so that no output replaces it."""

    def __call__(self, _: ArgumentParser, options: Namespace, path: Any, flag: Any = None) -> None:
        options.weights = read_weights(path)
        options.weights_file = path


def add_weights(parser: ArgumentParser) -> None:
    """Add --weights. Its file's name is kept as `weights_file`."""
    parser.set_defaults(weights_file=os.devnull)
    parser.add_argument(
        "--weights",
        metavar="FILE",
        action=ReadWeights,
        default=TARGET,
        help=f"81 whole numbers from 0 to {MAX_WEIGHT}, in place of the target's rings",
    )


def add_time_limit(
    parser: ArgumentParser, what: str, default: float | None = None, if_none: str = "no limit"
) -> None:
    """Add --time-limit. For --help, `if_none` says what happens if there is no default."""
    parser.add_argument(
        "--time-limit",
        metavar="S",
        type=checked(seconds),
        default=default,
        help=f"seconds for {what} (default: {default or if_none})",
    )


def add_number(
    parser: ArgumentParser, flag: str, what: str, default: int, least: int, most: float = math.inf
) -> None:
    """Add an option that takes a whole number."""
    help = f"{what} (default: {default})"
    parser.add_argument(
        flag, metavar="N", type=whole_number(least, most), default=default, help=help
    )


def add_seed(parser: ArgumentParser) -> None:
    add_number(parser, "--seed", "the same seed gives the same puzzles", default=0, least=0)


def add_program_options(parser: ArgumentParser) -> None:
    """Add the options for an outside program: --memory-limit and --io."""
    help = "a program that uses more memory gets MLE (default: no limit)"
    parser.add_argument("--memory-limit", metavar="MB", type=whole_number(1), help=help)
    parser.add_argument(
        "--io",
        metavar="IN[,OUT]",
        type=checked(file_names),
        default=(),
        help="the files that the program opens by name; it then runs in a temporary folder",
    )


def file_names(text: str) -> tuple[str, ...]:
    """Return the names that --io gives: the program's input, and perhaps its output."""
    names = tuple(name.strip() for name in text.split(","))
    if len(names) > 2 or not all(map(is_plain_name, names)):
        raise InputError(f"give one or two plain names, as in sudoku.in,sudoku.out, not {text!r}")
    return names


def is_plain_name(name: str) -> bool:
    """Return whether the name is of a file in the current folder, and cannot lead out of it."""
    return name not in ("", ".", "..") and os.path.basename(name) == name


def several(convert: Callable[[str], Value]) -> Callable[[str], list[Value]]:
    """Return a converter for a list with commas, such as "24,26,30"."""
    return lambda text: [convert(word.strip()) for word in text.split(",")]


def seconds(text: str) -> float:
    """Convert the text of a time limit to seconds."""
    try:
        return as_seconds(float(text))
    except ValueError:
        raise InputError(f"a time limit is 0 or more seconds, not {text!r}") from None


def whole_number(least: int, most: float = math.inf) -> Callable[[str], int]:
    """Return a converter for a whole number in this range."""
    allowed = f"{least} or more" if most == math.inf else f"from {least} to {most}"

    def convert(text: str) -> int:
        if text.isdecimal() and least <= int(text) <= most:
            return int(text)
        raise ArgumentTypeError(f"give a whole number, {allowed}, not {text!r}")

    return convert


def checked(convert: Callable[[str], Value]) -> Callable[[str], Value]:
    """Wrap a converter to keep our message, which argparse would replace with "invalid value"."""

    def convert_or_explain(text: str) -> Value:
        try:
            return convert(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None

    return convert_or_explain


def folder(text: str) -> os.PathLike[str]:
    """Return the path of a folder to write in, which need not exist yet."""
    from pathlib import Path  # slow to import, and `solve` has no need of it

    if os.path.lexists(text) and not os.path.isdir(text):
        raise InputError(f"{text} is not a folder")
    return Path(text)
