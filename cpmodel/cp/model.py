"""The CP-SAT model of Target Sudoku: its variables, constraints and objective."""

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from cpmodel.grid import CELLS, DIGITS, UNITS, cell_name
from cpmodel.reading import PuzzleLike, WeightsLike, as_puzzle, as_weights
from cpmodel.scoring import TARGET

Booleans = dict[tuple[int, int], IntVar]


def build_model(puzzle: PuzzleLike, weights: WeightsLike = TARGET) -> tuple[CpModel, Booleans]:
    """Return the puzzle's CpModel and its 729 booleans.

    x[cell, digit] is true if the cell holds the digit. You can add constraints of your own. Solve
    the model with `new_solver()`, whose parameters can prove the optimum of a sparse grid.
    """
    puzzle = as_puzzle(puzzle)
    weights = as_weights(weights, limited=False)
    model = CpModel()
    x = {
        (cell, digit): model.new_bool_var(f"x_{cell_name(cell)}_d{digit}")
        for cell in CELLS
        for digit in DIGITS
    }

    # Each cell holds exactly one digit.
    for cell in CELLS:
        model.add_exactly_one([x[cell, digit] for digit in DIGITS])

    # Each row, column and box holds each digit exactly once.
    for unit in UNITS:
        for digit in DIGITS:
            model.add_exactly_one([x[cell, digit] for cell in unit])

    # The givens stay.
    for cell in CELLS:
        if puzzle[cell]:
            model.add(x[cell, puzzle[cell]] == 1)

    # The score is Σ weight × digit.
    gains = [weights[cell] * digit for cell, digit in x]
    model.maximize(LinearExpr.weighted_sum(list(x.values()), gains))
    return model, x
