"""Run a strategy on a puzzle, and report what it proved."""

from time import perf_counter

from cpmodel.dfs import bound, plain
from cpmodel.dfs.search import Search
from cpmodel.grid import Grid
from cpmodel.result import Run, TracePoint, status_of
from cpmodel.scoring import Weights

STRATEGIES: dict[str, type[Search]] = {
    "classic": plain.Classic,
    "fewest": plain.Fewest,
    "propagate": plain.Propagate,
    "bound": bound.Bound,
}

COMPILED = not str(bound.__file__).endswith(".py")


def run(puzzle: Grid, weights: Weights, time_limit: float, name: str = "dfs") -> Run:
    """The name is `dfs` or `dfs:STRATEGY`."""
    started = perf_counter()
    search = STRATEGIES[name.partition(":")[2] or "bound"](weights, time_limit)
    built = perf_counter()
    try:
        search.run(puzzle)
    except TimeoutError:
        last = search.progress()
    else:
        seconds, best, _ = search.progress()
        last = TracePoint(seconds, -1 if best is None else best, best)
    return Run(
        solver=name,
        status=status_of(last.score, last.bound),
        score=last.score,
        solution=search.solution,
        bound=last.bound,
        nodes=search.nodes,
        build_seconds=built - started,
        search_seconds=perf_counter() - built,
        trace=(*search.trace, last),
    )
