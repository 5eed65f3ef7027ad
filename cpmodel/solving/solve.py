"""The function `solve`, which runs solvers one after the other and checks what they claim."""

import math
from dataclasses import replace
from numbers import Real

from cpmodel import scoring
from cpmodel.errors import InputError, SolverError, Verdict
from cpmodel.grid import Grid
from cpmodel.reading import PuzzleLike, WeightsLike, as_puzzle, as_weights
from cpmodel.result import Log, Result, Run
from cpmodel.scoring import TARGET, Weights
from cpmodel.solving.builtin import BuiltIn
from cpmodel.solving.crosscheck import CROSS_CHECK_SECONDS, cross_check
from cpmodel.solving.solvers import Runner, SolverLike, as_runners, closing_all


def solve(
    puzzle: PuzzleLike,
    solver: SolverLike = "both",
    weights: WeightsLike = TARGET,
    time_limit: float | None = None,
    *,
    log: Log | None = None,
) -> Result:
    """Find the completion with the highest score, or prove that there is none.

    Args:
        puzzle: Text, 81 cells, or nine rows, with 0 for a blank.
        solver: A name such as "dfs:fewest" or "cp+num_workers=8", a function, a .py file, a
            `Solver`, or a list of those. "both" means "cp,dfs".
        weights: 81 whole numbers from 0 to 1000, or nine rows of them.
        time_limit: Seconds for each solver.
        log: Called with each line of CP-SAT's search log.

    Returns:
        A Result. Read its status before its score: only OPTIMAL and INFEASIBLE are proved.

    Raises:
        InputError: For any bad argument.
        CrossCheckError: If the solvers cannot all be right.
        SolverError: A kind of CrossCheckError, if a solver of one's own is wrong or crashes.

    >>> solve("." * 81).score
    2906
    """
    grid = as_puzzle(puzzle)
    weights = as_weights(weights)
    with closing_all(as_runners(solver)) as runners:
        return solve_with(runners, grid, weights, time_limit, log)


def score(grid: PuzzleLike, weights: WeightsLike = TARGET) -> int:
    """Return Σ weight × digit over the 81 cells, for any whole weights. No rule is checked.

    >>> score([5] * 81, [1] * 81)
    405
    """
    return scoring.score(as_puzzle(grid), as_weights(weights, limited=False))


def solve_with(
    runners: list[Runner], puzzle: Grid, weights: Weights, time_limit: float | None, log: Log | None
) -> Result:
    """Solve one puzzle as `solve` does, with runners that can be used again for the next."""
    seconds = as_seconds(time_limit)
    runs = []
    our_runs = []
    for runner in runners:
        run = runner.run(puzzle, weights, seconds, log)
        runs.append(run)
        if isinstance(runner, BuiltIn):
            our_runs.append(run)
        if time_limit is None and run.status.proved:
            seconds = CROSS_CHECK_SECONDS  # the others now only check the answer

    if len(our_runs) == len(runs):
        return cross_check(puzzle, weights, runs)
    return judged_result(puzzle, weights, runs, our_runs, seconds)


def judged_result(
    puzzle: Grid, weights: Weights, runs: list[Run], our_runs: list[Run], time_limit: float
) -> Result:
    """Return the result when some solvers are the user's. Their proofs count if ours agree."""
    from cpmodel.solving.referee import by_referee, judge, without_proof  # seldom wanted

    referee = None
    if any(run.status.proved for run in our_runs):
        truth = cross_check(puzzle, weights, our_runs)
    else:
        referee = by_referee(puzzle, weights)
        truth = cross_check(puzzle, weights, [*our_runs, referee])

    accepted = []
    for run in runs:
        verdict, reason = judge(run, truth, time_limit, needs_completion=True)
        if verdict == Verdict.WA:
            raise SolverError(run.solver, verdict, str(reason))
        if truth.status.proved or run in our_runs:
            accepted.append(run)
        else:
            accepted.append(without_proof(run))

    result = cross_check(puzzle, weights, accepted)
    if result.status.proved:
        return replace(result, referee=referee)
    return result


def as_seconds(time_limit: object) -> float:
    """Check a time limit from a user, and return it in seconds. None means no limit."""
    if time_limit is None:
        return math.inf
    if isinstance(time_limit, Real) and float(time_limit) >= 0:  # which NaN is not
        return float(time_limit)
    raise InputError(f"a time limit is 0 or more seconds, not {time_limit!r}")
