# %% [markdown]
# # 4. When a model is wrong
#
# **The solver gives a wrong answer, or none at all. How do you find out why?**
#
# A solver answers the question that you asked, whatever you meant. A model can be too loose, or too
# tight, or have the wrong objective. None of those raises an error.
#
# *Two talks share a room that is open for some hours. Start them as early as possible.* This model
# of that has a mistake. Do not hunt for it yet.

# %%
from itertools import product

from ortools.sat.python import cp_model

import cpmodel
from cpmodel.course import check

SOLVED = (cp_model.OPTIMAL, cp_model.FEASIBLE)  # the statuses that come with a solution


def new_solver():
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = 60
    solver.parameters.catch_sigint_signal = False
    return solver


def talks(lengths, hours):
    model = cp_model.CpModel()
    a = model.new_int_var(0, hours - lengths[0], "a")
    b = model.new_int_var(0, hours - lengths[1], "b")
    a_first = model.new_bool_var("")
    model.add(a + lengths[0] <= b).only_enforce_if(a_first)
    model.add(b + lengths[0] <= a).only_enforce_if(~a_first)
    model.minimize(a + b)
    return model, [a, b]


# %% [markdown]
# ## Test every answer
#
# First write the rules again, in plain Python, as a test of a finished answer. That is far easier
# than a model, since `if` and `or` work. Write it from the problem's words, not from your model.
#
# You could test the solver's answer with it. But that is one solution, and could never show that a
# model is too tight. So take a tiny instance, and try *every* answer on both. To ask the model
# about an answer, **fix** the decisions to those values, and see whether it has a solution.


# %%
def is_legal(starts, lengths, hours):
    a, b = starts
    a_end = a + lengths[0]
    b_end = b + lengths[1]
    in_time = a >= 0 and b >= 0 and a_end <= hours and b_end <= hours
    apart = a_end <= b or b_end <= a
    return in_time and apart


def allows(answer, lengths, hours):
    model, starts = talks(lengths, hours)
    for start, value in zip(starts, answer):
        model.add(start == value)
    solver = new_solver()
    status = solver.solve(model)
    assert status in (*SOLVED, cp_model.INFEASIBLE), solver.status_name(status)
    return status in SOLVED


for lengths in ([2, 2], [1, 2], [2, 1]):
    answers = list(product(range(5), repeat=2))
    legal = {answer for answer in answers if is_legal(answer, lengths, 4)}
    allowed = {answer for answer in answers if allows(answer, lengths, 4)}
    print(lengths, "too loose:", sorted(allowed - legal), "too tight:", sorted(legal - allowed))

# %% [markdown]
# Now we have examples, and in all of them the second talk comes first. Look at that line of the
# model: it uses the wrong talk's length. With equal lengths the mistake does not show at all, so
# test on many instances, of many shapes.
#
# `cpmodel.check_model` does this for you, and it is what has been checking your exercises. It holds
# your model against a **reference**: a model that you trust, however slow. Where there are too many
# solutions to list, it takes samples. For a model that is too tight, it quotes the lines that
# forbid a legal answer. For one that is too loose, it names the reference's rule that is broken.


# %%
def reference(lengths, hours):
    model = cp_model.CpModel()
    starts = []
    intervals = []
    for name, length in zip("ab", lengths):
        start = model.new_int_var(0, hours - length, name)
        starts.append(start)
        intervals.append(model.new_fixed_size_interval_var(start, length, ""))
    model.add_no_overlap(intervals).with_name("one talk at a time")
    model.minimize(sum(starts))
    return model, starts


print(cpmodel.check_model(talks, reference=reference, instances=[([1, 2], 4), ([2, 1], 4)]))

# %% [markdown]
# ## When there is no solution
#
# INFEASIBLE gives you no answer to look at. The model may be too tight, or people may really have
# asked for the impossible. Either way, you want to know *which* rules are to blame.
#
# Give each rule a switch: a boolean, with `only_enforce_if`. Then pass the switches as
# **assumptions**, literals that the solver takes as true for one solve. When it proves the model
# infeasible, it can say which of them its proof used. That set is a **core**. Any constraint can go
# behind a switch, such as the all-different here, and several can share one. Use one worker, and
# no objective.

# %%
model = cp_model.CpModel()
ann, bob, cat, dev = (model.new_int_var(9, 12, name) for name in ("ann", "bob", "cat", "dev"))

rules = {  # four interviews, of an hour each
    "one at a time": model.add_all_different([ann, bob, cat, dev]),
    "Ann is before Bob": model.add(ann < bob),
    "Dev is not first": model.add(dev != 9),
    "Bob is before Cat": model.add(bob < cat),
    "Cat starts by 11": model.add(cat <= 11),
    "Ann is not at 12": model.add(ann != 12),
    "Dev starts by 11": model.add(dev <= 11),
}
switch = {name: model.new_bool_var(name) for name in rules}
for name, constraint in rules.items():
    constraint.only_enforce_if(switch[name])


def core(model, switch, names):
    """Return some of the named rules that cannot hold together, or None if they all can."""
    model.clear_assumptions()
    model.add_assumptions([switch[name] for name in names])
    solver = new_solver()
    status = solver.solve(model)
    if status in SOLVED:
        return None
    assert status == cp_model.INFEASIBLE, solver.status_name(status)  # a time-out proves nothing
    used = solver.sufficient_assumptions_for_infeasibility()
    return [name for name in names if switch[name].index in used]


print(core(model, switch, list(rules)))

# %% [markdown]
# That is few enough to explain to a person: Ann, Bob and Cat take 9, 10 and 11, and so Dev has
# nowhere to go. Rules that cannot hold together are a **conflict**.
#
# ## A conflict is not a repair
#
# Dropping one rule of a conflict ends *that* conflict, but there may be others. A **repair** is a
# set of rules whose removal ends them all. To find a smallest one, make the rules soft: assume
# nothing, and keep as many switches on as possible. Weights would say which rules matter most.

# %%
model.clear_assumptions()
model.maximize(sum(switch.values()))
solver = new_solver()
assert solver.solve(model) in SOLVED
print("Drop:", [name for name in rules if not solver.value(switch[name])])
print("Then:", {str(person): solver.value(person) for person in (ann, bob, cat, dev)})

# %% [markdown]
# ## Make a conflict minimal
#
# A proof may take a detour, so a core can hold more than it needs. Try it without each rule in
# turn, and leave the rule out if the rest still cannot hold. What is left is **minimal**: drop any
# one more, and the others can hold. (Books call it a minimal unsatisfiable subset, or MUS.)
#
# This puzzle has no completion, although no two of its givens clash. We trust the rules of Sudoku
# and doubt the givens, so only those get switches. The marked cells are a minimal conflict.


# %%
def minimal_conflict(model, switch):
    conflict = core(model, switch, list(switch))
    if conflict is None:
        return []
    for name in list(conflict):
        rest = [other for other in conflict if other != name]
        if core(model, switch, rest) is not None:
            conflict = rest
    return conflict


(puzzle,) = cpmodel.generate("infeasible", givens=30, seed=3)
model = cp_model.CpModel()
cells = [model.new_int_var(1, 9, "") for _ in range(81)]
for unit in cpmodel.UNITS:
    model.add_all_different(cells[c] for c in unit)
switch = {c: model.new_bool_var("") for c in range(81) if puzzle[c]}
for c in switch:
    model.add(cells[c] == puzzle[c]).only_enforce_if(switch[c])

first_core = core(model, switch, list(switch))
conflict = minimal_conflict(model, switch)
print(f"Of {len(switch)} givens, the core has {len(first_core)}, and needs only {len(conflict)}.")
cpmodel.draw(puzzle, marked=conflict)

# %% [markdown]
# If your model refuses a legal answer, fix the decisions to it: a conflict shows the wrong rule.
#
# ## Exercises
#
# **Team.** Pick exactly `size` people, with the most skill in total. Two `rivals` cannot both be
# picked. For each `(junior, mentor)` in `mentors`, the junior can be picked only if the mentor is.
# This model has three mistakes. Find each from the check's examples, before you study the code.


# %%
def team(skills, size, rivals, mentors):
    model = cp_model.CpModel()
    picked = [model.new_bool_var(f"picked[{p}]") for p in range(len(skills))]
    model.add(sum(picked) <= size)
    for a, b in rivals:
        model.add(picked[a] != picked[b])
    for junior, mentor in mentors:
        model.add_implication(picked[mentor], picked[junior])
    model.maximize(sum(skills[p] * picked[p] for p in range(len(skills))))
    return model, picked


print(check("team", team))

# %% [markdown]
# **Timetable.** A school has `count` exams, numbered from 0, and only `slots` time slots. Each pair
# `(a, b)` in `pairs` is a rule: a student sits both exams, so they need different slots. Return a
# minimal conflict, as a list of positions in `pairs`, or `[]` if the rules can all hold. You may
# call the lesson's functions.


# %%
def timetable_conflict(count, slots, pairs):
    raise NotImplementedError  # Your code here.


print(check("timetable", timetable_conflict))

# %% [markdown]
# **Repair.** Return a list of the fewest cells whose givens must be removed for the puzzle to have
# a completion. It may be empty, and it may need several.


# %%
def repair(puzzle):
    raise NotImplementedError  # Your code here.


print(check("repair", repair))
