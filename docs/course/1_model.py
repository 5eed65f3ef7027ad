# %% [markdown]
# # 1. From rules to a model
#
# **How do you get a computer to solve a puzzle without telling it how?**
#
# Start with a tiny one. Write three different digits, a, b and c, that add up to 15 at most. You
# score 6a + 7b + 8c. What is the most that you can score? Have a guess before you go on.
#
# A **model** says what an answer is, in three parts:
#
# - its **variables**, the things to decide. Each has a **domain**, the values that it may take;
# - its **constraints**, the rules;
# - its **objective**, the number to make as large, or as small, as possible.

# %%
from ortools.sat.python import cp_model

import cpmodel
from cpmodel.course import check

model = cp_model.CpModel()
a = model.new_int_var(1, 9, "a")  # a whole number from 1 to 9. The name is only for printing
b = model.new_int_var(1, 9, "b")
c = model.new_int_var(1, 9, "c")

model.add_all_different([a, b, c])
model.add(a + b + c <= 15)  # also ==, !=, <, > and >=

model.maximize(6 * a + 7 * b + 8 * c)  # or minimize
print(6 * a + 7 * b + 8 * c)

# %% [markdown]
# That printed a formula, and not a number. Nothing has a value yet: we have only described the
# problem. Values that obey every constraint are a **solution**, and finding a best one is the job
# of a **solver**. Ours is CP-SAT, from Google's OR-Tools.
#
# A formula may add, subtract, and multiply by a number. Such a formula is called **linear**. It may
# not divide, or multiply two variables: lesson 3a has other ways to say those.
#
# These lines solve any model, so keep them. **Parameters** are the solver's settings.

# %%
solver = cp_model.CpSolver()
solver.parameters.num_workers = 1  # one search at a time, so that every run is the same
solver.parameters.max_time_in_seconds = 30
solver.parameters.catch_sigint_signal = False  # or a later Ctrl-C can kill your notebook

status = solver.solve(model)
print(solver.status_name(status))
if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
    print("a, b, c =", solver.value(a), solver.value(b), solver.value(c))
    print("The score:", solver.objective_value)

# %% [markdown]
# OPTIMAL means that the solver has *proved* that nothing beats 113.
#
# ## The same, with 81 cells
#
# In Target Sudoku you complete a Sudoku so that the sum of weight × digit is as large as possible.
# The weight is 10 at the centre, and falls by 1 in each ring, to 6 on the border.
#
# A puzzle is a tuple of 81 digits, row by row, with 0 for a blank. The digits that it starts with
# are its **givens**, and a full, legal grid that keeps them is a **completion**.
#
# In code, the cells are numbered 0 to 80. Messages name them by row and column, counted from 1 at
# the top left: **r1c5** is row 1, column 5, which is cell 4. It is marked in the picture.

# %%
(puzzle,) = cpmodel.generate(givens=26, seed=1)
print("The first row:", puzzle[:9])
print("Its weights:  ", cpmodel.TARGET[:9])
cpmodel.draw(puzzle, marked=[4])

# %% [markdown]
# ## Variables
#
# This time we ask 729 yes-or-no questions. A **boolean** is a variable that is 1 for yes and 0 for
# no, and `x[cell, digit]` says whether the cell holds the digit. Booleans are numbers too, so a sum
# of them counts, and a sum of `number * boolean` adds up the numbers of those that are chosen.

# %%
CELLS = range(81)
DIGITS = range(1, 10)

model = cp_model.CpModel()
x = {}
cells = []  # for each cell, a formula that comes to its digit
for cell in CELLS:
    for digit in DIGITS:
        x[cell, digit] = model.new_bool_var(f"x_{cell}_{digit}")
    cells.append(sum(digit * x[cell, digit] for digit in DIGITS))
print(cells[0])

# %% [markdown]
# ## Constraints
#
# Rows, columns and boxes all obey the same rule, so we call each of them a **unit**.
# `cpmodel.UNITS` lists their cells: 9 rows, then 9 columns, then 9 boxes.

# %%
for cell in CELLS:
    model.add_exactly_one(x[cell, digit] for digit in DIGITS)  # a cell holds one digit
    given = puzzle[cell]
    if given:
        model.add(x[cell, given] == 1)  # a given stays

for unit in cpmodel.UNITS:
    for digit in DIGITS:
        model.add_exactly_one(x[cell, digit] for cell in unit)  # a unit holds each digit once


def solve(model, seconds=30, impatient=False):
    """Print what the solver says, and return its grid if it has one."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.catch_sigint_signal = False
    solver.parameters.stop_after_first_solution = impatient
    status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        print(solver.status_name(status))
        return None
    grid = [solver.value(cells[cell]) for cell in CELLS]
    print(solver.status_name(status), "with the score", cpmodel.score(grid))
    return grid


grid = solve(model)

# %% [markdown]
# ## The objective
#
# That is a legal grid, and the solver calls it OPTIMAL. But we never said what we wanted, so to
# the solver every grid is as good as any other. Say it, and the score goes up.

# %%
score = sum(cpmodel.TARGET[cell] * cells[cell] for cell in CELLS)
model.maximize(score)
best = solve(model)
cpmodel.draw(puzzle, best)

# %% [markdown]
# ## Read the status first
#
# | Status | A solution? | A proof? |
# | --- | --- | --- |
# | OPTIMAL | yes | yes: none is better |
# | INFEASIBLE | no | yes: there is none |
# | FEASIBLE | yes | no: it stopped early, and there may be a better one |
# | UNKNOWN | no | no: it stopped early, and anything is possible |
# | MODEL_INVALID | no | no: it did not start. `model.validate()` says why |
#
# With no solution, `solver.value` may return nonsense, and raises no error. Let us see three
# more statuses: demand one point more than the best, stop at the first grid, and allow no time.

# %%
greedy = model.clone()  # a copy, so that the model itself stays as it is
greedy.add(score >= cpmodel.score(best) + 1)

grid = solve(greedy)
grid = solve(model, impatient=True)
grid = solve(model, seconds=0)

# %% [markdown]
# A model is only a description, so a new question is a line or two: try `model.minimize(score)`.
# A model has one objective, and a new one replaces the old.
#
# ## Exercises
#
# Each exercise is a function that builds a model from data. It returns the model and its
# **decisions**: a list of the variables, or formulas, that make up the answer. It does not solve
# it. `check` tries your function on many **instances**, or sets of data, and says what is wrong,
# with an example. Your model is **too loose** if it allows something illegal, and **too tight** if
# it forbids something legal. Mend it, and run the cell again, until it says "Correct". Some
# instances have large numbers, so never guess a limit: work it out from the data. (The messages
# call your function `build`, whatever its name is.)
#
# **Knapsack.** Item `i` is worth `values[i]`, and takes up `sizes[i]` of a bag's `capacity`. There
# is one of each. Pack the most value that fits. Return one decision for each item: 1 if it is
# taken, and 0 if not.


# %%
def knapsack(values, sizes, capacity):
    raise NotImplementedError  # Your code here, ending with: return model, take


print(check("knapsack", knapsack))

# %% [markdown]
# Once it is correct, solve `knapsack([6, 5, 4], [4, 3, 2], 5)` yourself, with the lines from the
# top of the lesson, and print which items to take. They should be worth 9.
#
# **Sudoku.** Model Target Sudoku again, with 81 integer variables. Here is a start, with the rule
# for the rows. Add one thing at a time, and read what the check says is still missing. It asks the
# solver a great many questions, so allow it up to half a minute.


# %%
def build(puzzle, weights):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, f"cell_{cell}") for cell in range(81)]
    for row in cpmodel.UNITS[:9]:
        model.add_all_different(cells[cell] for cell in row)
    raise NotImplementedError  # Your code here, ending with: return model, cells


print(check("sudoku", build))

# %% [markdown]
# ## Further reading
#
# - The CP-SAT Primer, by Dominik Krupke,
#   [Basic Modeling](https://github.com/d-krupke/cpsat-primer/blob/main/chapters/modelling.md):
#   variables, domains and objectives, at more length.
