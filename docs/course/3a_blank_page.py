# %% [markdown]
# # 3a. From a blank page
#
# **You have a problem in words, and nothing else. Where do the variables come from?**
#
# Ask four questions, in this order, and answer them in words before you write any code.
#
# 1. What would I hand back as the answer? Those are the decisions.
# 2. What could be wrong with an answer? Each such thing is a constraint.
# 3. Which of two answers is better? That is the objective.
# 4. Is any of that hard to say with the decisions alone? Then add a variable for the thing that you
#    wish you had, and **link** it to them by constraints. It is called an **auxiliary** variable.

# %%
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
# ## How many? Whole numbers only
#
# *A joiner has 8.7 m of oak. A stool takes 1.15 m and earns £12, and a shelf takes 0.58 m and earns
# £5. What should she make?*
#
# The answer is two counts, so those are the variables. But CP-SAT's constraints take only whole
# numbers. Change the unit, here to centimetres, on *both* sides. Use `round`, and never `int`: a
# computer's decimals are slightly off, and `int` rounds down. (The objective may have decimals.)

# %%
print("1.15 m is", 100 * 1.15, "cm. int gives", int(100 * 1.15), "and round", round(100 * 1.15))

OAK = round(100 * 8.7)
STOOL = round(100 * 1.15)
SHELF = round(100 * 0.58)

model = cp_model.CpModel()
# Work each domain out from the data. One that is too small silently loses solutions.
stools = model.new_int_var(0, OAK // STOOL, "stools")
shelves = model.new_int_var(0, OAK // SHELF, "shelves")
model.add(STOOL * stools + SHELF * shelves <= OAK)
model.maximize(12 * stools + 5 * shelves)

solver = solved(model)
print("stools:", solver.value(stools), "shelves:", solver.value(shelves))
print("earns:", solver.objective_value)

# %% [markdown]
# ## Linking: a cost for starting at all
#
# *To make any stools, she must hire a lathe for £20.*
#
# That is a **fixed charge**: the same for one stool as for seven. No multiple of `stools` says so.
# We wish we had a boolean, "she hires the lathe", so we make one. See what happens before it is
# linked.

# %%
lathe = model.new_bool_var("lathe")
model.maximize(12 * stools + 5 * shelves - 20 * lathe)


def report(title):
    solver = solved(model)
    plan = {variable.name: solver.value(variable) for variable in (stools, shelves, lathe)}
    print(title, plan, "earns:", solver.objective_value)


report("Not linked:")
model.add(stools == 0).only_enforce_if(~lathe)
report("Linked:    ")

# %% [markdown]
# A variable's name means nothing to the solver. Until a constraint said otherwise, it made stools
# with no lathe. Whenever you add a variable, ask: *what stops it from lying?*
#
# Books often write this link as `stools <= M * lathe`, where M is the most stools that there could
# be. That is called **big-M**, and works here too.
#
# The same boolean can set a smallest batch. For "no stools, or at least three", keep the link and
# add `model.add(stools >= 3).only_enforce_if(lathe)`.
#
# ## What is left over? One week leads to the next
#
# *She has orders for 2, 1 and 7 shelves in the next three weeks, and can make 4 a week. She has 1
# in stock. Each shelf in stock at the end of a week costs £1 to store. When should she make them?*
#
# The answer is a count for each week. We wish we had the stock at the end of each week, so we make
# it a variable. Its link is a **balance**: what there was, plus what came in, less what went out.

# %%
ORDERS = [2, 1, 7]
WEEKLY = 4
AT_FIRST = 1
MOST_STOCK = AT_FIRST + WEEKLY * len(ORDERS)

model = cp_model.CpModel()
make = [model.new_int_var(0, WEEKLY, "") for _ in ORDERS]
stock = [model.new_int_var(0, MOST_STOCK, "") for _ in ORDERS]
before = AT_FIRST
for week, ordered in enumerate(ORDERS):
    model.add(stock[week] == before + make[week] - ordered)
    before = stock[week]
model.minimize(sum(stock))

solver = solved(model)
print("make: ", [solver.value(count) for count in make])
print("stock:", [solver.value(count) for count in stock])

bars = []  # each has a row, a start, a length and a label
for row, counts in {"make": make, "deliver": ORDERS, "store": stock}.items():
    for week, count in enumerate(counts):
        if solver.value(count):
            bars.append((row, week, 1, f"{row} {solver.value(count)}"))
draw_schedule(bars)

# %% [markdown]
# A chart like that, with time from left to right, is a **Gantt chart**. Its three weeks show her
# working ahead for the big order. No constraint says "meet every order": the stock's domain keeps
# it from going below 0, and that is enough.
#
# The stock could be a running total instead, with no variable. But beware: `+=` changes a sum in
# place, as it does a list. After `earlier = total` and `total += c`, `earlier` has `c` in it too.
# Write `total = total + c`, which makes a new sum.
#
# ## When it is not linear
#
# For a product, a quotient or a look-up, do as for `max`: make a variable `y`, and tie it.
#
# | To say | Write |
# | --- | --- |
# | `y = costs[i]`, where `i` is a variable | `model.add_element(i, costs, y)` |
# | `y = a * b`, both variables | `model.add_multiplication_equality(y, [a, b])` |
# | `y` is `a` divided by 3, rounded toward 0 | `model.add_division_equality(y, a, 3)` |
# | `y` is the remainder of that | `model.add_modulo_equality(y, a, 3)` |
# | an average of at least 5 | multiply it out: `sum(values) >= 5 * count` |
#
# Division and modulo agree with Python's `//` and `%` so long as nothing is negative. For -7 and 3,
# Python rounds down, and gives -3 with the remainder 2. CP-SAT gives -2 with the remainder -1. So
# for "three days earlier" in a week that repeats, take `day + 4` modulo 7, and not `day - 3`.
#
# ## Exercise
#
# Now the page is blank. Return a model and the decisions that are asked for. They may be variables
# or formulas, and what other variables you use is up to you. When your model is correct, solve the
# example with `solved`, and print the answer as its owner would want to see it.
#
# **Bakery.** A baker makes cakes by the whole tray. A tray of cake `i` earns `profits[i]` pounds
# and takes `hours[i]` of the oven, which is free for `oven` hours in all. Those numbers have up to
# two decimal places. To bake any of cake `i`, she must hire its tins for `charges[i]` pounds. She
# can sell at most `most` trays of each cake. Make her the most money. Return the number of trays of
# each cake.
#
# For `bakery([4.5, 7.25], [0.5, 0.75], [3, 10], 3, 4)`, the best is £19.


# %%
def bakery(profits, hours, charges, oven, most):
    raise NotImplementedError  # Your code here.


print(check("bakery", bakery))
