# %% [markdown]
# # 8. Inside CP-SAT
#
# **You have written a search, propagation and a bound. What does CP-SAT add?**
#
# Four things above all: it rewrites the model, it learns from dead ends, it runs an LP, and it runs
# several searches at once. We will see each at work, and find it in the **log**, the solver's own
# account of what it did.

# %%
from itertools import combinations

from ortools.sat.python import cp_model

import cpmodel
from cpmodel.course import check
from cpmodel.cp import build_model  # lesson 1's model with booleans, ready made


def run(model, **parameters):
    """Solve the model, and return the solver, its status, and its log."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    solver.parameters.log_search_progress = True
    solver.parameters.log_to_response = True
    solver.parameters.log_to_stdout = False  # leave this out to watch the log as it comes
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    status = solver.solve(model)
    return solver, solver.status_name(status), solver.solve_log


def show(log, *words):
    """Print the lines of the log that have any of these words in them."""
    for line in log.splitlines():
        if any(word in line for word in words):
            print(line.strip())


# %% [markdown]
# ## Presolve
#
# Before it searches, CP-SAT simplifies the model. That is **presolve**. The log describes the model
# before and after, with a `#k` line for each kind of constraint. Here is a sparse Sudoku, written
# with integers. We switch the LP off, and change nothing else.

# %%
(puzzle,) = cpmodel.generate(givens=20, seed=5)

integers = cp_model.CpModel()
cells = [integers.new_int_var(given or 1, given or 9, "") for given in puzzle]
for unit in cpmodel.UNITS:
    integers.add_all_different(cells[cell] for cell in unit)
integers.maximize(sum(weight * cell for weight, cell in zip(cpmodel.TARGET, cells)))

solver, status, log = run(integers, linearization_level=0)
show(log, "model_fingerprint", "#Variables", "#k", "] initial_domain")
print(f"{status} after {solver.num_branches:,} branches")

# %% [markdown]
# The all-different constraints are gone. Presolve has turned them into booleans and exactly-one
# constraints, and dropped the booleans that the givens rule out. `next` is the range in which the
# score must lie, before any search. Compare the model that we wrote with booleans.

# %%
booleans, x = build_model(puzzle)
solver, status, log = run(booleans, linearization_level=0)
show(log, "model_fingerprint", "#Variables", "#k", "] initial_domain")
print(f"{status} after {solver.num_branches:,} branches")

# %% [markdown]
# After presolve the two have just as many variables and constraints, and yet one takes over ten
# times the branches. Presolve rewrites the objective too, and from each start it ends somewhere
# else: see how many booleans are in it, and the top of the range. With no LP, what the search can
# prune depends on how the objective is written. On other puzzles the two are level, or the integers
# win. A full LP finds its own bound: try `linearization_level=2`, and they are level here too.
#
# ## Learnt clauses
#
# Colour a map in three colours, so that neighbours differ. It has a row of easy regions, and far
# away four regions that all touch each other, which is impossible. A DFS that colours the row first
# fails at the four, changes the latest colour in the row, and fails again for the very same reason.
# We make CP-SAT guess in the same order, with presolve and its other short cuts off.


# %%
def borders(easy):
    """The pairs of regions that touch, the lower number first."""
    row = [(region, region + 1) for region in range(easy - 1)]
    four = list(combinations(range(easy, easy + 4), 2))
    return row + four


def dead_ends(pairs, colours=()):
    """How often a plain DFS finds a region with no colour left."""
    region = len(colours)
    taken = {colours[a] for a, b in pairs if b == region}
    free = {0, 1, 2} - taken
    if not free:
        return 1
    return sum(dead_ends(pairs, (*colours, colour)) for colour in free)


BARE = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "linearization_level": 0,
    "search_branching": cp_model.FIXED_SEARCH,
}

for easy in (2, 6, 10):
    model = cp_model.CpModel()
    colour = [model.new_int_var(0, 2, "") for _ in range(easy + 4)]
    for a, b in borders(easy):
        model.add(colour[a] != colour[b])
    model.add_decision_strategy(colour, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
    solver, status, log = run(model, **BARE)
    print(f"{easy:2} easy regions: the DFS meets {dead_ends(borders(easy)):5,} dead ends.", end=" ")
    print(f"CP-SAT meets {solver.num_conflicts}, and says {status}.")

# %% [markdown]
# The DFS's work doubles with each easy region, and CP-SAT's does not grow. (It calls a dead end a
# *conflict*, which is not quite lesson 4's use of the word.)
#
# It keeps the reasons for each deduction. At a dead end it follows them back to see what was really
# to blame, say the guesses p and q, and adds a new constraint: "not p, or not q". An "or" of
# literals is a **clause**, and this is a **learnt clause**. It propagates like any other
# constraint, so the mistake is not made again, and the search can jump back over all the guesses
# that had no part in it. The method comes from solvers for **SAT**, the problem of satisfying a set
# of clauses. Hence the name CP-SAT.
#
# ## Exercise: blame
#
# `reasons` maps each fact to the facts from which it was deduced. A guess has none. The facts in
# `clash` cannot all hold. Return the set of guesses that led to them. For example,
#
#     blame({"a": [], "b": [], "c": ["a"]}, ["a", "c"])
#
# is `{"a"}`, so the learnt clause is just "not a". (CP-SAT stops part of the way back, at a clause
# that is likely to be of use again, but the idea is the same.)


# %%
def blame(reasons, clash):
    raise NotImplementedError  # Your code here.


print(check("blame", blame))

# %% [markdown]
# ## Reading the search
#
# Solve the Sudoku with booleans again, with CP-SAT's defaults. A line such as `#3` is a better
# solution, and `#Bound` is a better bound. `best` is the best score so far, and `next` is the range
# in which a better one could still lie, so its far end is the bound. The line ends with what made
# the step.

# %%
solver, status, log = run(booleans)
show(log, "best:", "#Done")

# %% [markdown]
# The range closes from both ends, and when it is empty the solver has its proof. When a model of
# yours is slow, look at which end is stuck.
#
# | The log shows | The trouble is | Try |
# | --- | --- | --- |
# | no solution for a long time | finding any at all | more workers, a hint, or soft rules |
# | `best` still creeping | finding good ones | more workers, or more time |
# | `best` steady, the bound far off | the proof | more LP, redundant constraints, less symmetry |
#
# ## The LP
#
# Here is the third case: a sparse grid, with CP-SAT's defaults. We stop the solver by
# **deterministic time**, its own count of the work done, so that a faster computer gets no further.
# The log gives the size of the LP: a column is a variable, and a row is a constraint in use.

# %%
(sparse,) = cpmodel.generate(givens=14, seed=1)
model, x = build_model(sparse)


def try_sparse(name, **parameters):
    solver, status, log = run(model, max_deterministic_time=1, **parameters)
    assert status in ("OPTIMAL", "FEASIBLE")
    print(f"{name}: {status} after {solver.num_conflicts:,} conflicts,", end=" ")
    print(f"best {solver.objective_value:.0f}, bound {solver.best_objective_bound:.0f}")
    show(log, " rows, ")


try_sparse("Defaults")

# %% [markdown]
# It finds a good grid. What it cannot do is *prove* one best, for all its learning, and the log
# says why: the LP has no rows. It is not lesson 6's LP, and its bound is poor. Either of two
# changes mends that.

# %%
try_sparse("Level 2", linearization_level=2)
try_sparse("No presolve", cp_model_presolve=False)

# %% [markdown]
# So here presolve does harm! At the default `linearization_level`, 1, the LP has a column for a
# boolean only if it needs one, as when the boolean is in the objective. And it takes an exactly-one
# constraint whole only if all of its booleans have columns.
#
# As we wrote the model, all 729 are in the objective, so the LP gets the rules. Presolve rewrites
# the objective over far fewer booleans, as you saw above. That is a good step in itself, but now
# the LP loses the rules. Level 2 gives every boolean a column, whatever presolve has done.
#
# ## Several workers
#
# You had to know which parameter to set. Lesson 4b's workers spare you that. You might expect each
# to get a part of one tree, but mostly CP-SAT gives each the whole problem and different
# parameters. Such a mix is a **portfolio**. (If several workers hung in lesson 4b, skip this cell.)

# %%
solver, status, log = run(model, num_workers=8, max_time_in_seconds=60)
print("With 8 workers:", status)
show(log, "subsolvers: [", "#Done")

# %% [markdown]
# That is a proof with no tuning, even on a computer with fewer than eight cores. The portfolio
# includes `max_lp`, at level 2, and `no_lp`, at level 0. The names with `lns` in them do
# **large neighbourhood search**: they keep most of a good solution, and solve the rest again.
# Several workers may print `#Done`, since one's bound ends the search for all.
#
# The workers race, so the log differs from run to run. Left out, `num_workers` is the number of
# cores, and a small portfolio may have no `max_lp`. That is why lesson 4b asked for 8.
#
# ## Further reading
#
# - The CP-SAT Primer, by Dominik Krupke,
#   [Understanding the CP-SAT Log](https://github.com/d-krupke/cpsat-primer/blob/main/chapters/understanding_the_log.md),
#   block by block, and
#   [How CP-SAT Reasons](https://github.com/d-krupke/cpsat-primer/blob/main/chapters/search_core.md),
#   on learning, the LP and the portfolio in depth.
