"""The loop over the records of a command's INPUT. One that fails does not stop the rest.

A record is a puzzle with a name, or else the reason why that part of the input could not be read.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from cpmodel.cli.exits import Exit, gravest
from cpmodel.errors import CrossCheckError, InputError, SolverError
from cpmodel.grid import Grid
from cpmodel.output.console import printable, say, tell, warn
from cpmodel.output.progress import Progress
from cpmodel.reading import Record, read_input
from cpmodel.reading.reader import Reading
from cpmodel.reading.sources import puzzle_files
from cpmodel.scoring import TARGET, Weights

Extra = TypeVar("Extra")

END_KEY = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
STDIN = 0  # its file descriptor


def is_typed(inputs: list[str]) -> bool:
    """Return whether somebody will be typing puzzles at the terminal."""
    return "-" in inputs and os.isatty(STDIN)


def read_inputs(inputs: list[str], weights: Weights = TARGET) -> Iterator[Record]:
    """Yield the records of each INPUT, and then say how many grids were taken for solutions.

    A record that has weights of its own is refused, unless they are these `weights`.
    """
    reading = Reading(weights)
    yield from records_of_inputs(inputs, reading)
    if reading.solutions == 1:
        warn("1 full grid was taken for the solution of the puzzle before it, and left out")
    elif reading.solutions:
        grids = f"{reading.solutions} full grids"
        warn(f"{grids} were taken for the solutions of the puzzles before them, and left out")


def records_of_inputs(inputs: list[str], reading: Reading) -> Iterator[Record]:
    """Yield the records of each INPUT. Among several, one that fails as a whole is one record."""
    for argument in inputs:
        if is_typed([argument]):
            tell(f"Type or paste a puzzle: nine rows of nine, with 0 for a blank. {END_KEY} ends.")
        try:
            yield from read_input(argument, reading)
        except InputError as error:
            if len(inputs) == 1:
                raise
            yield Record(argument, error=str(error))


def only_puzzle(argument: str, command: str, weights: Weights = TARGET) -> tuple[str, Grid]:
    """Return the name and the grid of the one puzzle, for a command that takes just one."""
    first, *others = islice(read_inputs([argument], weights), 2)
    if first.puzzle is None:
        raise InputError(first.error)
    if others:
        second = others[0]
        raise InputError(second.error or f"{second.name}: a second puzzle, but {command} takes one")
    return first.name, first.puzzle


def files_read(inputs: list[str]) -> Iterator[str | int]:
    """Yield each file that reading the inputs may open, so that no output replaces one."""
    for name in inputs:
        if os.path.isdir(name):
            yield from files_read(puzzle_files(name))
        elif name.endswith(".in"):
            yield name.removesuffix(".in") + ".out"
        yield STDIN if name == "-" else name


def count_records(inputs: list[str]) -> int | None:
    """Return the number of records, for a progress bar, or None if counting would use them up."""
    if not all(map(can_be_read_twice, inputs)):
        return None
    try:
        return sum(1 for _ in records_of_inputs(inputs, Reading()))
    except InputError:
        return None  # whoever is solving them will come to it, and say so


def can_be_read_twice(name: str) -> bool:
    return name != "-" and (os.path.isfile(name) or os.path.isdir(name))


def for_each(
    items: Iterable[tuple[Record, Extra]],
    report: Callable[[str, Grid, Extra], Exit],
    form: str,
    progress: Progress,
) -> Exit:
    """Call `report` with each puzzle's name, the puzzle, and whatever came with it."""
    causes = set()
    with progress:
        try:
            for record, extra in items:
                causes.add(report_record(record, extra, report, form))
                progress.done += 1
                if record.name.startswith("<stdin>") and os.isatty(STDIN):
                    tell(f"Type or paste another puzzle. {END_KEY} ends.")
        except InputError as error:  # the whole file failed
            warn(str(error))
            causes.add(Exit.BAD_INPUT)
    return gravest(causes)


def report_record(
    record: Record, extra: Extra, report: Callable[[str, Grid, Extra], Exit], form: str
) -> Exit:
    if record.puzzle is None:
        return report_failure(record.name, InputError(record.error), form)
    try:
        return report(record.name, record.puzzle, extra)
    except (InputError, CrossCheckError) as error:
        return report_failure(record.name, error, form)


def report_failure(name: str, error: InputError | CrossCheckError, form: str) -> Exit:
    """Print a record's error, and return its exit code.

    The record keeps its place in the output, so that answers stay in step with puzzles.
    """
    if form in ("score", "grid"):
        say("error")
    elif form == "json":
        say(json.dumps({"name": name, "error": str(error)}))
    if isinstance(error, SolverError):
        warn(f"{name}: {error}")
        return Exit.WRONG_ANSWER
    if isinstance(error, InputError):
        warn(str(error))
        return Exit.BAD_INPUT
    tell(f"cpmodel: {printable(name)}: {error}")
    return Exit.CONTRADICTION


def exit_for(name: str, proved: bool, caution: str | None) -> Exit:
    """Print any caution, and return an answer's exit code. One solver's proof is enough."""
    if caution:
        warn(f"{name}: {caution}")
    if proved:
        return Exit.PROVED
    return Exit.UNPROVED
