"""solve(): pick solvers by name, run them one after the other, and cross-check them."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from numbers import Real

from cpmodel.crosscheck import cross_check
from cpmodel.errors import InputError
from cpmodel.grid import Grid
from cpmodel.reading import PuzzleLike, WeightsLike, as_puzzle, as_weights
from cpmodel.result import Result, Run
from cpmodel.scoring import TARGET, Weights

Log = Callable[[str], None]

# Spelled out, so that a name can be checked without the cost of importing OR-Tools.
SOLVERS = (
    *("cp", "cp:boolean", "cp:integer", "cp:reduced", "cp:untuned"),
    *("dfs", "dfs:classic", "dfs:fewest", "dfs:propagate", "dfs:bound"),
)

# With no time limit, the seconds for each solver after the first proof: a slow cross-check must
# not withhold the answer.
CROSS_CHECK_SECONDS = 10.0


def solve(
    puzzle: PuzzleLike,
    solver: str | Iterable[str] = "both",
    weights: WeightsLike = TARGET,
    time_limit: float | None = None,
    *,
    log: Log | None = None,
) -> Result:
    """The completion with the highest score, or a proof that there is none.

    `solver` is a name or several, such as "cp,dfs:fewest". `time_limit` is in seconds, for each
    solver. `log` is called with each line of CP-SAT's search log.
    Raises InputError for bad input, and CrossCheckError if the solvers cannot all be right.
    """
    grid, weights, limit = as_puzzle(puzzle), as_weights(weights), as_seconds(time_limit)
    runs = []
    for name in solver_names(solver):
        runs.append(run_solver(name, grid, weights, limit, log))
        if time_limit is None and runs[-1].status.proved:
            limit = CROSS_CHECK_SECONDS
    return cross_check(grid, weights, runs)


def run_solver(
    name: str, puzzle: Grid, weights: Weights, time_limit: float, log: Log | None = None
) -> Run:
    """One run, not yet checked. A solver is imported when it is first asked for."""
    if name.startswith("cp"):
        load_cp()
        import cpmodel.cp.solver

        return cpmodel.cp.solver.run(puzzle, weights, time_limit, name, log)
    import cpmodel.dfs.solver

    return cpmodel.dfs.solver.run(puzzle, weights, time_limit, name)


@cache
def load_cp() -> None:
    """Import OR-Tools in a thread, out of Ctrl-C's reach: half imported, it would stay broken."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as importer:
        importer.submit(import_module, "cpmodel.cp.solver").result()


def solver_names(solver: str | Iterable[str]) -> list[str]:
    """The names in order, each once, with `both` spelled out."""
    names: list[str] = []
    for name in (solver if isinstance(solver, str) else ",".join(solver or [])).split(","):
        names += ["cp", "dfs"] if name.strip() == "both" else [name.strip()]
    for name in names:
        if name not in SOLVERS:
            raise InputError(
                f"no solver is called {name!r}: choose from both, {', '.join(SOLVERS)}"
            )
    return list(dict.fromkeys(names))


def as_seconds(time_limit: object) -> float:
    if time_limit is None:
        return math.inf
    if not isinstance(time_limit, Real) or not float(time_limit) >= 0:  # NaN is not >= 0
        raise InputError(f"a time limit is 0 or more seconds, not {time_limit!r}")
    return float(time_limit)
