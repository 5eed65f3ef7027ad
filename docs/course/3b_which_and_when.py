# %% [markdown]
# # 3b. Which, and when
#
# **The answer is a choice, or a timetable. How do you hold that in variables?**

# %%
from itertools import combinations, pairwise

from ortools.sat.python import cp_model

from cpmodel.course import check, draw_schedule


def solved(model):
    """Return a solver that holds the best solution that it found."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = 60
    solver.parameters.catch_sigint_signal = False
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.FEASIBLE), solver.status_name(status)
    if status == cp_model.FEASIBLE:
        print("Out of time, so this solution may not be the best. Lesson 4b says what to do.")
    return solver


# %% [markdown]
# ## Which one? An integer, or a row of booleans
#
# *Five parcels weigh 4, 3, 3, 2 and 2 kg. A cargo bike carries 7 kg. Use the fewest bikes.*
#
# The answer is a bike for each parcel. There are two ways to hold such a choice.
#
# | Variables | Easy to say | Hard to say |
# | --- | --- | --- |
# | an integer, `bike[parcel]` | same, different, earlier, later | a total for one bike |
# | booleans, `on[parcel, bike]`, exactly one true | totals, counts and costs | order |
#
# Our rule is about a bike's total, so booleans it is. You can have both: the formula
# `sum(b * on[parcel, b] for b in BIKES)` is the integer, as it was for the digits in lesson 1. We
# do not know how many bikes we need, so we offer enough, with a boolean for whether each is used.

# %%
KILOS = [4, 3, 3, 2, 2]
LIMIT = 7
PARCELS = range(5)
BIKES = range(5)

model = cp_model.CpModel()
on = {(p, b): model.new_bool_var("") for p in PARCELS for b in BIKES}
used = [model.new_bool_var("") for b in BIKES]
bike_of = []
for p in PARCELS:
    model.add_exactly_one(on[p, b] for b in BIKES)
    bike_of.append(sum(b * on[p, b] for b in BIKES))
for b in BIKES:
    model.add(sum(KILOS[p] * on[p, b] for p in PARCELS) <= LIMIT)
    for p in PARCELS:
        model.add_implication(on[p, b], used[b])  # the link
model.minimize(sum(used))

solver = solved(model)
print("Each parcel's bike:", [solver.value(bike) for bike in bike_of])

# %% [markdown]
# ## Symmetry
#
# The bikes are all alike, so swapping two of them gives the same plan under other numbers. That is
# a **symmetry**. There are just two best plans: the 4 kg parcel travels with one 3 kg parcel, or
# with the other. But there are 5 × 4 ways to number two bikes, so the model has 40 best solutions.
# A solver that must rule out a plan may have to rule out all its copies too. To **break** the
# symmetry, add rules that keep one copy.

# %%
for earlier, later in pairwise(used):
    model.add_implication(later, earlier)  # the lowest numbers go first: 4 best solutions remain
model.add(bike_of[0] == 0)  # the first parcel is on bike 0: 2 remain

solver = solved(model)
print("With one copy kept:", [solver.value(bike) for bike in bike_of])

# %% [markdown]
# These rules cut off legal solutions on purpose, so take care that a copy of every plan survives.
# They would be wrong if the bikes differed. It would be wrong, too, to go on and put the second
# parcel on bike 1: that is no mere numbering, since it keeps the two parcels apart.
#
# ## Exercise
#
# **Exams.** A school has `count` exams, numbered from 0. Each list in `students` is the exams that
# one student sits. Every exam needs a time slot, and slots 1 to `count` are on offer. A slot can
# hold any number of exams, but nobody can sit two at once. Use as few slots as possible. Return the
# slot of each exam. (This problem is known as graph colouring.)
#
# You may break symmetry, if you like. The check ignores the slots' numbers, and looks only at which
# exams share one.
#
# `exams(5, [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]])` needs 3 slots.


# %%
def exams(count, students):
    raise NotImplementedError  # Your code here.


print(check("exams", exams))

# %% [markdown]
# ## When? Either one first, or the other
#
# *Three jobs take 4, 1 and 2 hours on one printer, and their files arrive at hours 0, 1 and 2. Each
# customer waits until their job ends. Make the sum of the ending times as small as possible.*
#
# The answer is a start time for each job. What could be wrong? Two jobs might overlap. So for each
# pair, **either** a ends before b starts **or** b ends before a starts, and one boolean chooses.

# %%
HOURS = [4, 1, 2]
ARRIVES = [0, 1, 2]
JOBS = range(3)
HORIZON = max(ARRIVES) + sum(HOURS)  # late enough for any sensible plan


def printer():
    model = cp_model.CpModel()
    start = [model.new_int_var(ARRIVES[j], HORIZON - HOURS[j], "") for j in JOBS]
    end = [start[j] + HOURS[j] for j in JOBS]
    return model, start, end


def chart(model, start, rows):
    solver = solved(model)
    starts = [solver.value(start[j]) for j in JOBS]
    print("starts:", starts, "objective:", solver.objective_value)
    return draw_schedule((rows[j], starts[j], HOURS[j], f"job {j}") for j in JOBS)


model, start, end = printer()
for a, b in combinations(JOBS, 2):
    a_first = model.new_bool_var("")
    model.add(end[a] <= start[b]).only_enforce_if(a_first)
    model.add(end[b] <= start[a]).only_enforce_if(~a_first)
model.minimize(sum(end))
chart(model, start, ["printer"] * 3)

# %% [markdown]
# The printer does best to stand idle for the first hour, which few people would think of.
#
# ## Intervals
#
# That pattern is so common that CP-SAT has it built in. An **interval** is a start and a length,
# and `add_no_overlap` keeps a list of them apart. It says in one constraint what took us one
# boolean for every pair, and the optimum is the same.

# %%
model, start, end = printer()
intervals = [model.new_fixed_size_interval_var(start[j], HOURS[j], "") for j in JOBS]
model.add_no_overlap(intervals)
model.minimize(sum(end))
print("objective:", solved(model).objective_value)

# %% [markdown]
# A constraint that says a whole pattern at once, as `add_no_overlap` and `add_all_different` do, is
# a **global constraint**. Look for one before you build your own.
#
# ## Sharing: when several may overlap
#
# *The printer is replaced by a crew of 4 people. The same three jobs need 2, 3 and 1 of them.
# Finish the last job as early as possible.*
#
# `add_cumulative` takes the intervals, the **demand** of each, and a **capacity**. At every moment,
# the demands of the jobs that are running add up to at most the capacity. The time at which the
# last job ends is the **makespan**.

# %%
PEOPLE = [2, 3, 1]

model, start, end = printer()
intervals = [model.new_fixed_size_interval_var(start[j], HOURS[j], "") for j in JOBS]
model.add_cumulative(intervals, PEOPLE, 4)
makespan = model.new_int_var(0, HORIZON, "")
model.add_max_equality(makespan, end)
model.minimize(makespan)
chart(model, start, [f"needs {people} of 4" for people in PEOPLE])

# %% [markdown]
# Jobs 0 and 1 would need 5 people together, so they take turns. Job 2 fits beside either.
#
# | To say | Write |
# | --- | --- |
# | job b waits for job a | `model.add(start[b] >= end[a])` |
# | an interval only if `p` | `model.new_optional_fixed_size_interval_var(start, hours, p, "")` |
# | only these combinations | `model.add_allowed_assignments([a, b], [(1, 2), (4, 1)])` |
# | seats `a` and `b` are side by side | the same, listing each pair of neighbours both ways round |
#
# An interval cannot start at a sum of booleans, such as `bike_of[0]`. Make an integer variable for
# its start, and link the two with `model.add(start == formula)`.
#
# For one aim and then another, solve for the first. Keep what you won, as in
# `model.add(makespan == round(solver.objective_value))`, and then solve for the second. The `round`
# is needed because `objective_value` is a float, and a constraint takes only whole numbers.
#
# ## Exercise
#
# **Job shop.** Each job in a workshop is a list of steps, to be done in that order. A step
# `(machine, hours)` needs that machine for so many hours, without a break. The machines are
# numbered from 0, all have work, and each does one step at a time. Jobs may differ in length, and
# may come back to a machine. Steps start on the hour, from hour 0, and all must be over by hour
# `deadline`. Finish the last one as early as possible. Return the start of every step, in one flat
# list: the first job's steps, then the second's, and so on.
#
# With a deadline of 14, the three jobs below can be done in 9 hours. Draw that with
# `draw_schedule`, with a row for each machine. In the check, a step may take thousands of hours.

# %%
THREE_JOBS = [[(0, 2), (1, 4), (2, 1)], [(1, 3), (2, 2), (0, 3)], [(2, 4), (0, 1), (1, 2)]]


def job_shop(jobs, deadline):
    raise NotImplementedError  # Your code here.


print(check("job shop", job_shop))

# %% [markdown]
# ## Further reading
#
# - OR-Tools,
#   [Scheduling recipes](https://github.com/google/or-tools/blob/stable/ortools/sat/docs/scheduling.md):
#   intervals whose length is a variable, and intervals that may be left out.
