# %% [markdown]
# # 1. From rules to a model
#
# **How do you get a computer to solve a puzzle without telling it how?**
#
# In Target Sudoku you complete a Sudoku so that the sum of weight × digit is as large as possible.
# The weight is 10 at the centre, and falls by 1 in each ring, to 6 on the border.
#
# A puzzle is a tuple of 81 digits, row by row, with 0 for a blank. So cells are numbered 0 to 80.

# %%
from ortools.sat.python import cp_model

import cpmodel
from cpmodel.cp import build_model

(puzzle,) = cpmodel.generate(givens=26, seed=1)
print("The first row:", puzzle[:9])
print("Its weights:  ", cpmodel.TARGET[:9])
cpmodel.draw(puzzle)

# %% [markdown]
# ## Variables
#
# A **model** says what an answer is. Finding one is left to a **solver**: here CP-SAT, from
# Google's OR-Tools. A model has three parts. The first is its **variables**, the things to decide.
#
# We ask 729 yes-or-no questions: `x[cell, digit]` is 1 if the cell holds the digit, and 0 if not.
# Nothing has a value yet. An expression made of variables is a formula, for the solver to fill in.

# %%
CELLS, DIGITS = range(81), range(1, 10)

model = cp_model.CpModel()
x = {(c, d): model.new_bool_var(f"x_{c}_{d}") for c in CELLS for d in DIGITS}
cells = [sum(d * x[c, d] for d in DIGITS) for c in CELLS]  # each cell's digit
print(cells[0])

# %% [markdown]
# ## Constraints
#
# **Constraints** are the rules. Rows, columns and boxes all obey the same one, so we call each of
# them a **unit**. `cpmodel.UNITS` lists their cells: 9 rows, then 9 columns, then 9 boxes.

# %%
for c in CELLS:
    model.add_exactly_one(x[c, d] for d in DIGITS)  # a cell holds one digit
    if puzzle[c]:
        model.add(x[c, puzzle[c]] == 1)  # a given stays

for unit in cpmodel.UNITS:
    for d in DIGITS:
        model.add_exactly_one(x[c, d] for c in unit)  # a unit holds each digit once


def solve(model, cells, seconds=10):
    """Print what the solver says, and return its grid if it has one."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # one thread, so that runs are repeatable
    solver.parameters.max_time_in_seconds = seconds
    status = solver.solve(model)
    # After any other status, the solver's values are garbage.
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    grid = [solver.value(cell) for cell in cells] if found else None
    print(solver.status_name(status), f"with the score {cpmodel.score(grid)}" if found else "")
    return grid


grid = solve(model, cells)

# %% [markdown]
# ## The objective
#
# That is a legal grid, and the solver calls it OPTIMAL. But we never said what we wanted, so to
# the solver every grid is as good as any other. The **objective** is the number to make large.

# %%
score = sum(weight * cell for weight, cell in zip(cpmodel.TARGET, cells))
model.maximize(score)
best = solve(model, cells)
cpmodel.draw(puzzle, best)

# %% [markdown]
# ## What each status means
#
# | Status | A grid? | A proof? |
# | --- | --- | --- |
# | OPTIMAL | yes | yes: none is better |
# | INFEASIBLE | no | yes: there is none |
# | FEASIBLE | yes | no: time ran out, and there may be a better one |
# | UNKNOWN | no | no: time ran out, and anything is possible |
#
# Let us see the other three. Demand one point more than the best, give no time at all, and make
# the puzzle much harder by taking the givens away.

# %%
greedy = model.clone()
greedy.add(score >= cpmodel.score(best) + 1)
solve(greedy, cells)

solve(model, cells, seconds=0)

no_givens, y = build_model((0,) * 81)  # the same model as ours, ready made
grid = solve(no_givens, [sum(d * y[c, d] for d in DIGITS) for c in CELLS], seconds=2)

# %% [markdown]
# So you tell the computer *what*, and it works out *how*. But read the status before the answer:
# UNKNOWN is not INFEASIBLE, and FEASIBLE is not OPTIMAL.
#
# ## Exercise
#
# Model the same problem with 81 integer variables. Here is a start, with the rule for the rows.
# `check_model` tries your model and names one thing that is wrong. Mend it, and run the cell
# again, until it says "Correct".


# %%
def build(puzzle, weights):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, f"cell_{c}") for c in CELLS]
    for row in cpmodel.UNITS[:9]:
        model.add_all_different(cells[c] for c in row)
    # Your code here.
    return model, cells


print(cpmodel.check_model(build))
