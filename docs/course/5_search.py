# %% [markdown]
# # 5. Search and propagation
#
# **What does a solver do, and what is each of its ideas worth?**
#
# At heart it guesses. Take three cells that must all differ: a is 1, 2 or 3, b is 1 or 2, and c
# can only be 1. Try a value for the first, go on to the next, and when nothing fits, go back and
# change the latest guess. That is a **depth-first search**, or DFS.

# %%
import cpmodel
from cpmodel.course import check

DOMAINS = {"a": [1, 2, 3], "b": [1, 2], "c": [1]}


def tiny_search(order, values):
    """Print this node, indented by its depth, and then search below it."""
    depth = len(values)
    print("    " * depth + str(values))
    if depth == len(order):
        return
    name = order[depth]
    for value in DOMAINS[name]:
        if value not in values.values():
            tiny_search(order, {**values, name: value})


tiny_search("abc", {})

# %% [markdown]
# Each line is a **node**, and together they make the **search tree**. To try each value of a
# variable is to **branch** on it. We count nodes and not seconds, because the count is the same on
# every computer. Here are nine, and one solution. Now take the cells in the other order.

# %%
tiny_search("cba", {})

# %% [markdown]
# Four nodes, and no wrong guess. There are two ideas in that. Branch where there is least choice.
# And where there is only one choice it is no guess at all, but a deduction. You will now write
# the search, and then both ideas, for Sudoku.
#
# A cell's **peers** share a unit with it, and its **candidates** are the digits that no peer holds.


# %%
def peers_of(cell):
    peers = set()
    for unit in cpmodel.UNITS:
        if cell in unit:
            peers.update(unit)
    return peers - {cell}


PEERS = [peers_of(cell) for cell in range(81)]


def candidates(grid, cell):
    """Return the digits that fit in a blank, or a filled cell's own digit."""
    if grid[cell]:
        return {grid[cell]}
    return set(range(1, 10)) - {grid[peer] for peer in PEERS[cell]}


def with_digit(grid, cell, digit):
    """Return a new grid. The old one stays as it was, so going back has nothing to undo."""
    return (*grid[:cell], digit, *grid[cell + 1 :])


(puzzle,) = cpmodel.generate(givens=36, seed=85)
cell = puzzle.index(0)
print(f"The first blank is cell {cell}, with the candidates {candidates(puzzle, cell)}.")
cpmodel.draw(puzzle)

# %% [markdown]
# ## Exercise: search
#
# Return a list of all the completions of a grid. If it has no blank, it is its own completion.
# Otherwise take its first blank, and gather the completions for each candidate in turn.


# %%
def completions(grid):
    raise NotImplementedError  # Your code here.


print(check("search", completions))

# %% [markdown]
# With that you can solve Target Sudoku: it is `max(completions(puzzle), key=cpmodel.score)`.
#
# cpmodel has searches of its own, and can draw their trees. A way to run the search is a
# **strategy**. `classic` takes its blank from the fullest unit, where yours takes the first blank
# of the grid. Even that is worth a lot: on this puzzle, yours needs six times the nodes.
# Each diamond is a completion, the star is the best, and each crossed square is a
# **contradiction**: a dead end. A triangle stands for a part of the tree that is not drawn.

# %%
tree = cpmodel.search_tree(puzzle, "dfs:classic")
print(len(tree.nodes), "nodes")
cpmodel.draw(tree)

# %% [markdown]
# ## Exercise: choose
#
# Look at all the branches that end in a contradiction. Each mistake was made higher up, and the
# search did not notice until it came to the cell with no digit left.
#
# Return the blank cell that has the fewest candidates. The grid has at least one blank, and any of
# several equals will do. A blank with no candidate at all has the fewest, so return it.


# %%
def choose(grid):
    raise NotImplementedError  # Your code here.


print(check("choose", choose))

# %% [markdown]
# That rule is called **fail first**: if a guess was wrong, find out soon. `dfs:fewest` uses it.

# %%
tree = cpmodel.search_tree(puzzle, "dfs:fewest")
print(len(tree.nodes), "nodes")
cpmodel.draw(tree)

# %% [markdown]
# ## Exercise: propagate
#
# Most of those nodes have one child, so they are not guesses. **Propagation** makes all such
# deductions before each guess, as a person would. Each may lead to another. Here is one node of
# `dfs:propagate`, with the candidates that a single guess removes struck out.

# %%
tree = cpmodel.search_tree(puzzle, "dfs:propagate")
cpmodel.draw(tree.nodes[1])

# %% [markdown]
# Apply these two rules until neither changes anything, and return the grid.
#
# 1. A blank with one candidate takes it.
# 2. A digit with one place left in a unit goes there.
#
# Return `None` if you meet a contradiction: a blank with no candidate, or a digit with no place in
# some unit. (`dfs:propagate` knows more rules than these, so its trees can be smaller than yours.)


# %%
def propagate(grid):
    raise NotImplementedError  # Your code here.


print(check("propagate", propagate))

# %% [markdown]
# Now put both functions into your search, and count its calls on `puzzle` as you add each. With
# propagation, what is left of the tree is the real choices. To step through our search, put `tree`
# alone in a cell of a running notebook.
#
# ## Where it ends
#
# Now take givens away. A puzzle with few givens is called **sparse**. We stop at 2,000 nodes.

# %%
STRATEGIES = ["dfs:classic", "dfs:fewest", "dfs:propagate"]


def count_nodes(grid, strategy):
    tree = cpmodel.search_tree(grid, strategy, max_nodes=2000)
    if tree.complete:
        return f"{len(tree.nodes):,}"
    return "over 2,000"


print("givens", *(f"{strategy:>14}" for strategy in STRATEGIES))
for givens in (40, 36, 32, 20):
    (grid,) = cpmodel.generate(givens=givens, seed=1)
    print(f"{givens:6}", *(f"{count_nodes(grid, strategy):>14}" for strategy in STRATEGIES))

# %% [markdown]
# Read along the first rows: each idea divides the work. CP-SAT propagates too, in any model: each
# kind of constraint has rules that narrow its variables' domains.
#
# Now read the last row. All three searches visit every completion, and as the givens go the
# completions multiply: the empty grid has about 6.7 × 10²¹. Propagation removes only what is
# *illegal*. To go further we must skip grids that are legal but *not good enough*, without looking
# at them. That is the next lesson.
#
# ## Further reading
#
# - Peter Norvig,
#   [Solving Any Sudoku Puzzle](https://github.com/norvig/pytudes/blob/main/ipynb/Sudoku.ipynb): the
#   same two rules, in a program that keeps the candidates instead of working them out again.
