# %% [markdown]
# # 4. Bounds
#
# **How can a solver know that no grid is better, without looking at them all?**
#
# It solves an easier problem. Let each `x[cell, digit]` be any fraction from 0 to 1, so that a
# cell may be half a 9 and half a 2. That is the **LP relaxation**: a linear program, which is
# quick to solve. Every real grid is still allowed, so its optimum is a **bound**: no grid scores
# more.

# %%
from ortools.linear_solver import pywraplp
from ortools.sat.python import cp_model

import cpmodel
from cpmodel import TARGET, UNITS
from cpmodel.cp import build_model

CELLS, DIGITS = range(81), range(1, 10)
(puzzle,) = cpmodel.generate(givens=14, seed=1)

lp = pywraplp.Solver.CreateSolver("GLOP")
x = {(c, d): lp.NumVar(int(puzzle[c] == d), 1, "") for c in CELLS for d in DIGITS}
for c in CELLS:
    lp.Add(sum(x[c, d] for d in DIGITS) == 1)
once = {(unit, d): lp.Add(sum(x[c, d] for c in unit) == 1) for unit in UNITS for d in DIGITS}
lp.Maximize(sum(TARGET[c] * d * x[c, d] for c, d in x))
lp.Solve()

optimum = cpmodel.solve(puzzle).score
print(f"The relaxation: {lp.Objective().Value():.2f}. The optimum: {optimum}.")

# %% [markdown]
# ## Duals as prices
#
# Why believe the LP solver? It comes with a proof. Put a price on using each digit in each unit,
# and forget the rules: each cell takes the digit that pays best after the prices of its three
# units. A real grid uses each digit once in each unit, so it pays each price exactly once. Give
# that money back, and you have a total that no real grid can beat, *whatever the prices are*.
#
# The LP's **duals**, one for each constraint, are the best prices there are.

# %%
UNITS_OF = [[unit for unit in UNITS if c in unit] for c in CELLS]


def choice(c, price):
    """The cell's best net value, and the digit that gives it."""
    digits = [puzzle[c]] if puzzle[c] else DIGITS
    return max((TARGET[c] * d - sum(price[unit, d] for unit in UNITS_OF[c]), d) for d in digits)


def bound(price):
    return sum(price.values()) + sum(choice(c, price)[0] for c in CELLS)


print(f"With no prices: {bound(dict.fromkeys(once, 0)):.2f}")
print(f"With the duals: {bound({key: rule.dual_value() for key, rule in once.items()}):.2f}")

# %% [markdown]
# ## Closing in
#
# A search pushes its best score up and its bound down. When they meet, it has a proof. On one
# worker, CP-SAT by default leaves exactly-one constraints out of its LP, so its bound is poor.
# One parameter puts them in.

# %%
model, _ = build_model(puzzle)
for level in (1, 2):  # 1 is the default
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = 3
    solver.parameters.linearization_level = level
    status = solver.status_name(solver.solve(model))
    print(f"linearization_level={level}: {status} after {solver.wall_time:.2f} s,", end=" ")
    print(f"score {solver.objective_value:.0f}, bound {solver.best_objective_bound:.0f}")

# %% [markdown]
# The default finds good grids soon enough. What it cannot do is *prove* one best. Each run of
# `cpmodel.solve` keeps a `trace` of its score and bound, so we can watch. `cp:untuned` is the
# default, and `cp` has that parameter set, among others.

# %%
runs = cpmodel.solve(puzzle, "cp:untuned,cp", time_limit=3).runs
for run in runs:
    print(run.solver, "ends at", run.trace[-1])
try:
    chart = cpmodel.draw_trace(*runs)
except ImportError as no_matplotlib:
    chart = str(no_matplotlib)
chart

# %% [markdown]
# ## When the LP is far off
#
# With many completions, one of them usually lies close to the LP's best point. This puzzle has
# few, and they all score badly, but the fractions find room that no real grid can use. The marked
# cells are those that the LP splits among digits. Here search must close the gap, and with so few
# completions that is quick too.

# %%
tight = "..9.364.2.3.49...5.7..5.......5....3.....8.....5....1..9...3..4..67..53...7.4...8"
why = cpmodel.explain(tight)
print(f"The relaxation: {why.relaxation:.2f}. The optimum: {why.result.score}.")
cpmodel.draw(why.result, marked=why.fractional)

# %% [markdown]
# ## Exercise
#
# Find good prices with no LP solver, as a market would. In each round let every cell make its
# `choice`. Then for each unit and digit, count the cells that took it, and move its price by
# `step * (count - 1)`: up if there is too much demand, and down if there is none. Then shrink the
# step by 1%. (cpmodel's own search does a smoother version of this at every node.)

# %%
price, step = dict.fromkeys(once, 0.0), 2.0
for _ in range(600):
    pass  # Your code here.

print(f"Your bound: {bound(price):.2f}. The optimum: {optimum}. Get within 5 of it.")
print("Correct" if bound(price) < optimum + 5 else "Not yet")
