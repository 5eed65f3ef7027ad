"""An example of a user's own model, for docs/comparing.md. It is the same as cp:integer."""

from ortools.sat.python import cp_model

import cpmodel


def build(puzzle, weights):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, f"cell_{cell}") for cell in range(81)]
    for unit in cpmodel.UNITS:
        model.add_all_different([cells[cell] for cell in unit])
    for cell, given in enumerate(puzzle):
        if given:
            model.add(cells[cell] == given)
    model.maximize(cp_model.LinearExpr.weighted_sum(cells, weights))
    return model, cells
