# %% [markdown]
# # 6. Branch and bound
#
# **How can a solver know that nothing is better, without looking at everything?**
#
# Take a knapsack that holds 10 kg, and five items. A search decides each item in turn: in or out.
#
# | Item | 0 | 1 | 2 | 3 | 4 |
# | --- | --- | --- | --- | --- | --- |
# | Value | 36 | 56 | 36 | 25 | 18 |
# | Kilos | 4 | 8 | 6 | 5 | 6 |
#
# Suppose that we could look at a node and say "nothing below here is worth more than 50". Such a
# number is a **bound**. If we already have a solution worth 50, we can skip the whole branch, or
# **prune** it. That is **branch and bound**. A bound may be too hopeful, which only costs time. It
# must never be too low, or the search could prune the best solution and never know.
#
# The simplest bound pretends that all the remaining items will fit: at the start, that is 171. It
# drops a rule, the capacity. An easier problem that allows every real solution, and more, is a
# **relaxation**. Its optimum is always a bound.

# %%
from ortools.linear_solver import pywraplp

import cpmodel
from cpmodel import TARGET, UNITS
from cpmodel.course import check

# %% [markdown]
# ## Exercise: fractions
#
# For a sharper bound, keep the capacity, but let us take any *fraction* of an item. Then the best
# plan is plain: start with what is worth most per kilo, and cut the first item that does not fit.
# Here that is item 0, and 6 of item 1's 8 kilos: 36 + 42 = 78.
#
# Return that bound, for some items and the `room` that is left. The items always come in order,
# with the most value per kilo first. A real packing is worth a whole number, so you may round down.


# %%
def fractions(values, kilos, room):
    raise NotImplementedError  # Your code here.


print(check("fractions", fractions))

# %% [markdown]
# ## Exercise: branch and bound
#
# Now write the search, and return the best value. `bound` is a function like your `fractions`. At
# each node, update the best value so far. Call `bound` on the items that are not yet decided, and
# add the value in the bag. If that cannot beat the best, prune. Otherwise try the next item in, if
# it fits, and then out. With `fractions`, our knapsack takes six nodes:
#
# | Decided | In the bag | Bound | Best so far | So |
# | --- | --- | --- | --- | --- |
# | nothing | 0 | 0 + 78 | 0 | branch |
# | in | 36 | 36 + 42 | 36 | branch, but item 1 does not fit |
# | in, out | 36 | 36 + 36 | 36 | branch |
# | in, out, in | 72 | 72 + 0 | 72 | prune |
# | in, out, out | 36 | 36 + 28 | 72 | prune |
# | out | 0 | 0 + 68 | 72 | prune |


# %%
def branch_and_bound(values, kilos, capacity, bound):
    raise NotImplementedError  # Your code here.


print(check("branch and bound", branch_and_bound))

# %% [markdown]
# Once it is correct, the check says how many nodes pruning saved you on 14 items. Then print a line
# at each node, and run your search on our knapsack with other bounds. It takes 27 nodes if it never
# prunes, 19 with the simplest bound, and 6 with fractions. A sharper bound makes a smaller tree.
#
# ## A bound for Target Sudoku
#
# Drop the rules between blank cells: give every cell its largest candidate, and take the score of
# that. We call this bound the **ceiling**. As it stands, it is too weak to prune much.
# `dfs:ceiling` sharpens it by first rewriting the weights, so that most are 0 while every score
# changes by the same amount. Each barred disc is a branch that it never opened.

# %%
(small,) = cpmodel.generate(givens=36, seed=85)
for strategy in ("dfs:propagate", "dfs:ceiling"):
    tree = cpmodel.search_tree(small, strategy)
    print(strategy, "takes", len(tree.nodes), "nodes")
cpmodel.draw(tree)

# %% [markdown]
# ## Prices, on three cells
#
# On a sparse puzzle the ceiling is hopeless, since the cells of a unit all take the same high
# digits. To mend that, shrink the puzzle until you can add it up by hand: one row of three cells,
# with the weights 5, 3 and 1, and the digits 1, 2 and 3, once each.
#
# The best row is 3, 2, 1, which scores 15 + 6 + 1 = 22. In the ceiling every cell takes the 3, for
# 15 + 9 + 3 = 27. Too many cells want the 3, so do as a market would, and *charge* for it. Say that
# its **price** is 4. A digit's **net value** in a cell is weight × digit, less its price, and each
# cell takes the digit with the best net value.

# %%
WEIGHTS = [5, 3, 1]


def show_market(price):
    total = 0
    for weight in WEIGHTS:
        net = {digit: weight * digit - price[digit] for digit in (1, 2, 3)}
        favourite = max(net, key=net.get)
        total += net[favourite]
        print(f"weight {weight}: net values {net}, so it takes {favourite} for {net[favourite]}")
    paid = sum(price.values())
    print(f"The net values come to {total}, and the prices to {paid}: in all, {total + paid}.")


show_market({1: 0, 2: 0, 3: 4})

# %% [markdown]
# **That 23 is a bound.** Here is why, in two steps.
#
# 1. A real row uses each digit once, so it pays each price once: 4 in all. So its score is its net
#    values, plus 4. Try the row 1, 2, 3. It scores 5 + 6 + 3 = 14, and its net values are 5, 6 and
#    -1, which make 10.
# 2. No row's net values can come to more than 19, since that gave each cell its best.
#
# So no row scores more than 19 + 4. Neither step needed the price to be 4. *Any* prices give a
# bound, and poor ones merely give a weak one. Change them above, and try to get below 22.
#
# ## Better prices
#
# At those prices two cells want the 2, and none wants the 1. We could charge for the 2, or we could
# *pay* a cell to take the 1. A reward is a negative price. Step 1 still holds, because a real row
# must use the 1, and so is sure to collect.

# %%
show_market({1: -2, 2: 0, 3: 4})

# %% [markdown]
# The bound is 22, and we know a row that scores 22. That proves it best, by a sum that anybody can
# check: a gap of 0 is a proof. We dropped the rule "each digit once", and put prices in its place.
# That is called **Lagrangian relaxation**.
#
# ## Prices, on a Sudoku
#
# A Sudoku has that rule for each of 27 units and 9 digits, so it has 243 prices. A cell pays for
# its digit three times: in its row, its column and its box. The rest is as before.

# %%
CELLS = range(81)
DIGITS = range(1, 10)
UNITS_OF = {}  # where each cell's row, column and box stand in UNITS
for cell in CELLS:
    UNITS_OF[cell] = [unit for unit in range(27) if cell in UNITS[unit]]


def candidates(grid, cell):
    if grid[cell]:
        return {grid[cell]}
    taken = {grid[peer] for unit in UNITS_OF[cell] for peer in UNITS[unit]}
    return set(DIGITS) - taken


def net_values(puzzle, cell, price):
    net = {}
    for digit in candidates(puzzle, cell):
        cost = sum(price[unit, digit] for unit in UNITS_OF[cell])
        net[digit] = TARGET[cell] * digit - cost
    return net


def priced_bound(puzzle, price):
    total = sum(max(net_values(puzzle, cell, price).values()) for cell in CELLS)
    return total + sum(price.values())


(sparse,) = cpmodel.generate(givens=14, seed=1)
result = cpmodel.solve(sparse)
assert result.status == "optimal"

RULES = [(unit, digit) for unit in range(27) for digit in DIGITS]
price = dict.fromkeys(RULES, 0)
print(f"The optimum is {result.score}. With no prices, the bound is {priced_bound(sparse, price)}.")

# %% [markdown]
# That is the ceiling. We cannot set 243 prices by eye, so let the market do what we did above. In
# each round every cell takes its favourite. Then each price moves by a `step` times the demand less
# the supply: up if several cells of the unit took the digit, and down if none did. A fixed step
# would overshoot for ever, so it shrinks. This is the **subgradient method**.

# %%
price = dict.fromkeys(RULES, 0)
step = 2
for rounds in range(1, 401):
    demand = dict.fromkeys(RULES, 0)
    for cell in CELLS:
        net = net_values(sparse, cell, price)
        favourite = max(net, key=net.get)
        for unit in UNITS_OF[cell]:
            demand[unit, favourite] += 1
    for rule in RULES:
        price[rule] += step * (demand[rule] - 1)
    step *= 0.99
    if rounds in (1, 10, 50, 100, 200, 400):
        print(f"After round {rounds:3}, the bound is {priced_bound(sparse, price):.1f}")

# %% [markdown]
# Every one of those numbers is a true bound, and the last is close. cpmodel's own search, `dfs`,
# prunes with prices. See what they are worth on this puzzle, whose completions are far too many to
# visit.

# %%
for strategy in ("dfs:ceiling", "dfs"):
    tree = cpmodel.search_tree(sparse, strategy, max_nodes=5000)
    print(f"{strategy}: {tree.run.status} after {len(tree.nodes):,} nodes")

# %% [markdown]
# ## The best prices
#
# How low can prices take the bound? To find out, go back to fractions. In lesson 1's model with
# booleans, let a cell be half a 9 and half a 2, while each unit still holds one of each digit in
# all. A linear model whose variables may be fractions is a **linear program**, or **LP**, and this
# one is the **LP relaxation**. LPs are solved quickly, with no search tree. OR-Tools has an LP
# solver called GLOP.

# %%
lp = pywraplp.Solver.CreateSolver("GLOP")
x = {}
for cell in CELLS:
    for digit in DIGITS:
        most = int(digit in candidates(sparse, cell))
        x[cell, digit] = lp.NumVar(0, most, "")
    lp.Add(sum(x[cell, digit] for digit in DIGITS) == 1)
once = {}
for unit, digit in RULES:
    once[unit, digit] = lp.Add(sum(x[cell, digit] for cell in UNITS[unit]) == 1)
lp.Maximize(sum(TARGET[cell] * digit * x[cell, digit] for cell, digit in x))

assert lp.Solve() == pywraplp.Solver.OPTIMAL
print(f"The LP relaxation: {lp.Objective().Value():.2f}")

# %% [markdown]
# Round that down, and it is the optimum. Along with its answer, an LP solver gives a number for
# each constraint, called its **dual**. Try the duals as our prices.

# %%
duals = {rule: once[rule].dual_value() for rule in RULES}
print(f"With the duals as prices: {priced_bound(sparse, duals):.2f}")

# %% [markdown]
# So fractions and prices are two roads to one bound. The duals are best prices: no others give
# less. And they are the LP solver's proof, which you have just checked without trusting it.
#
# Even that bound can be weak. This next puzzle has only three completions, and the fractions find
# room that none of them can use. The marked cells are those that the LP splits among digits. Here
# branching must close the gap.

# %%
three = "..9.364.2.3.49...5.7..5.......5....3.....8.....5....1..9...3..4..67..53...7.4...8"
why = cpmodel.explain(three)
assert why.result.status == "optimal"
print(f"The LP relaxation: {why.relaxation:.2f}. The optimum: {why.result.score}.")
cpmodel.draw(why.result, marked=why.fractional)

# %% [markdown]
# ## Exercise: limits
#
# Take prices back to the knapsack, which may now have several limits: kilos and litres, say. Item
# `i` is worth `values[i]`, and uses `sizes[k][i]` of the limit `limits[k]`. Return a list with a
# price for one unit of each limit, and the bound that those prices prove. It must be within 5 of
# what the best prices give. You need no LP solver.
#
# The Sudoku's code will not do as it stands, so work on paper first. Our knapsack is
# `find_prices([36, 56, 36, 25, 18], [[4, 8, 6, 5, 6]], [10])`.
#
# - At 5 a kilo, and with no capacity, which items would you take? Find a bound from that, by the
#   two steps for three cells. You should get 88.
# - A real packing need not use all 10 kilos. What does that change in step 1? For which prices is
#   your sum still a bound?
# - What are the demand and the supply? Which way should the price go from 5, and where does the
#   bound stop falling? You have met that bound before.


# %%
def find_prices(values, sizes, limits):
    raise NotImplementedError  # Your code here.


print(check("limits", find_prices))
