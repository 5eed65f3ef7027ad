# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Branch and bound with prices, the strategy that `dfs` means. node.py does each node.

    run                 a short plain search, and then attempts, until one finishes
      search_from_root  one attempt, with new prices and a budget of nodes
        branch          a node (`survives`, in node.py), and the two branches below it
          choose_candidate

The plain strategies have a branch for each candidate of a cell. This one picks a single candidate,
and has two: "the cell holds this digit", and "it does not". The second is narrowed and priced
again before the next guess, which may then be in another cell.

Why attempts? The weights can be reduced in many ways (see search.py), which leave different cells
to branch on. The few puzzles that are slow under one way are seldom slow under another. So an
attempt that runs out of nodes is given up, and the search restarts with other reduced weights and
twice the budget. It keeps its best completion, and whatever it has ruled out at the root.
"""

from cpmodel.dfs.board import Board
from cpmodel.dfs.node import Pricing
from cpmodel.dfs.prices import Prices
from cpmodel.grid import Grid
from cpmodel.scoring import whole_bound

# Prices pay only where completions are many, so plain search goes first.
PLAIN_COMPLETIONS = 2  # a newspaper's Sudoku has just one, so a second suggests many
PLAIN_NODES = 5000  # more than the hardest puzzles with one completion need

# The root's prices start from nothing, so they get a hot start.
ROOT_HOTTEST = 1.0 / 2  # times the mean weight
ROOT_COLDEST = 1.0 / 8  # likewise: about a step above where a node starts

FIRST_BUDGET = 100  # the nodes that the first attempt may use: more than most puzzles need

# An attempt branches on a candidate whose share (see prices.py) is near one of these. Where the
# prices are sure, a guess leads quickly to a good completion, so the first attempt takes those.
# Where they are in doubt, it lowers the bound on both branches, which is what a long proof needs.
SURE_SHARE = 1.0
DOUBTFUL_SHARE = 2.0 / 3

FAILURES_TO_DOUBLE = 10.0  # a cell that has failed so often is twice as good to branch on
BELOW_ANY_MERIT = -2.0  # `merit` is never less than -1


class Bound(Pricing):
    """The branch and bound with prices, which skips each board that cannot beat the best so far."""

    def run(self, puzzle: Grid) -> None:
        """Try a short plain search, and then make attempts with prices until one finishes."""
        board = Board()
        if not board.place_givens(puzzle):
            return
        if self.dive(board, PLAIN_COMPLETIONS, PLAIN_NODES):
            return  # plain search has seen the whole puzzle

        budget = FIRST_BUDGET
        finished = self.search_from_root(board, budget, SURE_SHARE)
        restarts = 0
        while not finished:
            restarts += 1
            budget *= 2
            self.use_reduced_weights(restarts)  # each seed gives another way
            finished = self.search_from_root(board, budget, DOUBTFUL_SHARE)

    def search_from_root(self, root: Board, budget: int, ideal_share: float) -> bool:
        """Make one attempt with new prices, and return whether it finished within its budget.

        `branch` narrows the root itself, not a copy. So the next attempt has less to search.
        """
        self.restart_at_node = self.nodes + budget
        self.ideal_share = ideal_share
        self.branchings = 0  # how many nodes have survived, and branched
        self.failures = [0] * 81  # for each cell, how many guesses in it have failed at once

        self.mean_weight = self.mean_size_of_weights()
        hottest = ROOT_HOTTEST * self.mean_weight
        coldest = ROOT_COLDEST * self.mean_weight
        self.prices = Prices()
        self.prices.load(root, self.weights)
        bound = self.cool(hottest, coldest)
        return self.branch(root, bound, at_root=True)

    def mean_size_of_weights(self) -> float:
        """Return the mean absolute value of the weights that are not 0, or 1 if all are 0.

        Temperatures are multiples of it, so it must not be 0.
        """
        sizes = [abs(weight) for weight in self.weights[:81] if weight != 0]
        if not sizes:
            return 1.0
        return sum(sizes) / len(sizes)

    def branch(self, board: Board, bound: float, at_root: bool) -> bool:
        """Search a board that has this bound. Return True when done, or False to restart.

        Each turn of the loop is a node. "The cell holds the digit" is searched by recursion, on
        a copy. "It does not" is the last branch, so it needs no copy: it is the next turn.
        """
        while self.nodes < self.restart_at_node:
            if not self.survives(board, bound):
                return True
            bound = min(bound, self.node_bound)
            if at_root:  # no other board is waiting, so this bound covers all that is unseen
                self.tighten(whole_bound(bound))

            candidate = self.choose_candidate(board)
            cell = self.prices.cell(candidate)
            digit = self.prices.digit[candidate]
            self.note_branch(board, cell, digit)
            self.branchings += 1

            # The cell holds the digit.
            branchings_before = self.branchings
            child = board.copy()
            if child.place(cell, digit):
                finished = self.branch(child, bound, at_root=False)
                if not finished:
                    return False
            if self.branchings == branchings_before:  # the child ended without branching
                self.failures[cell] += 1

            # It does not.
            if not board.drop(cell, digit):
                return True

        self.note("restart", board)
        return False

    def choose_candidate(self, board: Board) -> int:
        """Return the candidate with the most merit, as its number in the prices."""
        chosen = 0
        most_merit = BELOW_ANY_MERIT
        for candidate in range(self.prices.candidate_count):
            cell = self.prices.cell(candidate)
            merit = self.merit(cell, self.prices.share[candidate])
            if merit <= most_merit:
                continue
            # Reduced-cost fixing may have filled its cell, or dropped it, since it was priced.
            if board.size(cell) > 1 and board.allows(cell, self.prices.digit[candidate]):
                chosen = candidate
                most_merit = merit
        return chosen

    def merit(self, cell: int, share: float) -> float:
        """Return how good it is to branch on a candidate of this cell that has this share."""
        share = min(share, 1.0)  # over-relaxation can leave it a little above
        nearness = share * (2 * self.ideal_share - share)  # a parabola, with its top at the ideal

        # Fail first: lean to the cells where guesses have often failed.
        merit = nearness * (FAILURES_TO_DOUBLE + self.failures[cell])

        # A cell with no weight cannot change the score, so it comes after all that have one.
        if self.weights[cell] == 0:
            return -1 / (1 + merit)  # in the same order as before, but between -1 and 0
        return merit
