"""The verdict on a solver of one's own, for `solve` and `compare` alike.

What such a solver claims is no proof, so it is judged by what our own solvers have shown: the
*truth*. If none of ours has proved the answer, an untimed `dfs` is called in as the referee.
"""

from dataclasses import replace
from typing import NamedTuple

from cpmodel.errors import Verdict
from cpmodel.grid import CELLS, DIGITS, Grid, cell_name, find_clash, unit_name
from cpmodel.legality import is_completion
from cpmodel.result import Result, Run, status_of
from cpmodel.scoring import Weights
from cpmodel.solving.builtin import DFS
from cpmodel.solving.crosscheck import CROSS_CHECK_SECONDS, cross_check

UNJUDGED = "no solver proved an answer to judge it by"


class Ruling(NamedTuple):
    """A verdict, with the reason for it."""

    verdict: Verdict | None  # None if there is no proved answer to judge by
    reason: str | None  # None for AC


def by_referee(puzzle: Grid, weights: Weights) -> Run:
    """Solve the puzzle with `dfs`, to judge other solvers by."""
    return DFS.run(puzzle, weights, CROSS_CHECK_SECONDS)


def judge(run: Run, truth: Result, time_limit: float, needs_completion: bool) -> Ruling:
    """Return the verdict on a run. With `needs_completion`, a score alone is not an answer.

    Raises CrossCheckError if the run proves our own solvers wrong.
    """
    fault = fault_in_completion(run, truth, needs_completion) or fault_in_score(run, truth)
    if fault:
        return Ruling(Verdict.WA, fault)
    if not run.status.proved:
        return Ruling(Verdict.TLE, f"it had no proof within {time_limit:g} s")
    if not truth.status.proved:
        return Ruling(None, UNJUDGED)
    return Ruling(Verdict.AC, None)


def fault_in_completion(run: Run, truth: Result, needs_completion: bool) -> str | None:
    """Return what is wrong with a run's grid, if anything is."""
    if run.solution is None:
        if needs_completion and run.score not in (None, -1):
            return "it gave no completion, and only compare takes a bare score"
        return None
    if not is_completion(run.solution, truth.puzzle):
        return f"its grid is not a completion: {broken_rule(run.solution, truth.puzzle)}"

    # A legal grid is a fact. If it refutes our solvers, then they are at fault, and this raises.
    cross_check(truth.puzzle, truth.weights, [*truth.runs, without_proof(run)])
    return None


def fault_in_score(run: Run, truth: Result) -> str | None:
    """Return how a claimed proof misses the answer, or a score that we found, if it does."""
    if not run.status.proved or run.score is None or truth.score is None:
        return None
    if run.solution:
        claim = f"its best completion scores {run.score}"
    else:
        claim = f"it answered {run.score}"

    if truth.status.proved and run.score != truth.score:
        return f"{claim}, but the answer is {truth.score}"
    if run.score < truth.score:
        return f"{claim}, but a completion scores {truth.score}"
    return None


def broken_rule(grid: Grid, puzzle: Grid) -> str:
    """Return the rule that a grid breaks, for a grid that is not a completion."""
    for cell in CELLS:
        digit = grid[cell]
        given = puzzle[cell]
        if given and digit != given:
            return f"{cell_name(cell)} holds {digit}, though {given} is given"
        if digit not in DIGITS:
            return f"{cell_name(cell)} holds {digit}"

    clash = find_clash(grid)
    assert clash, "a full grid that keeps the givens can only be wrong by a clash"
    unit, first_cell, _ = clash
    return f"{unit_name(unit)} holds {grid[first_cell]} twice"


def without_proof(run: Run) -> Run:
    """Return the run with only what needs no trust: its completion, if it has one."""
    score = run.score if run.solution else None
    return replace(run, status=status_of(score, None), score=score, bound=None)
