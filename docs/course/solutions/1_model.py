"""The exercise of lesson 1, solved."""

from ortools.sat.python import cp_model

import cpmodel

CELLS = range(81)


def build(puzzle, weights):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, f"cell_{c}") for c in CELLS]
    for unit in cpmodel.UNITS:
        model.add_all_different(cells[c] for c in unit)
    for c in CELLS:
        if puzzle[c]:
            model.add(cells[c] == puzzle[c])
    model.maximize(sum(weights[c] * cells[c] for c in CELLS))
    return model, cells


print(cpmodel.check_model(build))
