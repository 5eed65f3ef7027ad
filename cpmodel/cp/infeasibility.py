"""Conflicts and repairs: why a puzzle has no completion, and which givens to remove.

Both functions start from the empty grid's model, so that the givens are not constraints. Each
raises TimeoutError at its deadline.
"""

from ortools.sat.python.cp_model import LinearExpr

from cpmodel.cp.formulations import digits_of
from cpmodel.cp.model import build_model
from cpmodel.cp.solver import completion_found, decide
from cpmodel.grid import EMPTY, Grid, find_clash, given_cells
from cpmodel.scoring import Weights


def find_conflict(puzzle: Grid, deadline: float) -> list[int]:
    """Return givens that cannot hold together, but can if any one of them is removed.

    That is a minimal unsatisfiable subset (MUS), and the method is deletion: take the givens as
    assumptions, and leave out each in turn if the others are still infeasible. Each proof of that
    names a core, the assumptions that it used, so several can go at once.
    """
    model, x = build_model(EMPTY)
    # CP-SAT gives cores only for a model with no objective.
    model.clear_objective()  # type: ignore[no-untyped-call]

    def core(cells: list[int]) -> list[int]:
        """Return the givens that CP-SAT used to prove these infeasible, or [] if they can hold."""
        model.clear_assumptions()
        model.add_assumptions([x[cell, puzzle[cell]] for cell in cells])
        feasible, solver = decide(model, deadline)
        if feasible:
            return []
        used = solver.sufficient_assumptions_for_infeasibility()  # as the variables' numbers
        return [cell for cell in cells if x[cell, puzzle[cell]].index in used]

    # Two givens that clash are the plainest conflict there is, so start from those if we can.
    clash = find_clash(puzzle)
    if clash:
        _, first, second = clash
        conflict = core([first, second])
    else:
        conflict = core(given_cells(puzzle))

    # A core need not be minimal, so try it without each of its givens in turn.
    for cell in conflict.copy():
        if cell not in conflict:
            continue  # it has gone already, along with another
        others = [other for other in conflict if other != cell]
        smaller = core(others)
        if smaller:
            conflict = smaller
    return conflict


def find_repair(puzzle: Grid, weights: Weights, deadline: float) -> Grid:
    """Return the highest-scoring full grid among those that keep as many givens as possible.

    That is a lexicographic objective: optimise the first aim, fix it at its optimum, and then
    optimise the second. The givens that go are a smallest correction set.
    """
    model, x = build_model(EMPTY, weights)
    cells = digits_of(x)

    # The empty grid has completions, so both of these solves find one.
    kept = LinearExpr.sum([x[cell, puzzle[cell]] for cell in given_cells(puzzle)])
    model.maximize(kept)
    _, solver = decide(model, deadline)

    model.add(kept == solver.value(kept))
    model.maximize(LinearExpr.weighted_sum(cells, weights))
    _, solver = decide(model, deadline)
    return completion_found(solver, cells)
