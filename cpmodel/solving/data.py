"""Results as text and JSON for other programs. docs/commands.md documents the keys."""

from cpmodel.grid import Grid, to_line, to_rows
from cpmodel.result import Result, Run

Json = dict[str, object]


def score_line(result: Result) -> str:
    """Return the line that a judge expects, which is never an unproved score."""
    if result.status.proved:
        return str(result.score)
    return "unknown"


def grid_lines(result: Result) -> str:
    """Return a best completion in the contest's nine lines, or else the `score_line`."""
    if result.solution and result.status.proved:
        return to_rows(result.solution).rstrip()
    return score_line(result)


def result_data(name: str, result: Result) -> Json:
    """Return a result as the object that `solve --format json` prints."""
    return {
        "name": name,
        "puzzle": to_line(result.puzzle),
        "status": result.status,
        "score": result.score,
        "solution": grid_data(result.solution),
        "bound": result.bound,
        "runs": [run_data(run) for run in result.runs],
    }


def run_data(run: Run) -> Json:
    """Return one solver's run as a JSON object."""
    return {
        "solver": run.solver,
        "status": run.status,
        "score": run.score,
        "bound": run.bound,
        "nodes": run.nodes,
        "build_seconds": run.build_seconds,
        "search_seconds": run.search_seconds,
        "seconds": run.seconds,
    }


def grid_data(grid: Grid | None) -> str | None:
    """Return a grid as 81 characters, or None if there is no grid."""
    if grid is None:
        return None
    return to_line(grid)
