# %% [markdown]
# # 6. Changing the problem
#
# **The problem has changed. How much of your work must change with it?**
#
# A hand-written search is built around one question. A model is only a description, so a new
# question is usually a line or two. `build_model` gives a plain CP-SAT model that you can add to.

# %%
from ortools.sat.python import cp_model

import cpmodel
from cpmodel.cp import build_model

CELLS, DIGITS = range(81), range(1, 10)
(puzzle,) = cpmodel.generate(givens=12, seed=1)


def solved(model):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2  # lesson 4
    status = solver.solve(model)
    assert status == cp_model.OPTIMAL, solver.status_name(status)
    return solver


def start(weights=cpmodel.TARGET):
    model, x = build_model(puzzle, weights)
    return model, x, [sum(d * x[c, d] for d in DIGITS) for c in CELLS]


model, x, cells = start()
print("The highest score:", round(solved(model).objective_value))

# %% [markdown]
# ## Other weights, and the lowest score

# %%
DIAGONAL = range(0, 81, 10)
model, x, cells = start([1 if c in DIAGONAL else 0 for c in CELLS])
print("The largest sum on the diagonal:", round(solved(model).objective_value))

model, x, cells = start()
model.minimize(sum(weight * cell for weight, cell in zip(cpmodel.TARGET, cells)))
print("The lowest score:", round(solved(model).objective_value))

# %% [markdown]
# ## One more rule
#
# Let the diagonal hold each digit once, too. A new rule can only remove grids, so the optimum
# cannot rise.

# %%
model, x, cells = start()
for d in DIGITS:
    model.add_exactly_one(x[c, d] for c in DIAGONAL)
solver = solved(model)
print("With the diagonal rule:", round(solver.objective_value))
cpmodel.draw(puzzle, [solver.value(cell) for cell in cells], marked=DIAGONAL)

# %% [markdown]
# ## The same problem in disguise
#
# Every unit sums to 45. So adding 1 to the weights of a whole unit adds 45 to every score, and
# changes nothing that matters. Do that cleverly, and only 17 cells still have a weight:
#
#     score = 2745 + 2 × the corners + the rest of the 2 × 2 corner blocks + the centre
#
# Do not take that on trust. Ask the solver how small and how large the rest can be.

# %%
EDGE = (0, 1, 7, 8)
few = [int(c // 9 in EDGE and c % 9 in EDGE) + (c in (0, 8, 40, 72, 80)) for c in CELLS]

model, x = build_model((0,) * 81)
difference = sum((cpmodel.TARGET[c] - few[c]) * d * x[c, d] for c, d in x)
for aim in (model.minimize, model.maximize):
    aim(difference)
    print(f"{aim.__name__} the difference:", round(solved(model).objective_value))
cpmodel.draw((0,) * 81, marked=[c for c in CELLS if few[c]])

# %% [markdown]
# The least and the most are both 2745, so the identity holds for every Sudoku there is.
#
# ## Not Sudoku at all
#
# Four nurses share a week of three shifts a day. It is the same pattern: a boolean for each
# choice, exactly-one and at-most-one constraints, and a weighted sum.

# %%
NURSES, DAYS, SHIFTS = "ABCD", range(7), ["early", "late", "night"]
LIKES = {"A": [5, 1, 4], "B": [4, 2, 3], "C": [1, 5, 0], "D": [3, 3, 1]}  # by shift


def rota_model():
    model = cp_model.CpModel()
    works = {(n, day, s): model.new_bool_var("") for n in NURSES for day in DAYS for s in SHIFTS}
    for day in DAYS:
        for s in SHIFTS:
            model.add_exactly_one(works[n, day, s] for n in NURSES)  # a shift has one nurse
        for n in NURSES:
            model.add_at_most_one(works[n, day, s] for s in SHIFTS)  # one shift a day
    for n in NURSES:
        model.add(sum(works[n, day, s] for day in DAYS for s in SHIFTS) <= 6)  # a day off
        model.add(sum(works[n, day, "night"] for day in DAYS) <= 3)
    model.maximize(sum(LIKES[n][SHIFTS.index(s)] * works[n, day, s] for n, day, s in works))
    return model, works


def show(model, works):
    solver = solved(model)
    rota = {(day, s): n for (n, day, s), chosen in works.items() if solver.value(chosen)}
    for s in SHIFTS:
        print(f"{s:6}", *(rota[day, s] for day in DAYS))
    return rota


def liking(rota):
    return sum(LIKES[n][SHIFTS.index(s)] for (_, s), n in rota.items())


first_rota = show(*rota_model())
print("Liking:", liking(first_rota))

# %% [markdown]
# Little had to change, and nothing about *how* to search. That is the point of modelling.
#
# ## Exercise
#
# Nobody should work an early or a late shift on the day after a night. Add that rule. The check
# below uses no solver: write one like it for every model of your own.

# %%
model, works = rota_model()
# Your code here.

rota = show(model, works)
tired = [day for day in DAYS[:-1] if rota[day, "night"] in (rota[day + 1, s] for s in SHIFTS[:2])]
lost = liking(first_rota) - liking(rota)
print(f"Nights followed by a day shift: {len(tired)}. Liking lost: {lost}. Both can be 0.")
print("Correct" if not tired and lost == 0 else "Not yet")
