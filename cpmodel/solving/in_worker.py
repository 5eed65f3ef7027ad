"""Call a solver of one's own, inside its worker process, and turn what it returns into a run.

The clock is read here, around the function alone, so starting the process and importing are not
counted. What the function returns tells which kind of solver it is: a model and its cells, which
CP-SAT then solves, or else the answer of a search.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from numbers import Real
from time import perf_counter, process_time
from typing import Any, NamedTuple

from cpmodel.errors import InputError
from cpmodel.grid import CELLS, Grid
from cpmodel.reading import as_puzzle
from cpmodel.result import Run, TracePoint, run_of
from cpmodel.scoring import Weights, score
from cpmodel.solving.builtin import Tuning
from cpmodel.system.cpu_time import children_cpu_seconds
from cpmodel.system.scripts import load_script
from cpmodel.system.workers import allow, unpack

LOADING_SECONDS = 15.0  # over the time limit, for starting the worker and loading the function
GRACE_SECONDS = 0.1  # over the time limit, for the answer to reach the runner

USUAL_FUNCTIONS = ("build", "search")
NOT_A_MODEL = "it must return (model, cells), where cells is a flat list of the 81 digits"


class FunctionInFile(NamedTuple):
    """The place of a function in a file. It is the user's code, so only the worker runs it."""

    path: str
    name: str | None  # by default, one of USUAL_FUNCTIONS


class Request(NamedTuple):
    """One puzzle for the function to solve."""

    solver: str  # its name
    packed_code: bytes  # the function, or a FunctionInFile
    tuning: Tuning
    puzzle: Grid
    weights: Weights
    time_limit: float
    logged: bool  # whether CP-SAT's log is wanted


class Reply(NamedTuple):
    """What the worker sends back for one puzzle."""

    run: Run
    cpu_seconds: float | None = None  # None if it had to be stopped
    parameters: dict[str, object] | None = None  # None for a search
    log: tuple[str, ...] = ()


class NamedWrongly(Exception):
    """A mistake in how the user named the solver, and not in the solver itself."""


class NotAnAnswer(Exception):
    """The function returned something that is neither a model nor an answer."""


def reply_to(request: Request) -> Reply | NamedWrongly | NotAnAnswer:
    """Run the function on one puzzle, and return the reply.

    Our two errors go back as values, since the worker reports any raised error as a crash.
    """
    try:
        return timed_call(request)
    except (NamedWrongly, NotAnAnswer) as fault:
        return fault


def timed_call(request: Request) -> Reply:
    """Time the function on the puzzle, and solve the model if it returns one."""
    function = load_function(request.packed_code)

    children_before = children_cpu_seconds()
    allow(request.time_limit + GRACE_SECONDS)
    cpu_before = process_time()
    started = perf_counter()
    returned = function(request.puzzle, request.weights)
    seconds = perf_counter() - started
    cpu_seconds = process_time() - cpu_before
    allow(request.time_limit + LOADING_SECONDS)
    cpu_seconds += max(0.0, children_cpu_seconds() - children_before)

    if has_model(returned):
        return solve_model(request, returned, seconds, cpu_seconds)
    if not request.tuning.is_default:
        raise NamedWrongly(
            f"{request.solver}: parameters are CP-SAT's, but it returns no (model, cells)"
        )
    run = run_of_search(request, returned, seconds)
    if seconds > request.time_limit:  # it came in the moment of grace, and is late all the same
        run = bare_claim(request.solver, None, seconds)
    return Reply(run, cpu_seconds)


@cache
def load_function(packed_code: bytes) -> Callable[..., Any]:
    """Return the function. It is cached, so that a file is not run again for each puzzle."""
    code: Callable[..., Any] | FunctionInFile = unpack(packed_code)
    if not isinstance(code, FunctionInFile):
        return code

    wanted = (code.name,) if code.name else USUAL_FUNCTIONS
    defined = load_script(code.path, needed=wanted)
    for name in wanted:
        if callable(defined.get(name)):
            function: Callable[..., Any] = defined[name]
            return function
    raise NamedWrongly(f"{code.path} defines no function {' or '.join(wanted)}")


def has_model(returned: object) -> bool:
    """Return whether the value is a CpModel, or has one near its start, like `(model, cells)`."""
    if "ortools.sat.python.cp_model" not in sys.modules:
        return False  # and a search is spared the import
    from ortools.sat.python.cp_model import CpModel

    if isinstance(returned, tuple | list):
        return any(isinstance(part, CpModel) for part in returned[:3])
    return isinstance(returned, CpModel)


def run_of_search(request: Request, returned: Any, seconds: float) -> Run:
    """Convert what a search returned to a run, which claims that its answer is proved."""
    if returned is None:
        return bare_claim(request.solver, -1, seconds)
    if is_whole_number(returned):
        return bare_claim(request.solver, int(returned), seconds)

    try:
        solution = as_puzzle(returned)
    except InputError:
        raise NotAnAnswer(
            f"it returned {returned!r:.60}, which is not (model, cells), a grid or None"
        ) from None
    best = score(solution, request.weights)
    return run_of(request.solver, solution, 0, 0.0, (TracePoint(seconds, best, best),))


def is_whole_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0


def bare_claim(solver: str, answer: int | None, seconds: float) -> Run:
    """Return a run that has nothing but its answer, or no answer if that is None."""
    bound = None if answer == -1 else answer
    return run_of(solver, None, 0, 0.0, (TracePoint(seconds, answer, bound),))


def solve_model(request: Request, returned: Any, build_seconds: float, build_cpu: float) -> Reply:
    """Solve the user's model in the same way as one of our formulations."""
    from cpmodel.cp import solver

    model, cells = model_and_cells(returned)
    parameters = request.tuning.parameters()
    log: list[str] = []

    cpu_before = process_time()
    run = solver.run(
        request.solver,
        lambda puzzle, weights: (model, cells),
        parameters,
        request.puzzle,
        request.weights,
        request.time_limit - build_seconds,
        log.append if request.logged else None,
    )
    search_cpu = process_time() - cpu_before

    if not objective_is_score(run):
        run = without_objective_bounds(run)
    run = replace(run, build_seconds=build_seconds)
    return Reply(run, build_cpu + search_cpu, parameters, tuple(log))


def model_and_cells(returned: Any) -> tuple[Any, list[Any]]:
    """Return the model and its 81 cells, which may come as a list, an array or a dict."""
    try:
        model, given_cells = returned
        cells = [given_cells[cell] for cell in CELLS]
    except (TypeError, ValueError, LookupError):
        raise NotAnAnswer(NOT_A_MODEL) from None
    if len(given_cells) != len(CELLS) or any(isinstance(cell, list | None) for cell in cells):
        raise NotAnAnswer(NOT_A_MODEL)
    return model, cells


def objective_is_score(run: Run) -> bool:
    """Return whether the model's objective is the score itself, not negated or scaled.

    The trace has the objective's values as they were found, and then the true score.
    """
    objective_values = [point.score for point in run.trace[:-1]]
    return run.score is not None and run.score in objective_values


def without_objective_bounds(run: Run) -> Run:
    """Return the run without CP-SAT's bounds, for an objective that is not the score."""
    bound = run.bound if run.status.proved else None
    end = TracePoint(run.search_seconds, run.score, bound)
    return replace(run, bound=bound, trace=(end,))
