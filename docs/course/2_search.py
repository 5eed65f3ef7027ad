# %% [markdown]
# # 2. Search by hand
#
# **What does a solver do, and what is each of its ideas worth?**
#
# At heart it is a **depth-first search**: choose a blank, try each digit that fits, and go on
# from there. Each call is a **node**. We count nodes and not seconds, because the count is the
# same on every computer.

# %%
import cpmodel

# A cell's peers share a unit with it. Its candidates are the digits that no peer holds.
PEERS = [{p for unit in cpmodel.UNITS if c in unit for p in unit} - {c} for c in range(81)]


def candidates(grid, cell):
    return set(range(1, 10)) - {grid[peer] for peer in PEERS[cell]}


def first_blank(grid):
    return grid.index(0)


def search(grid, choose):
    """The best score of the grid's completions, or -1, and the number of nodes."""
    if 0 not in grid:
        return cpmodel.score(grid), 1
    best, nodes = -1, 1
    cell = choose(grid)
    for digit in candidates(grid, cell):
        score, more = search((*grid[:cell], digit, *grid[cell + 1 :]), choose)
        best, nodes = max(best, score), nodes + more
    return best, nodes


(puzzle,) = cpmodel.generate(givens=30, seed=1)
print("score and nodes:", search(puzzle, first_blank))
cpmodel.draw(puzzle)

# %% [markdown]
# ## Four strategies
#
# cpmodel has four searches. Each adds one idea to the one before.
#
# | Strategy | Its idea |
# | --- | --- |
# | `classic` | Fill a cell of the fullest row, column or box. |
# | `fewest` | Fill the cell with the fewest candidates: a mistake then shows sooner. |
# | `propagate` | Before guessing, deduce what you can, as a person would. |
# | `bound` | Skip every branch that cannot beat the best grid so far. |
#
# Run all four on puzzles with ever fewer givens, with a second for each.

# %%
STRATEGIES = ["classic", "fewest", "propagate", "bound"]
solvers = [f"dfs:{strategy}" for strategy in STRATEGIES]

print("givens", *(f"{strategy:>11}" for strategy in STRATEGIES))
for givens in (36, 30, 26, 22, 18, 10):
    (each,) = cpmodel.generate(givens=givens, seed=1)
    runs = cpmodel.solve(each, solvers, time_limit=1).runs
    counts = [f"{run.nodes:,}" if run.status.proved else "time-out" for run in runs]
    print(f"{givens:6}", *(f"{count:>11}" for count in counts))

# %% [markdown]
# Read along a row: `fewest` and `propagate` each divide the work by a good factor.
#
# Now read down a column. The first three strategies visit every completion, and each given that
# goes multiplies the completions: the empty grid has about 6.7 × 10²¹. No factor can keep up with
# that. `bound` hardly notices, because it throws away completions by the million without looking
# at them. It needs a way to say "nothing in this branch scores more than so much", which is
# lesson 4.
#
# ## Exercise
#
# Give your own search the second idea. Write `fewest_candidates`, which returns the blank cell
# that has the fewest. What should happen when a cell has none?


# %%
def fewest_candidates(grid):
    return grid.index(0)  # Your code here.


score, nodes = search(puzzle, fewest_candidates)
(goal,) = cpmodel.solve(puzzle, "dfs:fewest").runs
print(f"You: {score} in {nodes:,} nodes. To match: {goal.score} in {goal.nodes:,}.")
print("Correct" if score == goal.score and nodes <= 1.2 * goal.nodes else "Not yet")
