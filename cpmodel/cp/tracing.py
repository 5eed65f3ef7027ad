"""The callbacks that record a CP-SAT search as it runs.

CP-SAT reports by calling functions that it has been given, or callbacks: one for each better
solution, one for each better bound, and one for each line of its log.
"""

import math
from time import perf_counter

from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback

from cpmodel.result import Log, TracePoint
from cpmodel.scoring import whole_bound


class Tracer(CpSolverSolutionCallback):
    """A callback that records each better score and bound, and passes CP-SAT's log to `log`."""

    def __init__(self, solver: CpSolver, log: Log | None) -> None:
        super().__init__()
        self.started = perf_counter()
        self.best: int | None = None
        self.bound: int | None = None
        self.trace: list[TracePoint] = []

        solver.best_bound_callback = self.on_bound
        solver.parameters.log_to_stdout = False
        if log:
            solver.parameters.log_search_progress = True
            solver.log_callback = log

    def on_solution_callback(self) -> None:
        """Record a better solution. CP-SAT calls this if the tracer is passed to `solve`."""
        self.best = round(self.objective_value)
        self.on_bound(self.best_objective_bound)

    def on_bound(self, bound: float) -> None:
        """Add a point to the trace, with this bound and the best score so far."""
        if not math.isfinite(bound):
            return  # it has no bound yet
        self.bound = whole_bound(bound)
        seconds = perf_counter() - self.started
        self.trace.append(TracePoint(seconds, self.best, self.bound))
