"""Solve a formulation of a puzzle, and report what CP-SAT proved."""

import math
from collections.abc import Callable
from time import perf_counter

from ortools.sat.python import cp_model

from cpmodel.cp import formulations
from cpmodel.cp.engine import TUNED, UNTUNED, Parameters, new_solver, search
from cpmodel.grid import Grid
from cpmodel.result import Run, TracePoint, status_of
from cpmodel.scoring import Weights, score, whole_bound

FORMULATIONS: dict[str, tuple[formulations.Formulation, Parameters]] = {
    "boolean": (formulations.boolean, TUNED),
    "integer": (formulations.integer, TUNED),
    "reduced": (formulations.reduced, TUNED),
    "untuned": (formulations.boolean, UNTUNED),
}


class Tracer(cp_model.CpSolverSolutionCallback):
    """Notes each better score and each better bound as CP-SAT finds it."""

    def __init__(self) -> None:
        super().__init__()
        self.started = perf_counter()
        self.best: int | None = None
        self.bound: int | None = None
        self.trace: list[TracePoint] = []

    def on_solution_callback(self) -> None:
        self.best = round(self.objective_value)
        self.on_bound(self.best_objective_bound)

    def on_bound(self, bound: float) -> None:
        if math.isfinite(bound):
            self.bound = whole_bound(bound)
            self.trace.append(TracePoint(perf_counter() - self.started, self.best, self.bound))


def run(
    puzzle: Grid,
    weights: Weights,
    time_limit: float,
    name: str = "cp",
    log: Callable[[str], None] | None = None,
) -> Run:
    """The name is `cp` or `cp:FORMULATION`. `log` is given the lines of CP-SAT's own log."""
    started = perf_counter()
    formulation, parameters = FORMULATIONS[name.partition(":")[2] or "boolean"]
    model, cells = formulation(puzzle, weights)
    built = perf_counter()

    solver = new_solver(parameters, time_limit - (built - started))
    tracer = Tracer()
    solver.best_bound_callback = tracer.on_bound
    if log:
        solver.parameters.log_search_progress = True
        solver.parameters.log_to_stdout = False
        solver.log_callback = log
    status = search(solver, model, tracer)

    # The solver's values and bound mean something only once it has found a completion.
    solution, best, bound = None, None, tracer.bound
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        solution = tuple(solver.value(cell) for cell in cells)
        best, bound = score(solution, weights), whole_bound(solver.best_objective_bound)
    elif status == cp_model.INFEASIBLE:
        best, bound = -1, None
    elif status != cp_model.UNKNOWN:
        raise RuntimeError(f"CP-SAT refused the model: {solver.solution_info()}")
    seconds = perf_counter() - built
    return Run(
        solver=name,
        status=status_of(best, bound),
        score=best,
        solution=solution,
        bound=bound,
        nodes=solver.num_branches,
        build_seconds=built - started,
        search_seconds=seconds,
        trace=(*tracer.trace, TracePoint(seconds, best, bound)),
    )
