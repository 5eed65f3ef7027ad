# %% [markdown]
# # 2. Logic
#
# **How do you say "if", "or" and "the largest" about values that nobody knows yet?**
#
# Take two cells, a and b, and try to say such things in plain Python.

# %%
from itertools import pairwise, product

from ortools.sat.python import cp_model

import cpmodel
from cpmodel.course import check

model = cp_model.CpModel()
a = model.new_int_var(1, 9, "a")
b = model.new_int_var(1, 9, "b")


def attempt(title, say_it):
    try:
        say_it()
    except (NotImplementedError, TypeError) as error:
        print(f"{title}: {error}")


attempt("if", lambda: model.add(b == 1 if a > 5 else b == 2))
attempt("or", lambda: model.add(a == 1 or b == 1))
attempt("max", lambda: model.minimize(max(a, b)))

# %% [markdown]
# All three fail, and for one reason. Python runs *now*, while the model is being built, and must
# know now whether `a > 5`. But `a` gets its value *later*, from the solver. The same goes for
# `and`, `not`, `min`, `abs`, `any` and `1 <= a <= 5`. An `if` on your *data*, such as `if given`,
# is fine.
#
# Some cases are worse, because they give no error. Asked whether `a == b`, Python answers that they
# are two different variables, and so half of this rule silently vanishes. `a != b` and `a == b + 1`
# have the same trap.

# %%
print(a == b or a == 1)

# %% [markdown]
# So logic must be said with constraints. To see exactly what each one means, we will have the
# solver list every solution of a tiny model. It calls `on_solution_callback` for each.


# %%
class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables):
        super().__init__()
        self.variables = variables
        self.found = set()

    def on_solution_callback(self):
        self.found.add(tuple(self.value(variable) for variable in self.variables))


def new_solver():
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = 60
    solver.parameters.catch_sigint_signal = False
    return solver


def solutions(model, variables):
    """Return every set of values that these variables can take, in a model with no objective."""
    solver = new_solver()
    solver.parameters.enumerate_all_solutions = True
    collector = Collector(variables)
    if solver.solve(model, collector) not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        print("The solver did not finish, so there may be more solutions than these.")
    return sorted(collector.found)


# %% [markdown]
# ## Logic on booleans
#
# `~p` is "not p". A boolean, or its negation, is called a **literal**, and each of these
# constraints takes literals. Predict each line before you run the cell.

# %%
rules = {
    "p or q": lambda: model.add_bool_or([p, q]),
    "p and not q": lambda: model.add_bool_and([p, ~q]),
    "not both": lambda: model.add_at_most_one([p, q]),
    "just one": lambda: model.add_exactly_one([p, q]),
    "if p then q": lambda: model.add_implication(p, q),
    "if p then not q": lambda: model.add_implication(p, ~q),
}
for words, add_rule in rules.items():
    model = cp_model.CpModel()
    p = model.new_bool_var("p")
    q = model.new_bool_var("q")
    add_rule()
    print(f"{words:16} (p, q) =", *solutions(model, [p, q]))

# %% [markdown]
# An **implication**, "if p then q", forbids only p without q. When p is false it says nothing.
#
# ## A comparison is not a literal
#
# So is "a is 1, or b is 1" just `add_bool_or`? And `only_enforce_if` makes a constraint apply only
# when a literal is true, so is that our "if"? Nearly everybody tries these.

# %%
model = cp_model.CpModel()
a = model.new_int_var(1, 4, "a")
b = model.new_int_var(1, 4, "b")

attempt("or", lambda: model.add_bool_or([a == 1, b == 1]))
attempt("if", lambda: model.add(b == 1).only_enforce_if(a >= 3))

# %% [markdown]
# Remember that error. `a >= 3` is a rule, waiting for `model.add` to demand it. It is no variable,
# so it has no value of 0 or 1: it cannot be negated, counted, or used as a literal. (A line
# that fails can leave half a constraint behind. So after an error, start again from a new model.)
#
# ## Indicators
#
# To use logic on a comparison, give it a boolean of its own: an **indicator**. Let `big` stand for
# "a is at least 3".

# %%
model = cp_model.CpModel()
a = model.new_int_var(1, 4, "a")
big = model.new_bool_var("big")

model.add(a >= 3).only_enforce_if(big)
print("One direction:   (a, big) =", *solutions(model, [a, big]))

model.add(a < 3).only_enforce_if(~big)
print("Both directions: (a, big) =", *solutions(model, [a, big]))

# %% [markdown]
# Look at (3, 0) and (4, 0) in the first line. With one direction, `big` may be false although a is
# big: it is an implication again. If you mean "exactly when", **say both directions**.
#
# Now our "if" can be said: `model.add(rule).only_enforce_if(big)`. Given a list, as in
# `only_enforce_if([p, ~q])`, the constraint applies when all of them are true.
#
# ## Or
#
# Now for some Sudoku variants. Here is lesson 1's model with integers, as a function, and a way to
# solve it.

# %%
(puzzle,) = cpmodel.generate(givens=24, seed=1)


def sudoku():
    model = cp_model.CpModel()
    # A blank is 0, so it gets the domain 1 to 9. A given gets only its own digit.
    cells = [model.new_int_var(given or 1, given or 9, "") for given in puzzle]
    for unit in cpmodel.UNITS:
        model.add_all_different(cells[c] for c in unit)
    score = sum(weight * cell for weight, cell in zip(cpmodel.TARGET, cells))
    model.maximize(score)
    return model, cells, score


def best_values(model, variables):
    solver = new_solver()
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.FEASIBLE), solver.status_name(status)
    if status == cp_model.FEASIBLE:
        print("Out of time, so this solution may not be the best. Lesson 4b says what to do.")
    return [solver.value(variable) for variable in variables]


# %% [markdown]
# The first variant: in each of some pairs of cells, the digits must add up to 5 *or* to 10. Give
# each alternative an indicator, and require one of them. One direction is enough here: a true
# indicator forces its sum, and a false one is never used to conclude anything.

# %%
PAIRS = [(14, 15), (43, 44), (69, 70)]

model, cells, score = sudoku()
for left, right in PAIRS:
    five = model.new_bool_var("five")
    ten = model.new_bool_var("ten")
    model.add(cells[left] + cells[right] == 5).only_enforce_if(five)
    model.add(cells[left] + cells[right] == 10).only_enforce_if(ten)
    model.add_bool_or([five, ten])

grid = best_values(model, cells)
print("Sums:", [grid[left] + grid[right] for left, right in PAIRS])
cpmodel.draw(puzzle, grid, marked=[c for pair in PAIRS for c in pair])

# %% [markdown]
# ## Counting
#
# The second variant: the diagonal must hold *exactly two* digits of 6 or more. Add up indicators
# to count. What happens if we leave out a direction?

# %%
DIAGONAL = range(0, 81, 10)  # r1c1, r2c2, and so on

for both_directions in (False, True):
    model, cells, score = sudoku()
    high = [model.new_bool_var("high") for c in DIAGONAL]
    for c, is_high in zip(DIAGONAL, high):
        model.add(cells[c] >= 6).only_enforce_if(is_high)
        if both_directions:
            model.add(cells[c] < 6).only_enforce_if(~is_high)
    model.add(sum(high) == 2)

    digits = best_values(model, [cells[c] for c in DIAGONAL])
    count = sum(digit >= 6 for digit in digits)
    print(f"{both_directions=}: {digits} has {count} high digits")

# %% [markdown]
# The wrong model gives no error, and calls its answer OPTIMAL. A solver finds every loophole.
#
# ## The largest, and making it small
#
# For `max`, `min` and `abs`, make a new variable and tie it to the others, with
# `add_max_equality`, `add_min_equality` or `add_abs_equality`. Its domain must have room for every
# value that it could need.
#
# The third variant: make the diagonal smooth, so that its largest step from one cell to the next is
# as small as possible. Such an objective is called **min-max**. It is the usual way to be fair:
# make the worst case as good as it can be.

# %%
model, cells, score = sudoku()
steps = []
for upper, lower in pairwise(DIAGONAL):
    step = model.new_int_var(0, 8, "step")
    model.add_abs_equality(step, cells[upper] - cells[lower])
    steps.append(step)

largest = model.new_int_var(0, 8, "largest")
model.add_max_equality(largest, steps)
model.minimize(largest)

digits = best_values(model, [cells[c] for c in DIAGONAL])
print("The diagonal:", digits)
print("Its steps:   ", [abs(upper - lower) for upper, lower in pairwise(digits)])

# %% [markdown]
# ## Soft rules
#
# A rule that must hold is **hard**. A **soft** rule is a wish: it may be broken, at a cost. Give it
# a boolean `broken`, enforce it unless that is true, and put a **penalty** for it in the objective.
#
# The last variant: we would like every digit on the diagonal to be 4 or less. How many wishes come
# true depends on what each is worth to us.

# %%
for penalty in (0, 3, 100):
    model, cells, score = sudoku()
    broken = [model.new_bool_var("broken") for c in DIAGONAL]
    for c, is_broken in zip(DIAGONAL, broken):
        model.add(cells[c] <= 4).only_enforce_if(~is_broken)
    model.maximize(score - penalty * sum(broken))

    grid = best_values(model, cells)
    count = sum(grid[c] > 4 for c in DIAGONAL)
    print(f"penalty {penalty:3}: {count} wishes broken, score {cpmodel.score(grid)}")

# %% [markdown]
# A higher penalty trades score for wishes. One direction was enough again, because the objective
# does the rest: the solver will not pay for a wish that it has kept.
#
# A **reward** is the other way round. The solver wants its boolean to be true, so say what it takes
# to earn it: "if `earned`, then p and q". With only "if p and q, then `earned`", the solver takes
# every reward for nothing.
#
# | To say | Write |
# | --- | --- |
# | if p, then a rule | `model.add(rule).only_enforce_if(p)` |
# | if one rule, then another | an indicator p for the first, in both directions; then as above |
# | one rule or another | an indicator for each, and `add_bool_or` |
# | how many rules hold | an indicator for each, in both directions, and `sum` |
# | the largest | a new variable, and `add_max_equality` |
# | preferably | a boolean for breaking the rule, with a penalty in the objective |
# | a reward if p and q | `model.add_bool_and([p, q]).only_enforce_if(earned)`; reward `earned` |
#
# ## Exercises
#
# The first two are about a single row of a Sudoku, and have no objective.
#
# **Dots.** Each pair `(a, b)` in `dots` is two cells of the row. Their digits must differ by 1, or
# one of them must be twice the other. The cells are numbered 0 to 8, and need not be neighbours.


# %%
def one_row(row):
    model = cp_model.CpModel()
    cells = [model.new_int_var(given or 1, given or 9, "") for given in row]
    model.add_all_different(cells)
    return model, cells


def dotted(row, dots):
    model, cells = one_row(row)
    # Your code here.
    return model, cells


print(check("dots", dotted))

# %% [markdown]
# **Rises.** Read the row from left to right. Of its eight steps from a cell to the next, exactly
# `count` must go up.


# %%
def rises(row, count):
    model, cells = one_row(row)
    # Your code here.
    return model, cells


print(check("rises", rises))

# %% [markdown]
# **Rota.** The same patterns run a hospital ward. Each day has three shifts, each shift has one
# nurse, and a nurse works at most one shift a day. Add a rule: nobody works an early or a late
# shift on the day after a night. The rota does not repeat, so nothing follows its last day.

# %%
SHIFTS = ["early", "late", "night"]


def basic_rota(nurses, days):
    model = cp_model.CpModel()
    works = {}
    for nurse, day, shift in product(range(nurses), range(days), SHIFTS):
        works[nurse, day, shift] = model.new_bool_var("")
    for day in range(days):
        for shift in SHIFTS:
            model.add_exactly_one(works[nurse, day, shift] for nurse in range(nurses))
        for nurse in range(nurses):
            model.add_at_most_one(works[nurse, day, shift] for shift in SHIFTS)
    return model, works


def rota(nurses, days):
    model, works = basic_rota(nurses, days)
    raise NotImplementedError  # Your code here, in place of this line.
    return model, list(works.values())


print(check("rota", rota))

# %% [markdown]
# **Wishes.** Start from the basic rota again, without the rule about nights. A wish such as
# `(2, [0, 1])` says that nurse 2 would like days 0 and 1 free. It is refused if that nurse works at
# all on any of those days, and then it costs 3, however many shifts that is. Nights should be
# shared fairly, too. Minimise the cost of the refused wishes, plus the largest number of nights
# that any one nurse works.


# %%
def rota_with_wishes(nurses, days, wishes):
    model, works = basic_rota(nurses, days)
    raise NotImplementedError  # Your code here, in place of this line.
    return model, list(works.values())


print(check("wishes", rota_with_wishes))

# %% [markdown]
# ## Further reading
#
# - OR-Tools,
#   [Boolean logic](https://github.com/google/or-tools/blob/stable/ortools/sat/docs/boolean_logic.md):
#   literals, and the product of two booleans. It calls a constraint with one direction
#   *half-reified*.
