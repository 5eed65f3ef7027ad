# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""One node of the branch and bound: all that can be learnt about a board before it branches.

The idea is to work out a bound from prices, a score that no completion of the board exceeds. If
that is no better than the best completion so far, the board is pruned unseen. If it is only a
little better, it may still rule out some of the candidates.

`survives` is the whole node, with the cheap tests first. The other methods are its steps.
"""

from cpmodel.dfs.board import Board
from cpmodel.dfs.plain import Propagate
from cpmodel.dfs.prices import Prices
from cpmodel.scoring import FLAT, ROUNDING_MARGIN

NO_WEIGHTS = FLAT  # 0 in every cell
MARGIN = ROUNDING_MARGIN  # a bound must clear its mark by this, so that rounding never prunes

# None of the numbers below can make an answer wrong. They decide only how long it takes.

# Hot prices settle fast but are blurred, and cold ones are sharp but slow (see prices.py). So
# `cool` goes by steps: a few sweeps, a new bound, and then the temperature is divided by COOLING.
COOLING = 3.0
SWEEPS = 4  # these take about as long as the bound does, so fewer would save little

# A node starts fairly cold, since it takes over good prices from the node before it.
NODE_HOTTEST = 1.0 / 27  # times the mean weight
NODE_COLDEST = 0.02  # not times anything: what must be told apart is scores that differ by 1

# The temperature stays as it is, if this many more steps like the last would prune the board.
LOOK_AHEAD = 4
# Cooling stops, if to prune the board the bound must fall by this many times the temperature.
OUT_OF_REACH = 50

# A board that has a completion nearly always shows one within this many nodes.
DIVE_NODES = 200

# Prices that can refute a board, or show that it has no completion, nearly always do so within
# this many rounds of this many sweeps.
REFUTE_ROUNDS = 20
REFUTE_SWEEPS = 8
REFUTE_TEMPERATURE = 1.0  # with no weights, any other would be as good


class Pricing(Propagate):
    """The work at one node. Bound chooses the boards, and sets `prices` and `mean_weight`."""

    prices: Prices
    mean_weight: float  # the usual size of a weight, by which temperatures are measured
    node_bound: float  # the bound from prices, at the latest node that got so far

    def survives(self, board: Board, parent_bound: float) -> bool:
        """Narrow a board as far as possible, and return whether the search must branch on it.

        It need not if the board has no completion, or none that beats the best so far, or if its
        best completion has just been scored.
        """
        self.check_clock()  # a priced node costs as much as dozens of plain ones
        if not self.visit(board):
            return False

        # Three ways to be done with the board that need no new bound on its score.
        if self.rules_out(parent_bound):  # the best has improved since the parent branched
            self.note_bound(parent_bound, "inherited")
            self.note("pruned", board)
            return False
        if self.score_is_settled(board) and self.finish_settled(board):
            return False
        if self.solution is None and self.refutes(board):
            self.note("refuted", board)
            return False

        # Its own bound may rule out the whole board, or else some of its candidates.
        self.prices.load(board, self.weights)
        self.node_bound = self.cool(NODE_HOTTEST * self.mean_weight, NODE_COLDEST)
        self.note_bound(self.node_bound, "prices")
        if self.rules_out(self.node_bound) or not self.fix_by_reduced_cost(board):
            self.note("pruned", board)
            return False
        if board.is_full():
            self.score_completion(board)
            return False
        return True

    def rules_out(self, bound: float) -> bool:
        """Return whether a board with this bound cannot beat the best completion so far.

        Scores are whole numbers, so to beat 40 takes 41, and a bound of 40.7 rules that out.
        """
        return bound < self.best + 1 - MARGIN

    def cool(self, temperature: float, coldest: float) -> float:
        """Improve the prices at ever lower temperatures, and return their bound.

        It stops as soon as the bound prunes the board, or once that looks unlikely.
        """
        bound = self.prices.bound()
        while not self.rules_out(bound):
            previous_bound = bound
            self.prices.adjust(temperature, SWEEPS)
            bound = self.prices.bound()

            fall = previous_bound - bound
            fall_needed = bound - self.best - 1  # to prune the board: huge, if there is no best yet
            if 0 < fall_needed < LOOK_AHEAD * fall:
                continue  # this temperature is still doing well
            if temperature <= coldest or fall_needed > OUT_OF_REACH * temperature:
                break
            temperature /= COOLING
        return bound

    def fix_by_reduced_cost(self, board: Board) -> bool:
        """Drop each candidate that cannot be in a better completion, and then propagate.

        Return False on a contradiction.

        Suppose that the bound is 43.5, and the best so far is 40. A candidate whose net value is 3
        below its cell's best would bring the bound down to 40.5, so it can go without branching.
        This is called reduced-cost fixing, since the candidate's variable is fixed at 0.
        """
        for candidate in range(self.prices.candidate_count):
            bound_if_placed = self.node_bound - self.prices.reduced_cost(candidate)
            if self.rules_out(bound_if_placed):
                cell = self.prices.cell(candidate)
                digit = self.prices.digit[candidate]
                if not board.drop(cell, digit):
                    return False
        return board.propagate()

    def score_is_settled(self, board: Board) -> bool:
        """Return whether every weighted cell is filled, so that all completions score the same."""
        for cell in range(81):  # noqa: SIM110 (a generator would not compile)
            if self.weights[cell] != 0 and board.size(cell) > 1:
                return False
        return True

    def finish_settled(self, board: Board) -> bool:
        """Look briefly for any completion of a board whose score is settled.

        Return True if that leaves nothing to gain from the board.
        """
        score = self.score_of(board)
        self.note_bound(score, "settled")
        if score <= self.best:
            self.note("pruned", board)
            return True
        saw_whole_board = self.dive(board, 1, DIVE_NODES)
        found_completion = self.best >= score
        return saw_whole_board or found_completion

    def dive(self, board: Board, max_completions: int, max_nodes: int) -> bool:
        """Run a short plain search, without prices. Return whether it saw the whole board."""
        self.completion_limit = self.completions + max_completions
        self.node_limit = self.nodes + max_nodes
        return self.explore(board)

    def refutes(self, board: Board) -> bool:
        """Return whether prices can show that the board has no completion at all.

        Until there is a score to beat, no bound can prune. But if all the weights were 0, every
        completion would score 0. So a bound below 0, under those weights, leaves none.
        """
        prices = Prices()
        prices.load(board, NO_WEIGHTS)
        for _ in range(REFUTE_ROUNDS):
            if prices.bound() < -MARGIN:
                return True
            prices.adjust(REFUTE_TEMPERATURE, REFUTE_SWEEPS)
        return False
