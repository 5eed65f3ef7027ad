# %% [markdown]
# # 3c. Routes
#
# **The answer is an order of visits. How do you model who goes where, and what they carry?**
#
# ## A round trip
#
# *A courier leaves the depot, place 0, calls at four customers, and comes back. Which way round is
# shortest?*
#
# Take a boolean for each **leg**, "from a, go straight to b". One leg in and one out of each place
# is not enough, since that allows two separate loops. `add_circuit` demands a single one. It takes
# a list of `(a, b, literal)`, which OR-Tools calls arcs.

# %%
import math
from itertools import permutations

from ortools.sat.python import cp_model

from cpmodel.course import check, draw_routes

DEPOT = 0
PLACES = [(0, 0), (-1, 2), (1, 3), (4, 0), (9, 3)]  # kilometres east and north of the depot
CUSTOMERS = range(1, len(PLACES))


def km(a, b):
    return round(math.dist(PLACES[a], PLACES[b]))


def roads():
    model = cp_model.CpModel()
    leg = {(a, b): model.new_bool_var("") for a, b in permutations(range(len(PLACES)), 2)}
    arcs = [(a, b, leg[a, b]) for a, b in leg]
    distance = sum(km(a, b) * leg[a, b] for a, b in leg)
    return model, leg, arcs, distance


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


def show_routes(model, leg):
    """Solve the model, and follow each leg out of the depot until it leads back there."""
    solver = solved(model)
    driven = [pair for pair in leg if solver.value(leg[pair])]
    next_place = dict(driven)
    routes = [[a, b] for a, b in driven if a == DEPOT]
    for route in routes:
        while route[-1] != DEPOT:
            route.append(next_place[route[-1]])
    print("routes:", routes, "cost:", solver.objective_value)
    return draw_routes(PLACES, routes)


model, leg, arcs, distance = roads()
model.add_circuit(arcs)
model.minimize(distance)
show_routes(model, leg)

# %% [markdown]
# ## Places that may be skipped
#
# *A kilometre costs £1. For £6, a customer's parcel can go by post instead.*
#
# Give each customer an arc from itself to itself. When that arc's literal is true, the circuit
# leaves the place out. So the literal means "skipped", and is linked already.

# %%
model, leg, arcs, distance = roads()
skipped = {c: model.new_bool_var("") for c in CUSTOMERS}
loops = [(c, c, skipped[c]) for c in CUSTOMERS]
model.add_circuit(arcs + loops)
model.minimize(distance + 6 * sum(skipped.values()))
show_routes(model, leg)

# %% [markdown]
# Customer 4 is not worth the ride. The depot has no such arc, so the courier must go somewhere.
#
# ## Several vehicles
#
# *Forget the post. Two couriers are to share the calls.*
#
# `add_multiple_circuit` allows any number of loops, each through place 0. It takes the same arcs,
# those for skipping included. (But a plan that skips everybody may be called INFEASIBLE.) No
# variable says *which* courier takes a leg, so there is no symmetry to break. To count the
# couriers, count the legs that leave the depot.

# %%
model, leg, arcs, distance = roads()
model.add_multiple_circuit(arcs)
model.add(sum(leg[DEPOT, c] for c in CUSTOMERS) == 2)
model.minimize(distance)
show_routes(model, leg)

# %% [markdown]
# ## A quantity carried along
#
# *The couriers are collecting 3, 4, 2 and 1 kg from the four customers, and a bike carries 6 kg.*
#
# Now the longer route is too heavy. But how do we add up a route, when we do not know who is on it?
# We wish we had the load on the bike as it leaves each customer. That is lesson 3a's balance, with
# one change: which place comes before is a decision. So write a balance for *every* leg, and
# enforce it only if that leg is taken.

# %%
KILOS = {1: 3, 2: 4, 3: 2, 4: 1}
LIMIT = 6

load = {c: model.new_int_var(0, LIMIT, "") for c in CUSTOMERS}  # the domain keeps the limit
load[DEPOT] = 0  # a bike sets out empty
for a, b in leg:
    if b != DEPOT:
        model.add(load[b] == load[a] + KILOS[b]).only_enforce_if(leg[a, b])
show_routes(model, leg)

# %% [markdown]
# The legs *into* the depot have no balance. With one, a bike would have to come home as empty as it
# left, and there would be no solution.
#
# ## Two stops on one vehicle
#
# *Customers 2 and 4 must have the same courier.*
#
# No variable names the courier, so carry a name along each route, as we did the load. The route's
# first customer will do as its name, since no other route has that customer.

# %%
name = {c: model.new_int_var(1, max(CUSTOMERS), "") for c in CUSTOMERS}
for a, b in leg:
    if a == DEPOT:
        model.add(name[b] == b).only_enforce_if(leg[a, b])
    elif b != DEPOT:
        model.add(name[b] == name[a]).only_enforce_if(leg[a, b])
model.add(name[2] == name[4])
show_routes(model, leg)

# %% [markdown]
# ## Time: a courier may wait
#
# *One courier makes all the calls again, at a kilometre a minute. Customer 2 is at home only from
# minute 6 to minute 10.*
#
# That is a **time window**. Time is carried along a route too, but with `>=` in place of `==`: a
# call is made *no earlier* than the courier can get there.

# %%
LATEST = 6 + sum(km(a, b) for a, b in leg)  # time enough to wait, and to ride every leg

model, leg, arcs, distance = roads()
model.add_circuit(arcs)
time = {c: model.new_int_var(0, LATEST, "") for c in CUSTOMERS}
time[DEPOT] = 0
for a, b in leg:
    if b != DEPOT:
        model.add(time[b] >= time[a] + km(a, b)).only_enforce_if(leg[a, b])
model.add(time[2] >= 6)
model.add(time[2] <= 10)
model.minimize(distance)
show_routes(model, leg)

# %% [markdown]
# The courier rides the same 22 km as at first, and waits two minutes for customer 2. Now try `==`,
# which forbids waiting. The courier rides 28 km, only to be late enough, and that is "OPTIMAL".
#
# So the variables come from the answer: *how many* is an integer, *whether* is a boolean, *which*
# is either, *when* is a start time, and an *order* is a boolean for each leg. The rest are
# auxiliary, and each needs its link.
#
# ## Exercise
#
# **Deliveries.** A kitchen is at place 0, and has `vans` vans. Each may make one round trip,
# leaving at minute 0, or stay at home. The drive from a to b takes `minutes[a][b]`, which may
# differ from the drive back, and a stop takes no time. Every other place is a customer `c`, whom
# one van must reach by minute `due[c]`. A van may come home as late as it likes.
#
# The customers in the dict `refunds`, which is never all of them, may be skipped instead, at a cost
# of `refunds[c]`. A minute of driving costs 1. Make the total cost as small as possible. Return a
# dict like `leg`, with a decision for each pair `(a, b)` of different places.
#
# For `deliveries(MINUTES, {1: 5, 2: 3, 3: 4}, {3: 9}, 2)`, the least cost is 15.

# %%
MINUTES = [[0, 2, 3, 4], [3, 0, 2, 4], [2, 2, 0, 3], [3, 4, 3, 0]]


def deliveries(minutes, due, refunds, vans):
    raise NotImplementedError  # Your code here.


print(check("deliveries", deliveries))
