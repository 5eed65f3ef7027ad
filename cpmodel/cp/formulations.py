"""Formulations, which are different ways to write the same problem.

All have the same answers, but they differ in what they let the solver deduce. Each returns a model,
and 81 expressions for the digits.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from ortools.sat.python.cp_model import CpModel, LinearExpr

from cpmodel.cp.model import Booleans, build_model
from cpmodel.grid import CELLS, DIGITS, EMPTY, UNITS, Grid, cell_name, given_cells
from cpmodel.scoring import FLAT, Weights, reduce_weights

Cells = Sequence[LinearExpr]  # for each cell, an expression whose value is its digit
Formulation = Callable[[Grid, Weights], tuple[CpModel, Cells]]


def boolean(puzzle: Grid, weights: Weights) -> tuple[CpModel, Cells]:
    """Build the main model, which has 729 booleans and 324 exactly-one constraints."""
    model, x = build_model(puzzle, weights)
    return model, digits_of(x)


def cloned(puzzle: Grid, weights: Weights) -> tuple[CpModel, Cells]:
    """Build the main model quickly, by copying that of the empty grid and adding the givens.

    Python takes longer to build the model than CP-SAT takes to solve it, and only the givens differ
    between puzzles. A variable is known by its index, which is the same in the copy. So the empty
    grid's variables serve for both.
    """
    empty, x, cells = empty_grid(weights)
    model = empty.clone()
    for cell in given_cells(puzzle):
        model.add(x[cell, puzzle[cell]] == 1)
    return model, cells


@lru_cache(maxsize=4)
def empty_grid(weights: Weights) -> tuple[CpModel, Booleans, Cells]:
    """Return the empty grid's model. It is shared, so clone it before adding to it."""
    model, x = build_model(EMPTY, weights)
    return model, x, digits_of(x)


def integer(puzzle: Grid, weights: Weights) -> tuple[CpModel, Cells]:
    """Build a model with 81 integers and 27 all-different constraints.

    These are the rules as a person would say them.
    """
    model = CpModel()
    cells = [model.new_int_var(1, 9, cell_name(cell)) for cell in CELLS]
    for unit in UNITS:
        model.add_all_different([cells[cell] for cell in unit])
    for cell in given_cells(puzzle):
        model.add(cells[cell] == puzzle[cell])
    model.maximize(LinearExpr.weighted_sum(cells, weights))
    return model, cells


def reduced(puzzle: Grid, weights: Weights) -> tuple[CpModel, Cells]:
    """Build the main model, with its objective written in reduced weights.

    `reduce_weights` says why the score is the same. Most of the target's reduced weights are 0.
    """
    model, cells = boolean(puzzle, FLAT)
    reduced_weights, scale, offset = reduce_weights(weights)
    reduced_score = LinearExpr.weighted_sum(cells, reduced_weights)
    model.maximize(offset + scale * reduced_score)  # in place of the objective that it had
    return model, cells


def digits_of(x: Booleans) -> Cells:
    """Return each cell's digit as Σ digit × x[cell, digit], since just one of the nine is true."""
    cells = []
    for cell in CELLS:
        booleans = [x[cell, digit] for digit in DIGITS]
        cells.append(LinearExpr.weighted_sum(booleans, DIGITS))
    return cells
