"""The exercise of lesson 5, solved."""

from ortools.sat.python import cp_model

import cpmodel
from cpmodel.cp import build_model

(puzzle,) = cpmodel.generate("infeasible", givens=30, seed=3)
why = cpmodel.explain(puzzle)


def fewest_to_remove(puzzle):
    model, x = build_model((0,) * 81)
    model.maximize(sum(x[c, puzzle[c]] for c in range(81) if puzzle[c]))
    solver = cp_model.CpSolver()
    solver.solve(model)
    return [c for c in range(81) if puzzle[c] and not solver.value(x[c, puzzle[c]])]


removed = fewest_to_remove(puzzle)
works = cpmodel.solve([0 if c in removed else puzzle[c] for c in range(81)]).score != -1
print(f"You remove {len(removed)}. The fewest is {len(why.repair)}.")
print("Correct" if works and len(removed) == len(why.repair) else "Not yet")
