"""Further questions, each asked by changing the main model a little.

Each raises TimeoutError at its deadline.
"""

from ortools.sat.python.cp_model import LinearExpr

from cpmodel.cp.engine import decide
from cpmodel.cp.formulations import digits_of
from cpmodel.cp.model import build_model
from cpmodel.grid import CELLS, EMPTY, Grid, find_clash, given_cells
from cpmodel.scoring import Weights, score


def find_conflict(puzzle: Grid, deadline: float) -> list[int]:
    """Givens of an infeasible puzzle that cannot hold together, though without any one they can."""
    model, x = build_model(EMPTY)
    # CP-SAT gives cores only for a model with no objective.
    model.clear_objective()  # type: ignore[no-untyped-call]

    def core(cells: list[int]) -> list[int]:
        """Those of the givens that CP-SAT needed to refute them all; none if they can hold."""
        model.clear_assumptions()
        model.add_assumptions([x[cell, puzzle[cell]] for cell in cells])
        feasible, solver = decide(model, deadline)
        used = [] if feasible else solver.sufficient_assumptions_for_infeasibility()
        return [cell for cell in cells if x[cell, puzzle[cell]].index in used]

    # A core need not be minimal, so try it without each of its givens in turn.
    clash = find_clash(puzzle)
    conflict = core(list(clash[1:]) if clash else given_cells(puzzle))
    for cell in tuple(conflict):
        if cell in conflict:
            conflict = core([other for other in conflict if other != cell]) or conflict
    return conflict


def find_repair(puzzle: Grid, weights: Weights, deadline: float) -> Grid:
    """A full grid that keeps as many givens as any can, and among those has the highest score."""
    model, x = build_model(EMPTY, weights)
    cells = digits_of(x)
    kept = LinearExpr.sum([x[cell, puzzle[cell]] for cell in given_cells(puzzle)])
    model.maximize(kept)
    _, solver = decide(model, deadline)

    model.add(kept == solver.value(kept))
    model.maximize(LinearExpr.weighted_sum(cells, weights))
    _, solver = decide(model, deadline)
    return tuple(solver.value(cell) for cell in cells)


def find_second(puzzle: Grid, weights: Weights, first: Grid, deadline: float) -> Grid | None:
    """Another completion that scores as much as this one, if there is any."""
    model, x = build_model(puzzle, weights)
    cells = digits_of(x)
    model.add_bool_or([~x[cell, first[cell]] for cell in CELLS])
    model.add(LinearExpr.weighted_sum(cells, weights) >= score(first, weights))
    feasible, solver = decide(model, deadline)
    return tuple(solver.value(cell) for cell in cells) if feasible else None
