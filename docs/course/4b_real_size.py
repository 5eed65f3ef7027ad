# %% [markdown]
# # 4b. Too large to prove
#
# **Your model is right, but the solver does not finish. What can you still get from it?**
#
# Here is lesson 3c's model for couriers with loads, on a random town, with any number of bikes.

# %%
import math
from itertools import pairwise, permutations
from random import Random

from ortools.sat.python import cp_model

from cpmodel.course import draw_routes

random = Random(1)
PLACES = [(50, 50)] + [(random.randint(0, 100), random.randint(0, 100)) for _ in range(100)]
KILOS = [0] + [random.randint(1, 9) for _ in range(100)]
DEPOT = 0
LIMIT = 30


def km(a, b):
    return round(math.dist(PLACES[a], PLACES[b]))


def couriers(count):
    """Build the model for the first `count` customers."""
    model = cp_model.CpModel()
    leg = {(a, b): model.new_bool_var("") for a, b in permutations(range(count + 1), 2)}
    model.add_multiple_circuit([(a, b, leg[a, b]) for a, b in leg])
    load = [0] + [model.new_int_var(0, LIMIT, "") for _ in range(count)]
    for a, b in leg:
        if b != DEPOT:
            model.add(load[b] == load[a] + KILOS[b]).only_enforce_if(leg[a, b])
    model.minimize(sum(km(a, b) * leg[a, b] for a, b in leg))
    return model, leg, load


# %% [markdown]
# ## A time limit, the bound and the gap
#
# Always set a time limit. When it runs out, FEASIBLE is no failure: the solver has a legal plan,
# and lacks only the proof. It also has a **bound**, a cost that it has proved no plan can beat. The
# optimum lies between the two. Their distance is the **gap**, shown here as a share of the cost.


# %%
def solve(model, leg, seconds, workers):
    """Print how far the solver gets, and draw the best plan that it finds."""
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = workers
    solver.parameters.catch_sigint_signal = False
    status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        print(solver.status_name(status), "with no plan")
        return None
    cost = solver.objective_value
    bound = solver.best_objective_bound
    gap = (cost - bound) / cost
    print(f"{solver.status_name(status)}: cost {cost:.0f}, bound {bound:.0f}, gap {gap:.1%}")

    driven = [pair for pair in leg if solver.value(leg[pair])]
    next_place = dict(driven)
    routes = [[a, b] for a, b in driven if a == DEPOT]
    for route in routes:
        while route[-1] != DEPOT:
            route.append(next_place[route[-1]])
    return draw_routes(PLACES[: len(next_place)], routes)


model, leg, load = couriers(30)
solve(model, leg, seconds=5, workers=1)

# %% [markdown]
# The gap is large. But it is only the *most* that you could still save, and often it is the bound
# that is poor. (The clock stops these runs, so your figures will differ.)
#
# ## Several workers
#
# A **worker** is a search that runs at the same time as others. Each goes about it in its own way,
# and they share their plans and bounds. This course uses one, so that its runs repeat. For real
# work, ask for 8, even if you have fewer cores: a smaller team may lack the search that you need.
#
# (On a Mac with Apple silicon, OR-Tools 9.15 is
# [reported to hang](https://github.com/google/or-tools/issues/5119) with several workers if pyarrow
# is installed. If the next cell never ends, restart, and use one worker or uninstall pyarrow.)

# %%
solve(model, leg, seconds=10, workers=8)

# %% [markdown]
# Expect a much smaller gap, or on a fast computer even a proof. That is mostly because the bound
# has risen: the first plan was better than we could tell.
#
# ## A hint
#
# With 100 customers, a few seconds may give a poor plan, or UNKNOWN and no plan at all.

# %%
model, leg, load = couriers(100)
picture = solve(model, leg, seconds=5, workers=1)

# %% [markdown]
# Yet a fair plan is easy to make: always ride to the nearest customer whose parcel still fits. Give
# that to the solver as a **hint**, a solution to start from. Yesterday's plan would do too. A hint
# is no constraint, so a bad one cannot cut off the optimum. It works best when it is legal, and
# gives a value for *every* variable.

# %%
waiting = set(range(1, 101))
planned = set()  # the legs of our plan
while waiting:
    route = [DEPOT]
    kilos = 0
    while fitting := [c for c in waiting if kilos + KILOS[c] <= LIMIT]:
        nearest = min(fitting, key=lambda c: km(route[-1], c))
        route.append(nearest)
        waiting.remove(nearest)
        kilos += KILOS[nearest]
        model.add_hint(load[nearest], kilos)
    planned.update(pairwise([*route, DEPOT]))
for pair in leg:
    model.add_hint(leg[pair], pair in planned)

print("The hint costs", sum(km(a, b) for a, b in planned))
solve(model, leg, seconds=5, workers=1)

# %% [markdown]
# Once the solver has taken in the hint, its plan is at least that good. A hint helps to find plans,
# and seldom to prove them. So report such a result as it is: the plan, its cost, and the gap.
#
# Now try eight workers and a minute, with the hint and without. How small can you make the gap? How
# many customers can you have, and still get OPTIMAL? Part Two shows where bounds come from.
