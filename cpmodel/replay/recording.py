"""The public function search_tree(), which runs a strategy and keeps every node.

It checks the arguments, and then checks the answer as `solve` would. record/ does the work in
between.
"""

from numbers import Integral

from cpmodel.errors import InputError
from cpmodel.reading import PuzzleLike, WeightsLike, as_puzzle, as_weights
from cpmodel.replay.page import replay_frame
from cpmodel.replay.record.recorder import record
from cpmodel.replay.tree import Tree
from cpmodel.scoring import TARGET
from cpmodel.solving.builtin import DFS_SOLVERS, strategy_of
from cpmodel.solving.crosscheck import cross_check

DEFAULT_NODES = 2000
MOST_NODES = 20_000  # each keeps its board, and a page draws them all


class SearchTree(Tree):
    """A tree that shows its replay when it is the last line of a notebook's cell."""

    def _repr_html_(self) -> str:
        return replay_frame(self)


def search_tree(
    puzzle: PuzzleLike,
    solver: str = "dfs",
    weights: WeightsLike = TARGET,
    max_nodes: int = DEFAULT_NODES,
) -> Tree:
    """Run the search that `solve` would, and return its tree. `draw` takes the tree or a node.

    Args:
        puzzle: In any form that `solve` takes.
        solver: One strategy: "dfs", "dfs:classic", "dfs:fewest", "dfs:propagate" or "dfs:ceiling".
        weights: 81 whole numbers from 0 to 1000, or nine rows of them.
        max_nodes: Stop after so many, from 1 to 20,000.

    Returns:
        A tree with `nodes`, in the order visited; `complete`, which is False if the search was
        stopped; and its `run`. Each node has `parent`, `decision`, `candidates`, `bound`, `best`
        and `outcome`. In a notebook, the tree shows itself as a replay to step through.

    Raises:
        InputError: For any bad argument.

    >>> tree = search_tree("." * 81, "dfs:fewest", max_nodes=3)
    >>> [str(node.decision) for node in tree.nodes[1:]], tree.complete
    (['r1c1 = 1', 'r1c2 = 2'], False)
    """
    grid = as_puzzle(puzzle)
    weights = as_weights(weights)
    if not isinstance(solver, str) or solver not in DFS_SOLVERS:
        choices = ", ".join(DFS_SOLVERS)
        raise InputError(f"{solver!r:.40} has no search tree to show: choose one of {choices}")
    if not isinstance(max_nodes, Integral) or not 1 <= max_nodes <= MOST_NODES:
        raise InputError(f"max_nodes is a whole number from 1 to {MOST_NODES}, not {max_nodes!r}")
    tree = record(solver, strategy_of(solver), grid, weights, max_nodes)
    cross_check(grid, weights, [tree.run])
    return SearchTree(tree.puzzle, tree.weights, tree.nodes, tree.complete, tree.run)
