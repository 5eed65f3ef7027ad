"""The LP relaxation: the same model as a linear program (LP), with each x anywhere from 0 to 1.

Every completion is still allowed, so the LP's optimum is a bound: no completion scores more. Its
duals, one for each constraint, are prices from which anybody can work that bound out again.
"""

from typing import Any, NamedTuple

from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

from cpmodel.grid import CELLS, DIGITS, UNITS, Grid, cell_name, unit_name
from cpmodel.scoring import Weights

TOLERANCE = 1e-6  # an LP solver's 1 may be 0.9999999


class LinearProgram(NamedTuple):
    """A linear program in OR-Tools' pywraplp, which has no type annotations (hence Any)."""

    solver: Any  # which holds the model too
    x: dict[tuple[int, int], Any]  # the variable for each cell and digit
    once: dict[tuple[int, int], Any]  # the constraint for each unit and digit


class Relaxation(NamedTuple):
    """The optimum of the LP relaxation, with its duals."""

    value: float  # a bound on the score
    prices: tuple[tuple[float, ...], ...]  # the duals: by unit, and then by digit - 1
    fractional: tuple[int, ...]  # the cells that it shares among several digits


def linear_program(puzzle: Grid, weights: Weights, integer: bool) -> LinearProgram:
    """Build the model of model.py as a linear program, with each rule as a sum that must be 1.

    With `integer`, each x must be 0 or 1. That is not a relaxation, and is used only to write a
    file.
    """
    lp = pywraplp.Solver("target_sudoku", pywraplp.Solver.GLOP_LINEAR_PROGRAMMING)
    x = {}
    for cell in CELLS:
        for digit in DIGITS:
            # A given is a lower bound of 1, not a constraint, which would take a dual of its own.
            lowest = 1 if puzzle[cell] == digit else 0
            x[cell, digit] = lp.Var(lowest, 1, integer, f"x_{cell_name(cell)}_d{digit}")

    # Each cell holds exactly one digit.
    for cell in CELLS:
        in_cell = lp.Sum(x[cell, digit] for digit in DIGITS)
        lp.Add(in_cell == 1, f"cell_{cell_name(cell)}")

    # Each unit holds each digit exactly once. These are the constraints whose duals we want.
    once = {}
    for unit, cells in enumerate(UNITS):
        name = unit_name(unit).replace(" ", "")
        for digit in DIGITS:
            in_unit = lp.Sum(x[cell, digit] for cell in cells)
            once[unit, digit] = lp.Add(in_unit == 1, f"{name}_d{digit}")

    lp.Maximize(lp.Sum(weights[cell] * digit * x[cell, digit] for cell, digit in x))
    return LinearProgram(lp, x, once)


def relax(puzzle: Grid, weights: Weights) -> Relaxation | None:
    """Solve the LP relaxation with GLOP, and return its optimum, or None if it is infeasible.

    It needs no time limit, since it takes only hundredths of a second.
    """
    lp, x, once = linear_program(puzzle, weights, integer=False)
    if lp.Solve() != pywraplp.Solver.OPTIMAL:
        return None

    prices = []
    for unit in range(len(UNITS)):
        prices.append(tuple(once[unit, digit].dual_value() for digit in DIGITS))

    fractional = []
    for cell in CELLS:
        largest_part = max(x[cell, digit].solution_value() for digit in DIGITS)
        if largest_part < 1 - TOLERANCE:
            fractional.append(cell)

    return Relaxation(lp.Objective().Value(), tuple(prices), tuple(fractional))
