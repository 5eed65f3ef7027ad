"""The options that commands share, and reading their INPUT."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from typing import TypeVar

from cpmodel.errors import InputError
from cpmodel.reading import Record, read_input, read_weights
from cpmodel.scoring import MAX_WEIGHT, TARGET
from cpmodel.solving import SOLVERS, as_seconds, solver_names
from cpmodel.views.console import tell

Value = TypeVar("Value")

INPUT_HELP = "a file, a folder of them, - for standard input, or a puzzle of 81 characters"


def add_solver(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--solver",
        metavar="NAME,...",
        type=checked(solver_names),
        default="both",
        help=f"both (the default) means cp,dfs; the names are {', '.join(SOLVERS)}",
    )


def add_weights(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--weights",
        metavar="FILE",
        type=checked(read_weights),
        default=TARGET,
        help=f"81 whole numbers from 0 to {MAX_WEIGHT}, in place of the target's rings",
    )


def add_time_limit(parser: ArgumentParser, what: str, default: float | None = None) -> None:
    parser.add_argument(
        "--time-limit",
        metavar="S",
        type=checked(seconds),
        default=default,
        help=f"seconds for {what} (default: {default or 'no limit'})",
    )


def seconds(text: str) -> float:
    try:
        return as_seconds(float(text))
    except ValueError:
        raise InputError(f"a time limit is 0 or more seconds, not {text!r}") from None


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or int(text) < least or (most is not None and int(text) > most):
            allowed = f"{least} or more" if most is None else f"from {least} to {most}"
            raise ArgumentTypeError(f"give a whole number, {allowed}, not {text!r}")
        return int(text)

    return convert


def checked(convert: Callable[[str], Value]) -> Callable[[str], Value]:
    """Keep our message, which argparse would replace with "invalid value"."""

    def convert_or_explain(text: str) -> Value:
        try:
            return convert(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None

    return convert_or_explain


def is_typed(inputs: list[str]) -> bool:
    return "-" in inputs and os.isatty(0)


def read_inputs(inputs: list[str]) -> Iterator[Record]:
    """The records of each INPUT. Among several, one that fails whole stands as one record."""
    for argument in inputs:
        if is_typed([argument]):
            end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
            tell(f"Type or paste a puzzle: nine rows of nine, with 0 for a blank. {end} ends.")
        try:
            yield from read_input(argument)
        except InputError as error:
            if len(inputs) == 1:
                raise
            yield Record(argument, error=str(error))


def count_records(inputs: list[str]) -> int | None:
    """For a progress bar. None where reading an input would use it up."""
    if all(name != "-" and (os.path.isfile(name) or os.path.isdir(name)) for name in inputs):
        try:
            return sum(1 for _ in read_inputs(inputs))
        except InputError:
            pass  # whoever is solving them will come to it, and say so
    return None
