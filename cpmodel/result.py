"""The results of solving, as plain frozen data.

A Run is what one solver found. A Result puts together the runs of all the solvers that were asked.
Each has a score, which some completion reaches, and a bound, which none exceeds. The answer lies
between the two, so it is proved when they meet.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cpmodel.grid import Grid
from cpmodel.scoring import Weights

NO_COMPLETION = -1
"""The answer, in place of a score, for a puzzle that is proved to have no completion."""

Log = Callable[[str], None]
"""Something to call with each line of CP-SAT's log."""


class Status(StrEnum):
    """What a search showed. Each member is equal to its name in lower case."""

    OPTIMAL = "optimal"  # a completion, and a proof that none scores more
    INFEASIBLE = "infeasible"  # a proof that there is no completion
    FEASIBLE = "feasible"  # a completion, but time ran out before a proof
    UNKNOWN = "unknown"  # time ran out with no completion

    @property
    def proved(self) -> bool:
        """Return whether the answer is certain, whether it is a score or -1."""
        return self in ("optimal", "infeasible")


def status_of(score: int | None, bound: int | None) -> Status:
    """Return the status that a score and a bound imply. A score is proved if it meets the bound."""
    if score is None:
        return Status.UNKNOWN
    if score == NO_COMPLETION:
        return Status.INFEASIBLE
    if score == bound:
        return Status.OPTIMAL
    return Status.FEASIBLE


class TracePoint(NamedTuple):
    """The best score and the bound, some seconds into a search."""

    seconds: float
    score: int | None
    bound: int | None


@dataclass(frozen=True)
class Run:
    """One solver's work on one puzzle."""

    solver: str
    status: Status
    score: int | None  # -1 if infeasible, None if no completion was found
    solution: Grid | None
    bound: int | None  # no score exceeds it; None if infeasible, or if the solver has none
    nodes: int  # for CP-SAT, its count of branches
    build_seconds: float
    search_seconds: float
    trace: tuple[TracePoint, ...] = field(default=(), repr=False)

    @property
    def seconds(self) -> float:
        """Return the time for building and searching together."""
        return self.build_seconds + self.search_seconds


def run_of(
    solver: str,
    solution: Grid | None,
    nodes: int,
    build_seconds: float,
    trace: tuple[TracePoint, ...],
) -> Run:
    """Make a Run, whose score, bound and search time come from the last point of the trace."""
    search_seconds, score, bound = trace[-1]
    status = status_of(score, bound)
    return Run(solver, status, score, solution, bound, nodes, build_seconds, search_seconds, trace)


@dataclass(frozen=True)
class Result:
    """The answer that all the runs on one puzzle give together. Its fields are as in a Run."""

    puzzle: Grid
    weights: Weights = field(repr=False)
    status: Status
    score: int | None
    solution: Grid | None
    bound: int | None
    runs: tuple[Run, ...]
    referee: Run | None = field(default=None, repr=False)  # of dfs, to confirm a user's solver

    @property
    def cross_checked(self) -> bool:
        """Return whether at least two solvers proved the answer."""
        proofs = [run for run in self.runs if run.status.proved]
        if self.referee is not None:
            proofs.append(self.referee)
        return len(proofs) >= 2
