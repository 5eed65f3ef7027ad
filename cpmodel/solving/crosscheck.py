"""Check our solvers' runs against the rules and against each other, with no help from a solver.

A completion is easy to check: look at its rows, columns and boxes, and add up its score. A proof is
not. But a checked completion refutes any run which claims that there is none, or none so good. So
when two solvers that share no code both claim a proof, each is a test of the other's.
"""

import math
from collections.abc import Sequence

from cpmodel.errors import CrossCheckError
from cpmodel.grid import Grid, to_line
from cpmodel.legality import is_completion
from cpmodel.result import Result, Run, Status, status_of
from cpmodel.scoring import TARGET, Weights, score

# The time for a solver that runs only to check an answer: a slow check must not withhold it.
CROSS_CHECK_SECONDS = 10.0


def cross_check(puzzle: Grid, weights: Weights, runs: Sequence[Run]) -> Result:
    """Return what the runs show together, or raise CrossCheckError if they cannot all be right."""
    faults: list[str] = []
    for run in runs:
        faults += faults_alone(puzzle, weights, run)
    best = max(runs, key=standing)
    if not faults:
        faults = contradictions(best, runs)
    if faults:
        raise CrossCheckError(bug_report(puzzle, weights, runs, faults))

    bounds = [run.bound for run in runs if run.bound is not None]
    bound = None if best.score == -1 else min(bounds, default=None)
    status = status_of(best.score, bound)
    return Result(puzzle, weights, status, best.score, best.solution, bound, tuple(runs))


def standing(run: Run) -> float:
    """Return a run's rank: a completion is best, then a claim of -1, then knowing nothing."""
    if run.score is None:
        return -math.inf
    return run.score


def faults_alone(puzzle: Grid, weights: Weights, run: Run) -> list[str]:
    """Return the faults that can be seen in a run without looking at any other."""
    faults = []
    if run.status != status_of(run.score, run.bound):
        faults.append(f"{run.solver} says {run.status}, which its score and bound do not show")

    if run.solution is None:
        if run.score not in (None, -1):
            faults.append(f"{run.solver} has a score, but no completion")
    elif not is_completion(run.solution, puzzle):
        faults.append(f"{run.solver} returned a grid that is not a completion of the puzzle")
    else:
        actual = score(run.solution, weights)
        if run.score != actual:
            faults.append(f"{run.solver} says {run.score} for a completion that scores {actual}")
    return faults


def contradictions(best: Run, runs: Sequence[Run]) -> list[str]:
    """Return each claim that the best completion refutes. That completion is already checked."""
    if best.solution is None or best.score is None:
        return []
    denials = []
    for run in runs:
        if run.status == Status.INFEASIBLE:
            denials.append(f"{run.solver} says that there is no completion")
        elif run.bound is not None and run.bound < best.score:
            denials.append(f"{run.solver} says that no completion scores over {run.bound}")
    return [f"{denial}, but {best.solver} found one that scores {best.score}" for denial in denials]


def bug_report(puzzle: Grid, weights: Weights, runs: Sequence[Run], faults: list[str]) -> str:
    """Return a message with all that we would need to reproduce the fault."""
    weights_text = "target" if weights == TARGET else " ".join(map(str, weights))
    lines = [
        f"the cross-check failed: {'; '.join(faults)}. Please report this:",
        f"  puzzle: {to_line(puzzle)}",
        f"  weights: {weights_text}",
    ]
    for run in runs:
        grid = to_line(run.solution) if run.solution else None
        claim = f"{run.status}, score {run.score}, bound {run.bound}, grid {grid}"
        lines.append(f"  {run.solver}: {claim}")
    return "\n".join(lines)
