"""The function `compare`, which checks its arguments and then times the puzzles."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Number
from typing import Any

from cpmodel.comparing.measuring.experiment import Experiment
from cpmodel.comparing.results import Comparison, as_comparison
from cpmodel.errors import InputError
from cpmodel.grid import Grid
from cpmodel.output.progress import Progress
from cpmodel.reading import PuzzleLike, Record, WeightsLike, as_puzzle, as_weights, read_input
from cpmodel.reading.reader import Reading
from cpmodel.reading.values import as_whole_number
from cpmodel.scoring import TARGET, Weights
from cpmodel.solving.solve import as_seconds
from cpmodel.solving.solvers import SolverLike, as_runners, closing_all

Puzzles = Iterable[PuzzleLike | Record] | Mapping[str, PuzzleLike] | PuzzleLike | os.PathLike[str]


def compare(
    puzzles: Puzzles,
    solver: SolverLike = "both",
    weights: WeightsLike = TARGET,
    time_limit: float | None = 10,
    repeats: int = 3,
) -> Comparison:
    """Time solvers on the same puzzles, by turns, and check every answer.

    A function of one's own that is wrong, hangs, raises or exits costs only its own rows, which get
    a `verdict` and a `reason`. A long run shows its progress in a terminal or a notebook.

    Args:
        puzzles: Puzzles or records, a dict of them by name, one puzzle, or a file or a folder.
        solver: As for `solve`. The report sets each solver against the first.
        weights: As for `solve`.
        time_limit: Seconds for each run.
        repeats: Runs of each solver on each puzzle. A time-out or a failure is not repeated.

    Returns:
        A Comparison. It prints as its report, has `rows` for pandas, and can be saved and drawn.

    Raises:
        InputError: For any bad argument, before anything is timed.
        CrossCheckError: If the built-in solvers cannot all be right.

    >>> rows = compare(["." * 81], "dfs", repeats=2).rows
    >>> [(row["solver"], row["repeat"], row["score"]) for row in rows]
    [('dfs', 1, 2906), ('dfs', 2, 2906)]
    """
    weights = as_weights(weights)
    named = named_puzzles(puzzles, weights)
    seconds = as_seconds(time_limit)
    if not named:
        raise InputError("there are no puzzles to compare on")
    repeats = as_whole_number(repeats, "repeats")
    if repeats < 1:
        raise InputError(f"repeats is 1 or more, not {repeats!r}")

    with (
        closing_all(as_runners(solver, quiet=True)) as runners,
        Progress("Comparing", lambda: len(named)) as progress,
    ):
        experiment = Experiment(runners, [], weights, seconds, repeats)
        for name, puzzle in named:
            experiment.measure(name, puzzle)
            progress.done += 1
    return as_comparison(experiment.measurements())


def named_puzzles(puzzles: object, weights: Weights) -> list[tuple[str, Grid]]:
    """Return each puzzle with its name. All are read now, so a bad one is refused at once."""
    items = as_items(puzzles, weights)
    if items and isinstance(items[0], Number | None):  # the cells of one puzzle
        items = [items]
    elif len(items) in (9, 81):
        with suppress(InputError):  # they may be its rows, or its cells as text
            items = [as_puzzle(items)]

    named = []
    for number, item in enumerate(items, 1):
        if not isinstance(item, Record):
            named.append((f"puzzle {number}", as_puzzle(item)))
        elif item.puzzle is None:
            raise InputError(item.error)
        else:
            named.append((item.name, as_puzzle(item.puzzle)))
    return named


def as_items(puzzles: Any, weights: Weights) -> list[Any]:
    """Return the contents of whatever holds the puzzles, as a list."""
    if isinstance(puzzles, str | os.PathLike):
        return list(read_input(os.fspath(puzzles), Reading(weights)))
    if isinstance(puzzles, Mapping):
        return [Record(str(name), as_puzzle(puzzle)) for name, puzzle in puzzles.items()]

    if hasattr(puzzles, "to_numpy"):  # from pandas
        puzzles = puzzles.to_numpy()
    if hasattr(puzzles, "ndim"):  # from NumPy, perhaps as a table of one column
        puzzles = puzzles.squeeze().tolist()
    if isinstance(puzzles, Iterable) and not isinstance(puzzles, str):
        return list(puzzles)
    return [puzzles]
