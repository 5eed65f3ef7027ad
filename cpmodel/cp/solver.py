"""One call of CP-SAT, whose status must be read before its answer.

OPTIMAL        a solution, and a proof that none is better
FEASIBLE       a solution, but time ran out before a proof
INFEASIBLE     a proof that there is no solution
UNKNOWN        time ran out with nothing: the solver's values and bound are garbage
MODEL_INVALID  the model or the parameters are malformed, so no search began
"""

import math
from time import perf_counter

from ortools.sat.python.cp_model import FEASIBLE, INFEASIBLE, OPTIMAL, UNKNOWN, CpModel, CpSolver

from cpmodel.cp.formulations import Cells, Formulation
from cpmodel.cp.parameters import TUNED, Parameters, new_solver
from cpmodel.cp.tracing import Tracer
from cpmodel.grid import Grid
from cpmodel.result import NO_COMPLETION, Log, Run, TracePoint, run_of
from cpmodel.scoring import Weights, score


def run(
    name: str,
    formulation: Formulation,
    parameters: Parameters,
    puzzle: Grid,
    weights: Weights,
    time_limit: float,
    log: Log | None = None,
) -> Run:
    """Build the puzzle's model, solve it, and report what CP-SAT proved."""
    started = perf_counter()
    model, cells = formulation(puzzle, weights)
    built = perf_counter()
    build_seconds = built - started

    solver = new_solver(parameters, time_limit - build_seconds)
    tracer = Tracer(solver, log)
    status = solver.solve(model, tracer)

    solution = None
    best = None
    bound = None
    if status in (OPTIMAL, FEASIBLE):
        solution = completion_found(solver, cells)
        best = score(solution, weights)
        if status == OPTIMAL and not has_gap_limit(parameters):
            bound = best
        else:
            bound = best + gap_left(solver)
    elif status == INFEASIBLE:
        best = NO_COMPLETION
    elif status == UNKNOWN:
        bound = tracer.bound  # the last that CP-SAT announced, if any
    else:
        raise invalid(solver)

    last_point = TracePoint(perf_counter() - built, best, bound)
    trace = (*tracer.trace, last_point)
    return run_of(name, solution, solver.num_branches, build_seconds, trace)


def completion_found(solver: CpSolver, cells: Cells) -> Grid:
    """Return the digits of the solver's best solution. The status must be OPTIMAL or FEASIBLE."""
    return tuple(solver.value(cell) for cell in cells)


def has_gap_limit(parameters: Parameters) -> bool:
    """Return whether a parameter such as relative_gap_limit is set.

    CP-SAT then says OPTIMAL as soon as its solution is near enough to the bound.
    """
    return any("gap_limit" in name for name in parameters)


def gap_left(solver: CpSolver) -> int:
    """Return the distance from CP-SAT's solution to its bound.

    It is an absolute value, since a user's own model may minimise.
    """
    return math.ceil(abs(solver.best_objective_bound - solver.objective_value))


def decide(model: CpModel, deadline: float) -> tuple[bool, CpSolver]:
    """Return whether the model has a solution, and the solver, which holds a best one if so.

    Use this when an unproved answer is of no use. It raises TimeoutError if nothing is proved by
    the deadline, which is a time on `perf_counter`.
    """
    solver = new_solver(TUNED, deadline - perf_counter())
    status = solver.solve(model)
    if status == OPTIMAL:
        return True, solver
    if status == INFEASIBLE:
        return False, solver
    if status in (FEASIBLE, UNKNOWN):
        raise TimeoutError
    raise invalid(solver)


def invalid(solver: CpSolver) -> RuntimeError:
    """Return the error to raise for MODEL_INVALID, with CP-SAT's own reason."""
    return RuntimeError(f"CP-SAT refused the model: {solver.solution_info()}")
