"""The test of whether the best completion is the only one.

It forbids that completion, and asks for another that is as good. A constraint that forbids one
solution is called a no-good: some cell must differ from it.
"""

from ortools.sat.python.cp_model import INT32_MIN

from cpmodel.cp.formulations import digits_of
from cpmodel.cp.model import build_model
from cpmodel.cp.solver import completion_found, decide
from cpmodel.grid import CELLS, Grid
from cpmodel.scoring import Weights, score


def find_second(puzzle: Grid, weights: Weights, first: Grid, deadline: float) -> Grid | None:
    """Return another completion that scores as much as `first`, or None if there is none."""
    model, x = build_model(puzzle, weights)
    model.add_bool_or([~x[cell, first[cell]] for cell in CELLS])

    # A cutoff: the objective must be at least as good. A constraint could say the same, but would
    # be a second copy of the objective, and slow the LP. So limit the objective's own domain.
    # CP-SAT maximises a score by minimising its negative, and the domain is that of the negative.
    at_most = -score(first, weights)
    model.proto.objective.domain.extend([INT32_MIN, at_most])

    feasible, solver = decide(model, deadline)
    if not feasible:
        return None
    return completion_found(solver, digits_of(x))
