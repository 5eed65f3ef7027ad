# %% [markdown]
# # 7. Measuring
#
# **Two models have the same answers. Which is faster, and how can you be sure?**
#
# A **formulation** is a way to write a model. Here are three for Target Sudoku. They differ only in
# how they say the rules, so one function adds the givens and the objective to them all.

# %%
from itertools import combinations

from ortools.sat.python import cp_model

import cpmodel
from cpmodel.course import check

CELLS = range(81)
DIGITS = range(1, 10)


def finish(model, cells, puzzle, weights):
    for cell, given in zip(cells, puzzle):
        if given:
            model.add(cell == given)
    model.maximize(sum(weight * cell for weight, cell in zip(weights, cells)))
    return model, cells


def booleans(puzzle, weights):
    model = cp_model.CpModel()
    x = {(cell, digit): model.new_bool_var("") for cell in CELLS for digit in DIGITS}
    cells = []
    for cell in CELLS:
        model.add_exactly_one(x[cell, digit] for digit in DIGITS)
        cells.append(sum(digit * x[cell, digit] for digit in DIGITS))
    for unit in cpmodel.UNITS:
        for digit in DIGITS:
            model.add_exactly_one(x[cell, digit] for cell in unit)
    return finish(model, cells, puzzle, weights)


def all_different(puzzle, weights):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, "") for _ in CELLS]
    for unit in cpmodel.UNITS:
        model.add_all_different(cells[cell] for cell in unit)
    return finish(model, cells, puzzle, weights)


def not_equal(puzzle, weights):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, "") for _ in CELLS]
    pairs = set()  # two cells may share two units, and one constraint is enough
    for unit in cpmodel.UNITS:
        pairs.update(combinations(unit, 2))
    for a, b in sorted(pairs):
        model.add(cells[a] != cells[b])
    return finish(model, cells, puzzle, weights)


# %% [markdown]
# ## One run proves little
#
# CP-SAT counts its **branches**, the guesses that it makes, and with one worker the count repeats
# from run to run. Take one model and one puzzle, and change only the **seed**, the number from
# which the solver's random choices start.
#
# (It also counts the values that it tries out while it simplifies the model, which on an easy
# puzzle are far more than the guesses. `GUESSES_ONLY` switches that work off, so the counts below
# are for a solver that does a little less than usual.)

# %%
GUESSES_ONLY = {"cp_model_probing_level": 0, "use_sat_inprocessing": False}


def solved(model, **parameters):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.FEASIBLE), solver.status_name(status)
    if status == cp_model.FEASIBLE:
        print("It stopped early, so this solution may not be the best.")
    return solver


(puzzle,) = cpmodel.generate(givens=22, seed=1)
model, cells = booleans(puzzle, cpmodel.TARGET)
for seed in range(5):
    solver = solved(model, random_seed=seed, permute_variable_randomly=True, **GUESSES_ONLY)
    print(f"seed {seed}: {solver.num_branches:6,} branches")

# %% [markdown]
# We also let it shuffle the variables, as you would by writing your loops in another order. Nothing
# that matters has changed, and yet the work has. A difference of that size between two models, on
# one puzzle, would be luck. So a fair comparison:
#
# - uses several instances, like those that you really care about;
# - checks the answers, since a wrong model is often a fast one;
# - changes one thing at a time;
# - repeats each timing, and counts a time-out against the solver that had it.
#
# `cpmodel.compare` does the checking, the repeats and the counting, and says how sure it is.
#
# ## Formulations and parameters
#
# Speed also depends on the parameters, so try each formulation with each setting. The parameter
# `linearization_level` says how much of the model goes into the LP relaxation of lesson 6: at 0
# there is no LP, and at 2 it holds all that it can.
#
# `compare` would run a model with parameters that are tuned for Sudoku. `tuned=False` starts from
# CP-SAT's own instead. (After a solver's name, `+untuned` does the same.)


# %%
def branches_table(puzzles, formulations):
    """Compare each formulation at each level, and print its branches and its time in all."""
    solvers = {}
    for build in formulations:
        for level in (0, 2):
            name = f"{build.__name__} at level {level}"
            parameters = {**GUESSES_ONLY, "linearization_level": level}
            solvers[name] = cpmodel.Solver(build, name=name, parameters=parameters, tuned=False)
    comparison = cpmodel.compare(puzzles, list(solvers.values()), time_limit=60, repeats=1)

    for name in solvers:
        runs = [row for row in comparison.rows if row["solver"] == name]
        assert all(run["verdict"] == "AC" for run in runs)  # accepted: proved, and right
        branches = sum(run["nodes"] for run in runs)
        seconds = sum(run["cpu_seconds"] for run in runs)
        print(f"{name:26} {branches:7,} branches in {seconds:.2f} s")


dense = list(cpmodel.generate(givens=30, count=3, seed=1))
branches_table(dense, [booleans, all_different, not_equal])

# %% [markdown]
# Here `booleans` and `all_different` are close, although one has nine times the variables: size
# tells you little. From either, the solver knows that each digit must go *somewhere* in each unit.
# `not_equal` says only where a digit may *not* go, and the solver has to discover the rest. It
# takes several times the branches, which is more than luck did above. So **say the most that you
# can in each constraint**.
#
# The LP saves the good formulations most of their branches, and the poor one few. But a branch
# with an LP costs far more, so here it buys little or no time, and makes `not_equal` much slower.
# These puzzles have 30 givens, though, and few completions. Try sparse ones, with 20.

# %%
sparse = list(cpmodel.generate(givens=20, count=2, seed=1))
branches_table(sparse, [booleans, all_different])

# %% [markdown]
# Now the LP saves nearly all the branches, and time as well. Without it, the two formulations are
# far apart, though on some other puzzles they are level. Lesson 8 shows where they differ. So what
# helps depends on the formulation, the parameters and the instances together. A result holds for
# what was measured, and no further.
#
# ## Exercise: a redundant constraint
#
# A **redundant** constraint cuts off no solution, but tells the solver something that it would not
# see. Add one to `not_equal`, so that it takes at most half the branches at level 2. What do you
# know about a unit as a whole, that an LP could use? (The check counts on two of the puzzles.)


# %%
def mine(puzzle, weights):
    model, cells = not_equal(puzzle, weights)
    # Your code here.
    return model, cells


print(check("redundant", mine))

# %% [markdown]
# ## CP against DFS
#
# **CP**, constraint programming, is what we have been doing: a model, and a general solver. How
# does it compare with a search that was written for this one problem? Their nodes are different
# things, so now we need CPU time, and your figures will differ from your neighbour's.
#
# `cp` is cpmodel's model, with parameters tuned for Sudoku. `dfs:classic` is lesson 5's plain
# search, and `dfs` has lesson 6's prices.

# %%
puzzles = []
for givens in (20, 28, 40):  # a seed for each, so that no two puzzles come from one grid
    puzzles += cpmodel.generate(givens=givens, count=3, seed=givens)
print(cpmodel.compare(puzzles, ["cp", "dfs:classic", "dfs"], time_limit=1, repeats=3))

# %% [markdown]
# Read the table first. `dfs:classic` has no bound, so it runs out of time on the sparse puzzles,
# however quick it is on the others. No single number would tell you that the lead changes.
#
# Each other solver is then set against the first. A puzzle gives one ratio of times, and the report
# takes their **geometric mean**: twice as slow on one and twice as fast on another comes to 1. The
# **95% interval** says how sure that mean is. If it includes 1, no difference is shown.
#
# `dfs` is probably far ahead, but ask what else differs before you give its method the credit. It
# is compiled to C, while CP-SAT's model is built in Python, afresh for each puzzle. So a race
# compares programs, and not ideas. Count your own time too: the search is hundreds of lines that
# know only this problem, and the model is a dozen.
#
# Now make `mine` as fast as you can, and compare `["cp", mine]`. Can you claim a winner?
#
# ## Further reading
#
# - The CP-SAT Primer, by Dominik Krupke,
#   [Benchmarking your Model](https://github.com/d-krupke/cpsat-primer/blob/main/chapters/benchmarking.md):
#   the trouble with time-outs and with too few instances, and which chart suits which question.
