# %% [markdown]
# # 3. One problem, several formulations
#
# **Two models have the same answers. Does it matter which one you write?**
#
# Here are three **formulations**. They differ only in how they say the rules, so one function
# adds the givens and the objective to them all.

# %%
import time

from ortools.sat.python import cp_model

import cpmodel

CELLS, DIGITS = range(81), range(1, 10)


def finish(model, cells, puzzle, weights):
    for c in CELLS:
        if puzzle[c]:
            model.add(cells[c] == puzzle[c])
    model.maximize(sum(weight * cell for weight, cell in zip(weights, cells)))
    return model, cells


def booleans(puzzle, weights):
    model = cp_model.CpModel()
    x = {(c, d): model.new_bool_var("") for c in CELLS for d in DIGITS}
    for c in CELLS:
        model.add_exactly_one(x[c, d] for d in DIGITS)
    for unit in cpmodel.UNITS:
        for d in DIGITS:
            model.add_exactly_one(x[c, d] for c in unit)
    return finish(model, [sum(d * x[c, d] for d in DIGITS) for c in CELLS], puzzle, weights)


def all_different(puzzle, weights):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, "") for _ in CELLS]
    for unit in cpmodel.UNITS:
        model.add_all_different(cells[c] for c in unit)
    return finish(model, cells, puzzle, weights)


def not_equal(puzzle, weights):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, "") for _ in CELLS]
    for a, b in sorted({(a, b) for unit in cpmodel.UNITS for a in unit for b in unit if a < b}):
        model.add(cells[a] != cells[b])
    return finish(model, cells, puzzle, weights)


FORMULATIONS = [booleans, all_different, not_equal]
(puzzle,) = cpmodel.generate(givens=22, seed=1)

for build in FORMULATIONS:
    model, _ = build(puzzle, cpmodel.TARGET)
    variables, constraints = len(model.proto.variables), len(model.proto.constraints)
    print(f"{build.__name__:14} {variables:4} variables {constraints:4} constraints")

# %% [markdown]
# ## Vary one thing at a time
#
# The smallest model looks the best bet. But speed depends on the solver's **parameters** as well,
# and if you change both at once you cannot tell which did it. So try every pair.
#
# - *default* is CP-SAT as it comes, on one worker.
# - *more LP* lets it reason with sums over all the constraints together (lesson 4).
# - **Presolve** rewrites the model before the search. The last setting turns it off.

# %%
SETTINGS = {
    "default": {},
    "more LP": {"linearization_level": 2},
    "and no presolve": {"linearization_level": 2, "cp_model_presolve": False},
}


def timed(model, setting, seconds=2):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    for name, value in setting.items():
        setattr(solver.parameters, name, value)
    started = time.perf_counter()
    proved = solver.solve(model) == cp_model.OPTIMAL
    return f"{time.perf_counter() - started:.2f} s" if proved else "time-out"


print(" " * 14, *(f"{name:>16}" for name in SETTINGS))
for build in FORMULATIONS:
    model, _ = build(puzzle, cpmodel.TARGET)
    print(f"{build.__name__:14}", *(f"{timed(model, each):>16}" for each in SETTINGS.values()))

# %% [markdown]
# ## Why they differ
#
# Size tells you little. Ask CP-SAT what it really searches, once presolve is done:

# %%
for build in FORMULATIONS:
    solver, log = cp_model.CpSolver(), []
    solver.parameters.stop_after_presolve = True
    solver.parameters.log_search_progress = True
    solver.parameters.log_to_stdout = False
    solver.log_callback = log.append
    solver.solve(build(puzzle, cpmodel.TARGET)[0])
    presolved = next(text for text in log if text.startswith("Presolved"))
    print(build.__name__, *(line for line in presolved.splitlines() if "#" in line), sep="\n    ")

# %% [markdown]
# CP-SAT turns `all_different` into booleans and exactly-one constraints, so those two end up much
# alike. What they share is the fact that each digit must go *somewhere* in each unit. `not_equal`
# only says where a digit may *not* go. The rest follows, but the solver has to discover it.
#
# So it matters, but not by size: **say the most that you can in each constraint**. And measure,
# because a parameter can matter more than the formulation does.
#
# ## Exercise
#
# Strengthen `not_equal` with a **redundant** constraint: one that cuts off no legal grid, but
# tells the solver something that it would not see. What is the sum of a unit? Does it help?
# `check_model` will tell you if your constraint is wrong.


# %%
def build(puzzle, weights):
    model, cells = not_equal(puzzle, weights)
    for unit in cpmodel.UNITS:
        model.add(sum(cells[c] for c in unit) == 0)  # Your code here.
    return model, cells


diagnosis = cpmodel.check_model(build)
if diagnosis:
    took = timed(build(puzzle, cpmodel.TARGET)[0], SETTINGS["more LP"], seconds=15)
    print("Not yet: it is sound, but no help." if took == "time-out" else f"Correct: {took}.")
else:
    print(diagnosis)
