# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Branch and bound: the strategy that `dfs` means. docs/search.md has the reasoning."""

import math

from cpmodel.dfs.board import Board
from cpmodel.dfs.plain import Propagate
from cpmodel.dfs.prices import Prices
from cpmodel.grid import Grid
from cpmodel.scoring import FLAT

NO_WEIGHTS = FLAT
MARGIN = 1e-4  # far more than the rounding error of a bound

# Prices start from 0, at the temperature of the mean weight, and cool by steps. A node takes over
# its parent's prices, so it starts three steps down.
COOLING = 3.0
WARM = 1.0 / 27
COLDEST = 0.02  # not relative to the weights, since scores differ by 1 whatever they are

FIRST_PATIENCE = 400  # nodes
CUT_SHORT = -1


class Bound(Propagate):
    """Skip each board whose bound shows that it cannot beat the best completion so far."""

    def run(self, puzzle: Grid) -> None:
        board = Board()
        # Prices pay only where completions are many, so plain search goes first, until it sees two.
        if not board.place_givens(puzzle) or self.spell(board, 2, 5000):
            return
        # The few puzzles that take long are slow only under some reduced weights, since those
        # decide the cells to branch on. So start again with others, each time with more patience.
        patience, self.restarts = FIRST_PATIENCE, 0
        while self.attempt(board, patience) == CUT_SHORT:
            patience += patience // 2
            self.restarts += 1
            self.reduce(self.restarts)

    def attempt(self, board: Board, nodes: int) -> int:
        """Search for so many nodes. What it drops from the board stays dropped."""
        sizes = [abs(weight) for weight in self.weights if weight] or [1]
        self.mean_weight = sum(sizes) / len(sizes)
        self.failures = [0] * 81
        self.restart_node = self.nodes + nodes
        self.prices = Prices()
        self.prices.load(board, self.weights)
        self.cool(self.mean_weight, self.mean_weight / 8, 8)
        return self.branch(board, True)

    def branch(self, board: Board, at_root: bool) -> int:
        """Try "this cell holds this digit", and then go on with "it does not", a node a turn.
        Returns how many branches were tried, or CUT_SHORT when it is time to start again."""
        branches = 0
        while self.nodes < self.restart_node:
            self.count_node()
            self.check_clock()  # a priced node costs as much as dozens of plain ones
            if not board.propagate():
                return branches
            if self.score_is_settled(board) and self.finish(board):
                return branches
            if self.solution is None and self.refutes(board):
                return branches

            self.prices.load(board, self.weights)
            effort = 3 if self.restarts else 1  # a hard puzzle repays better prices
            bound = self.cool(effort * WARM * self.mean_weight, COLDEST, effort * 4)
            if self.rules_out(bound):
                return branches
            if at_root:
                self.tighten(int(math.floor(bound + MARGIN)))  # noqa: RUF046 (C's floor is a float)
            if not self.drop_hopeless(board, bound):
                return branches

            k = self.choose_candidate(board)
            if k < 0:
                continue  # dropping filled every cell
            cell, digit = self.prices.cell(k), self.prices.digit[k]
            branches += 1
            child = board.copy()
            own_prices = self.prices.price[:]
            below = self.branch(child, False) if child.place(cell, digit) else 0
            if below == CUT_SHORT:
                break
            if below == 0:
                self.failures[cell] += 1
            self.prices.price = own_prices[:]
            if not board.drop(cell, digit):
                return branches
        return CUT_SHORT

    def rules_out(self, bound: float) -> bool:
        """Scores are whole numbers, so a better one is better by 1 or more."""
        return bound < self.best + 1 - MARGIN

    def cool(self, temperature: float, coldest: float, sweeps: int) -> float:
        """Improve the prices at ever lower temperatures, and return their bound."""
        bound = self.prices.bound()
        while not self.rules_out(bound):
            self.prices.improve(temperature, sweeps)
            before, bound = bound, self.prices.bound()
            if 4 * (before - bound) > bound - self.best - 1 > 0:
                continue  # at this rate, four more rounds would rule the board out
            if temperature <= coldest:
                break
            temperature /= COOLING
        return bound

    def refutes(self, board: Board) -> bool:
        """Until there is a score to beat, prices can still show that a board has no completion:
        with no weights every completion scores 0, so a bound below 0 leaves none."""
        prices = Prices()
        prices.load(board, NO_WEIGHTS)
        for _ in range(20):
            if prices.bound() < -MARGIN:
                return True
            prices.improve(1.0, 8)
        return False

    def drop_hopeless(self, board: Board, bound: float) -> bool:
        """Drop the candidates that would take the bound too low. False on a contradiction."""
        for k in range(self.prices.count):
            hopeless = self.rules_out(bound - self.prices.loss(k))
            if hopeless and not board.drop(self.prices.cell(k), self.prices.digit[k]):
                return False
        return board.propagate()

    def choose_candidate(self, board: Board) -> int:
        """The open candidate that the prices favour most, leaning to digits far from 5 and to cells
        that are heavy or often fail. A weightless cell comes last. -1 if the board is full."""
        chosen, most = -1, -2.0
        for k in range(self.prices.count):
            cell, digit = self.prices.cell(k), self.prices.digit[k]
            if board.size(cell) > 1 and board.allows(cell, digit):
                merit = (
                    self.prices.share[k] * (1 + abs(digit - 5)) * (1 + self.failures[cell] / 10.0)
                )
                if self.weights[cell]:
                    merit *= 2 + abs(self.weights[cell]) / self.mean_weight
                else:
                    merit = -1 / (1 + merit)
                if merit > most:
                    chosen, most = k, merit
        return chosen

    def score_is_settled(self, board: Board) -> bool:
        """Whether every cell with a weight is filled."""
        for cell in range(81):  # noqa: SIM110 (a generator would not compile)
            if self.weights[cell] and board.size(cell) > 1:
                return False
        return True

    def finish(self, board: Board) -> bool:
        """Look briefly for a completion of a board whose score is settled: any one will do.
        True if that leaves nothing to gain from the board."""
        score = self.score_of(board)
        return score <= self.best or self.spell(board, 1, 200) or score <= self.best

    def spell(self, board: Board, completions: int, nodes: int) -> bool:
        """Plain search for so many completions or nodes. True if it saw the whole board."""
        self.last_completion = self.completions + completions
        self.last_node = self.nodes + nodes
        return self.explore(board)

    def gives_up(self) -> bool:
        return self.completions >= self.last_completion or self.nodes >= self.last_node
