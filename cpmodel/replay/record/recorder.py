"""The recorder, which builds the tree of a search from its notes (see dfs/notes.py).

The search does not say whose child a node is, since its board shows that. The search is depth
first, and no two branches share a completion. So the parent is the deepest node, on the path to
the last one, that still has all of the new board's candidates.

Nor does it say when it leaves a node. The recorder learns that from the next board, which the node
does not contain. Only a search that turns back early says so, and then each node on the path is
told which of its branches were never tried, and why.

For example, where r1c1 has the candidates 3 and 4:

    the search notes              the recorder                                       its path
    entered, r1c1 in {3, 4}       starts node 0, a root                              0
    a branch on r1c1 and 3        gives node 0 the branches r1c1 = 3 and r1c1 ≠ 3    0
    entered, r1c1 in {3}          node 0 contains that, so node 1 is its child       0, 1
    contradiction                 makes that the outcome of node 1                   0, 1
    entered, r1c1 in {4}          node 1 lacks the 4, so node 2 is a child of 0      0, 2
"""

from collections.abc import Sequence
from math import inf

from cpmodel.dfs import solver
from cpmodel.dfs.notes import EVERY_CANDIDATE, BoundSource, Event, Masks
from cpmodel.dfs.search import Search
from cpmodel.grid import Grid
from cpmodel.replay.record.drafts import DIGITS_IN, Draft, finished, masks_of
from cpmodel.replay.tree import Cause, Decision, Interruption, Node, Outcome, Tree
from cpmodel.scoring import Reduced, Weights

# The events that end a node.
OUTCOMES = {
    "contradiction": Outcome.CONTRADICTION,
    "refuted": Outcome.CONTRADICTION,
    "pruned": Outcome.PRUNED,
    "completion": Outcome.COMPLETION,
}

# The events that end a part of the search early.
LIMITS = ("completion limit", "node limit", "restart")


def record(
    name: str, strategy: type[Search], puzzle: Grid, weights: Weights, max_nodes: int
) -> Tree:
    """Run the strategy as `solve` would, but with a recorder, and with no time limit."""
    search = strategy(weights, inf)
    recorder = Recorder(search, puzzle, weights, max_nodes)
    search.listener = recorder
    run = solver.run(name, lambda _weights, _time_limit: search, puzzle, weights, inf)
    search.listener = None  # the two refer to each other, which would keep both in memory
    nodes = tuple(finished(draft) for draft in recorder.drafts)
    return Tree(puzzle, weights, nodes, complete=not recorder.stopped, run=run)


class Recorder:
    """A Listener that records one search, and stops it as a deadline would at `max_nodes`."""

    def __init__(self, search: Search, puzzle: Grid, weights: Weights, max_nodes: int) -> None:
        self.search = search
        self.puzzle = puzzle
        self.weights = weights
        self.first_candidates = masks_of(puzzle)
        self.max_nodes = max_nodes
        self.stopped = False
        self.drafts: list[Draft] = []
        self.path: list[Draft] = []  # from a root to the node that the search is at
        self.last_interruption: Interruption | None = None

    # The methods of a Listener. dfs/notes.py says what each is told.

    def note(self, event: Event, board: Masks) -> None:
        board = tuple(board)  # the search goes on changing its own
        if event == "entered":
            self.enter(board)
        elif event in LIMITS:
            self.meet_limit(event, board)
        else:
            self.update(event, board)

    def note_bound(self, bound: int, source: BoundSource, reduced: Reduced) -> None:
        *ancestors, node = [draft.node for draft in self.path]
        if source == "inherited" and not ancestors:
            source = "prices"  # what a root is handed was worked out on its own board
        node.bound = bound
        node.bound_source = source
        # Only these two are a sum of weights, which a reader could check.
        node.reduced = reduced if source in ("ceiling", "settled") else None
        if source == "inherited":
            # A node hands down the lowest bound on its path, which need not be its own.
            origins = [ancestor.index for ancestor in ancestors if ancestor.bound == bound]
            node.inherited_from = max(origins, default=None)

    def note_branch(self, board: Masks, cell: int, digit: int) -> None:
        self.path[-1].left = tuple(board)
        node = self.path[-1].node
        node.cell = cell
        if digit == EVERY_CANDIDATE:
            digits = sorted(DIGITS_IN[board[cell]])
            node.branches = tuple(Decision(cell, candidate) for candidate in digits)
        else:
            node.branches = (Decision(cell, digit), Decision(cell, digit, holds=False))

    def note_grid(self, grid: Sequence[int], cell: int) -> None:
        """Record a whole node of a strategy that keeps no candidates.

        This works the candidates out, and makes the notes that any other strategy would have made.
        """
        board = masks_of(grid)
        self.enter(board)
        self.path[-1].node.grid = tuple(grid)
        if all(grid):
            self.update("completion", board)
            return
        self.note_branch(board, cell, EVERY_CANDIDATE)
        if not board[cell]:
            self.update("contradiction", board)

    # Going down the tree.

    def enter(self, board: Masks) -> None:
        """Start a draft for a new node, below its parent."""
        if len(self.drafts) == self.max_nodes:
            self.stop(board)
            raise TimeoutError  # every search knows how to end on this, and keeps its best

        node = Node(len(self.drafts), self.puzzle, self.weights, best=self.search.progress().score)
        draft = Draft(node, inherited=self.first_candidates, propagated=board, left=board)
        parent = self.back_up_to(board)
        if parent:
            parent.adopt(draft)
        else:
            node.restarted_by = self.last_interruption
        self.drafts.append(draft)
        self.path.append(draft)

    def update(self, event: Event, board: Masks) -> None:
        """Record what the search has learnt about its present node."""
        draft = self.path[-1]
        draft.left = board
        if event in ("propagated", "contradiction"):
            draft.propagated = board

        node = draft.node
        node.outcome = OUTCOMES.get(event, node.outcome)
        if event == "refuted":
            node.refuted = True
        if event == "completion" and node.parent is not None:
            # Its score is shown in the weights of its parent's bound, to compare the two.
            node.reduced = self.drafts[node.parent].node.reduced

    # Coming back up.

    def back_up_to(self, board: Masks) -> Draft | None:
        """Leave the nodes that are done with, and return the board's parent."""
        while self.path:
            if self.path[-1].contains(board):
                return self.path[-1]
            self.path.pop()
        return None

    def meet_limit(self, limit: Event, board: Masks) -> None:
        """Abandon the dive or attempt that met a limit before it could visit this board."""
        self.back_up_to(board)
        # Only a root, and the start of a dive, are reached by no decision.
        start = next(draft.node for draft in reversed(self.path) if draft.node.decision is None)
        cause = Cause(limit if start.parent is None else f"{limit} in a dive")
        self.last_interruption = self.interruption(cause, start.index)
        self.abandon(board, start.index, self.last_interruption)

    def stop(self, board: Masks) -> None:
        """Abandon the whole search, since there is no room for this board."""
        self.stopped = True
        self.back_up_to(board)
        self.abandon(board, 0, self.interruption(Cause.MAX_NODES, 0))

    def interruption(self, cause: Cause, start: int) -> Interruption:
        """Describe the early end of the part of the search that began at this index."""
        visited = self.drafts[start:]
        completions = [draft for draft in visited if draft.node.outcome == Outcome.COMPLETION]
        return Interruption(cause, len(visited), len(completions))

    def abandon(self, board: Masks, start: int, why: Interruption) -> None:
        """Leave the path, from the parent of an unseen board up to the node at this index.

        Each of those nodes is on one of its branches, and will never come to the later ones. If
        there are none, it has done all that it meant to, and keeps its outcome. But the board's
        own parent is always abandoned, since the branch that it is on never became a node.
        """
        is_parent = True
        while self.path and self.path[-1].node.index >= start:
            draft = self.path.pop()
            node = draft.node
            branch = draft.branch_to(board)
            if branch:
                turn = node.branches.index(branch)
                node.untried = node.branches[turn:] if is_parent else node.branches[turn + 1 :]
            if node.untried or is_parent:
                node.outcome = Outcome.ABANDONED
                node.abandoned_by = why
            is_parent = False
