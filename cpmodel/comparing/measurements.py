"""The data of a comparison: the solvers, the settings, and a row for every run.

Each solver runs several times on each puzzle. Those runs are its *repeats*:

    measured.puzzles[0].repeats["dfs"]    the rows of dfs on the first puzzle

A run ends in one of four ways. It is *proved*, a *failure* (a wrong answer or a crash), a
*time-out*, or, if none of our solvers could find the answer to check it by, *unjudged*. Only a
proved run is repeated, so the last repeat says how the solver did on the puzzle.
"""

from bisect import insort
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import NamedTuple

from cpmodel.errors import Verdict
from cpmodel.result import Status
from cpmodel.scoring import Weights

PROVED = (Status.OPTIMAL, Status.INFEASIBLE)
FAULTS = (Verdict.WA, Verdict.RE, Verdict.MLE)


class Row(NamedTuple):
    """One run of one solver on one puzzle. Its fields are the documented keys, in their order."""

    name: str  # the puzzle's
    solver: str
    status: str
    score: int | None
    bound: int | None
    nodes: int | None
    build_seconds: float
    search_seconds: float
    seconds: float  # by the clock
    verdict: str | None  # None for our own solvers, and for an answer that nobody could judge
    spread_seconds: float  # the slowest of the solver's repeats on this puzzle, less the fastest
    answer: int | None  # the puzzle's, if anybody proved it
    reason: str | None  # why the run was not accepted
    cpu_seconds: float | None
    memory_mb: float | None
    puzzle: str
    givens: int
    repeat: int  # from 1

    @property
    def is_proved(self) -> bool:
        return self.status in PROVED

    @property
    def is_failure(self) -> bool:
        return self.verdict in FAULTS

    @property
    def is_time_out(self) -> bool:
        """Return whether the run ran out of time. Our own solvers have no verdict to say so."""
        is_unjudged = self.verdict is None and self.reason is not None
        return not (self.is_proved or self.is_failure or is_unjudged)


class SolverInfo(NamedTuple):
    """What a comparison records about one solver."""

    name: str
    kind: str  # "cp" or "dfs" for one of ours, "own" for a function, or "program"
    parameters: dict[str, object] | None  # CP-SAT's, if it uses CP-SAT
    notes: list[str]  # advice for a program's author
    start_seconds: float | None = None  # what starting a program costs, if that was measured
    start_cpu_seconds: float | None = None
    built_in: str | None = None  # which of ours it is, such as "cp:integer", whatever its name

    @property
    def is_ours(self) -> bool:
        return self.kind in ("cp", "dfs")

    @property
    def is_program(self) -> bool:
        return self.kind == "program"

    @property
    def has_several_workers(self) -> bool:
        """Return whether its parameters let CP-SAT search in several threads."""
        return self.parameters is not None and self.parameters.get("num_workers") != 1


@dataclass(frozen=True)
class Setup:
    """Everything that is recorded about a comparison, other than its rows."""

    solvers: list[SolverInfo]
    weights: Weights
    time_limit: float  # infinite if there was none
    repeats: int
    compiled: bool  # whether the DFS was
    versions: str
    machine: str
    partial: bool = False  # whether the run was stopped before its last puzzle


class PuzzleRows:
    """The rows of one puzzle, by solver: all the `repeats`, and the `last` of them."""

    def __init__(self, repeats: dict[str, list[Row]]) -> None:
        self.repeats = repeats
        self.last = {solver: rows[-1] for solver, rows in repeats.items()}

        any_row = next(iter(self.last.values()))
        self.name = any_row.name
        self.givens = any_row.givens
        self.answer = any_row.answer


class Measurements(NamedTuple):
    """A whole comparison, as the code in this folder works on it."""

    setup: Setup
    puzzles: list[PuzzleRows]

    @property
    def names(self) -> list[str]:
        """Return the solvers' names, in the order that the user gave them."""
        return [solver.name for solver in self.setup.solvers]

    def all_rows(self) -> list[Row]:
        """Return the rows, ordered by puzzle, then by solver, then by repeat."""
        rows = []
        for puzzle in self.puzzles:
            for repeats in puzzle.repeats.values():
                rows += repeats
        return rows

    def rows_of(self, name: str) -> list[Row]:
        """Return every repeat of one solver, on every puzzle."""
        return [row for puzzle in self.puzzles for row in puzzle.repeats[name]]

    def clock_and_cpu(self, name: str) -> tuple[float, float]:
        """Return a solver's total time by the clock and by the CPU, over the runs with both."""
        clock_seconds = 0.0
        cpu_seconds = 0.0
        for row in self.rows_of(name):
            if row.cpu_seconds is not None:
                clock_seconds += row.seconds
                cpu_seconds += row.cpu_seconds
        return clock_seconds, cpu_seconds

    def only(self, names: Sequence[str]) -> "Measurements":
        """Return the measurements of just these solvers, in this order."""
        by_name = {solver.name: solver for solver in self.setup.solvers}
        setup = replace(self.setup, solvers=[by_name[name] for name in names])
        puzzles = []
        for puzzle in self.puzzles:
            puzzles.append(PuzzleRows({name: puzzle.repeats[name] for name in names}))
        return Measurements(setup, puzzles)


def exported_row(repeats: list[Row]) -> Row:
    """Return the one row that stands for a solver's repeats in the command's JSON and CSV.

    The build and the search each have a median of their own, and `seconds` is their sum.
    """
    last = repeats[-1]
    if not last.is_proved:
        return last
    build_seconds = median(row.build_seconds for row in repeats)
    search_seconds = median(row.search_seconds for row in repeats)
    cpu_times = [row.cpu_seconds for row in repeats if row.cpu_seconds is not None]
    peaks = [row.memory_mb for row in repeats if row.memory_mb is not None]
    return last._replace(
        build_seconds=build_seconds,
        search_seconds=search_seconds,
        seconds=build_seconds + search_seconds,
        cpu_seconds=median(cpu_times) if cpu_times else None,
        memory_mb=max(peaks, default=None),
    )


def group_by_puzzle(rows: list[Row]) -> list[PuzzleRows]:
    """Group rows by their puzzle. They may come in any order, since a user may have sorted them.

    An input may hold one puzzle twice, under one name. So a new copy of a puzzle starts when a
    solver has a first repeat on it again.
    """
    first_repeats: Counter[tuple[str, str, str]] = Counter()
    groups: dict[tuple[str, str, int], dict[str, list[Row]]] = {}
    for row in rows:
        if row.repeat == 1:
            first_repeats[row.name, row.puzzle, row.solver] += 1
        copy = max(1, first_repeats[row.name, row.puzzle, row.solver])
        group = groups.setdefault((row.name, row.puzzle, copy), {})
        repeats = group.setdefault(row.solver, [])
        insort(repeats, row, key=lambda row: row.repeat)
    return [PuzzleRows(group) for group in groups.values()]
