# %% [markdown]
# # 5. Infeasibility
#
# **The solver says that there is no answer. How do you find out why?**
#
# This puzzle has no completion, although no two of its givens clash. Can you see the trouble?

# %%
from ortools.sat.python import cp_model

import cpmodel
from cpmodel.cp import build_model

(puzzle,) = cpmodel.generate("infeasible", givens=30, seed=3)
givens = [c for c in range(81) if puzzle[c]]
print(cpmodel.solve(puzzle).status)
cpmodel.draw(puzzle)

# %% [markdown]
# ## Ask the solver what it used
#
# Start from the model of the empty grid, and add the givens as **assumptions**: constraints that
# the solver keeps track of. When it proves the model infeasible, it can say which of them its
# proof needed. That is a **core**. It only works on a model with no objective, and one worker.

# %%
model, x = build_model((0,) * 81)
model.clear_objective()


def core(cells):
    """Those of these givens that the solver needed to refute them, or None if they can hold."""
    model.clear_assumptions()
    model.add_assumptions(x[c, puzzle[c]] for c in cells)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if solver.solve(model) != cp_model.INFEASIBLE:
        return None
    needed = solver.sufficient_assumptions_for_infeasibility()
    return [c for c in cells if x[c, puzzle[c]].index in needed]


conflict = core(givens)
print(f"The proof needed {len(conflict)} of the {len(givens)} givens.")

# %% [markdown]
# ## Make it minimal
#
# A proof may take a detour, so a core can hold more than it needs. Try it without each given in
# turn, and leave the given out if the rest still cannot hold. What is left is a minimal
# **conflict**: drop any one more, and the others have a completion.

# %%
for cell in list(conflict):
    rest = [c for c in conflict if c != cell]
    if core(rest) is not None:
        conflict = rest

print(f"{len(conflict)} givens:", *(f"r{c // 9 + 1}c{c % 9 + 1}={puzzle[c]}" for c in conflict))
cpmodel.draw(puzzle, marked=conflict)

# %% [markdown]
# That is few enough to follow by eye: look for some digits that have too few places left in one
# unit.
#
# ## A conflict is not a repair
#
# Removing one given of a conflict ends *that* conflict. The puzzle may have others. A **repair**
# is a set of givens whose removal ends them all, so it must touch every conflict.

# %%
for cell in conflict:
    answer = cpmodel.solve([0 if c == cell else puzzle[c] for c in range(81)])
    print(f"without r{cell // 9 + 1}c{cell % 9 + 1}: {answer.status}")

why = cpmodel.explain(puzzle)
print("The smallest repair with the best score removes", *why.repair)
cpmodel.draw(why.repaired, marked=[given.cell for given in why.repair])

# %% [markdown]
# So ask for a conflict to understand the trouble, and for a repair to end it. Both work on any
# model: put the constraints that you doubt behind assumptions.
#
# ## Exercise
#
# Find a smallest repair yourself. Do not require the givens: *reward* them. Give the model of the
# empty grid a new objective, the number of givens that it keeps.


# %%
def fewest_to_remove(puzzle):
    model, x = build_model((0,) * 81)
    model.maximize(0)  # Your code here.
    solver = cp_model.CpSolver()
    solver.solve(model)
    return [c for c in range(81) if puzzle[c] and not solver.value(x[c, puzzle[c]])]


removed = fewest_to_remove(puzzle)
works = cpmodel.solve([0 if c in removed else puzzle[c] for c in range(81)]).score != -1
print(f"You remove {len(removed)}. The fewest is {len(why.repair)}.")
print("Correct" if works and len(removed) == len(why.repair) else "Not yet")
