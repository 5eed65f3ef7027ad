"""The entry point of the search, which runs a strategy and reports what it proved.

The report is a Run (see result.py). Its trace says how the best score and the bound moved, and
the last point of that is the answer. solving/builtin.py says which strategy each name means.
"""

from collections.abc import Callable
from time import perf_counter

from cpmodel.dfs import bound
from cpmodel.dfs.search import Search
from cpmodel.grid import Grid
from cpmodel.result import NO_COMPLETION, Run, TracePoint, run_of
from cpmodel.scoring import Weights

# Whether Python found the search compiled to C, or is running its source.
COMPILED = not str(bound.__file__).endswith(".py")


def run(
    name: str,
    strategy: Callable[[Weights, float], Search],
    puzzle: Grid,
    weights: Weights,
    time_limit: float,
) -> Run:
    """Search with a strategy, such as the class Bound, and return a Run labelled `name`."""
    started = perf_counter()
    search = strategy(weights, time_limit)
    build_seconds = perf_counter() - started
    try:
        search.run(puzzle)
    except TimeoutError:
        last_point = search.progress()
    else:
        last_point = proved(search.progress())
    trace = (*search.trace, last_point)
    return run_of(name, search.solution, search.nodes, build_seconds, trace)


def proved(point: TracePoint) -> TracePoint:
    """Return the last point of a search that has finished.

    It has seen or ruled out every completion, so its best score is also the bound.
    """
    if point.score is None:
        return TracePoint(point.seconds, score=NO_COMPLETION, bound=None)
    return TracePoint(point.seconds, score=point.score, bound=point.score)
