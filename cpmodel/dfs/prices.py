# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""A bound by Lagrangian relaxation: drop the rules of the units, and charge prices for them.

The bound
---------
It is lesson 6's. Each digit has a price in each unit. A candidate gains weight × digit, and its
net value is that gain less the digit's prices in the cell's row, column and box. Every cell takes
its best net value. Add those up, with all the prices, and no completion scores more. That holds
for any prices: poor ones cost time, never correctness.

Here a cell's best net value is called the price of the cell. Then each of Sudoku's 324 rules has
a price (tables.py numbers them), and the bound is simply their sum.

Finding good prices
-------------------
Lesson 6 uses the subgradient method. Each cell chooses its best candidate, and a price goes up
or down by a step, as too many cells or too few chose that digit. But a choice is all or nothing.
A tiny change of price sends a cell from one digit to another, so the demand jumps about, and says
nothing of how large the step should be. It takes hundreds of rounds to come within a few points.
A search needs a bound at every node, and often to within 1.

So here a cell shares itself among its candidates, and gives more to the better ones. How much
more depends on a number T, the temperature: a share is in proportion to exp(net value / T).

    net values           10     9     7
    shares at T = 5    0.42  0.35  0.23     hot: blurred, but the prices settle quickly
    shares at T = 1    0.71  0.26  0.04
    shares at T = 0.2  0.99  0.01  0.00     cold: nearly lesson 6's choice

Now demand changes smoothly with the price, and the right step can be worked out. A digit's shares
in a unit should total 1. If they total 2, they should all be halved, and raising its price by
T × log 2 does just that. To balance every row like this upsets the columns a little, so we go
round the cells, rows, columns and boxes several times. Once round is a sweep, and the method is
Sinkhorn's scaling.

The shares have a second use. They say how likely a candidate is to be in a good completion, and
bound.py chooses its branches by them.
"""

import math

from cpmodel.dfs import tables
from cpmodel.dfs.board import Board

RULES = tables.RULES
MASK_OF = tables.MASK_OF
SIZE = tables.SIZE
LARGEST = tables.LARGEST

# The four kinds of rule, in the order of tables.py. There are 81 of each.
CELL, ROW, COLUMN, BOX = range(4)

BELOW_ANY_VALUE = -1e300

# `decay` goes no further, so no share starts below 1e-31. A rule whose shares came to 0 would
# have to be divided by 0.
LARGEST_EXPONENT = 128.0


def decay(x: float) -> float:
    """Return roughly exp(-x), but more quickly: 1 / (1 + x / 64), to the power 64.

    A rough value is enough, since shares only suggest prices, and any prices give a true bound.
    """
    power = 64 / (64 + min(x, LARGEST_EXPONENT))
    for _ in range(6):  # squaring six times gives the 64th power
        power *= power
    return power


class Prices:
    """The prices, and the board that they are being fitted to.

    Call `load` for a board, and then `bound` and `adjust` in turn, starting with `bound`.
    The prices outlast the board, since those of one node are a good start for the next.

    Only the open part of a board is priced: the candidates of its open cells, and the rules that
    no filled cell meets. In this class, a `candidate` is a number from 0 up, which says where its
    facts stand in several lists. That is quicker in C than an object for each.
    """

    def __init__(self) -> None:
        self.filled_score = 0  # what the filled cells score

        # For each rule:
        self.price = [0.0] * 324
        self.total = [0.0] * 324  # the sum of its candidates' shares
        self.factor = [1.0] * 324  # what those shares were last multiplied by
        self.all_factors = [1.0] * 324  # the product of its factors, since `adjust` began

        # For each kind of rule, the open ones are open_rules[kind][: open_count[kind]].
        self.open_rules = [[0] * 81, [0] * 81, [0] * 81, [0] * 81]
        self.open_count = [0] * 4

        # For each candidate:
        self.candidate_count = 0
        self.rule = [[0] * 729, [0] * 729, [0] * 729, [0] * 729]  # rule[kind][candidate]
        self.digit = [0] * 729
        self.gain = [0.0] * 729  # weight × digit
        self.net_value = [0.0] * 729  # the gain, less the prices of the digit in its three units
        self.share = [0.0] * 729  # from 0 to about 1: how far the prices favour it

    def load(self, board: Board, weights: tuple[int, ...]) -> None:
        """List the board's open candidates, and the rules that they could meet."""
        is_open = [False] * 324
        self.filled_score = 0
        candidate = 0
        for cell in range(81):
            digits = board.candidates[cell]
            if SIZE[digits] == 1:
                self.filled_score += weights[cell] * LARGEST[digits]
                continue
            while digits:  # take them out of the mask one by one
                digit = LARGEST[digits]
                digits &= ~MASK_OF[digit]
                self.digit[candidate] = digit
                self.gain[candidate] = weights[cell] * digit
                for kind in range(4):
                    rule = RULES[9 * cell + digit - 1][kind]
                    self.rule[kind][candidate] = rule
                    is_open[rule] = True
                candidate += 1
        self.candidate_count = candidate

        for kind in range(4):
            count = 0
            for rule in range(81 * kind, 81 * (kind + 1)):
                if is_open[rule]:
                    self.open_rules[kind][count] = rule
                    count += 1
            self.open_count[kind] = count

    def cell(self, candidate: int) -> int:
        """Return the candidate's cell, which has the same number as that cell's rule."""
        return self.rule[CELL][candidate]

    def bound(self) -> float:
        """Price each open cell at its best net value, and return the bound that results.

        The bound is the score of the filled cells, plus the prices of the open rules.
        """
        for cell in self.open_rules[CELL][: self.open_count[CELL]]:
            self.price[cell] = BELOW_ANY_VALUE
        for candidate in range(self.candidate_count):
            net_value = self.gain[candidate]
            net_value -= self.price[self.rule[ROW][candidate]]
            net_value -= self.price[self.rule[COLUMN][candidate]]
            net_value -= self.price[self.rule[BOX][candidate]]
            self.net_value[candidate] = net_value
            cell = self.cell(candidate)
            self.price[cell] = max(self.price[cell], net_value)

        bound = float(self.filled_score)
        for kind in range(4):
            for rule in self.open_rules[kind][: self.open_count[kind]]:
                bound += self.price[rule]
        return bound

    def reduced_cost(self, candidate: int) -> float:
        """Return how far the latest bound falls if the cell must take this candidate.

        The name is from linear programming. It has nothing to do with reduced weights.
        """
        return self.price[self.cell(candidate)] - self.net_value[candidate]

    def adjust(self, temperature: float, sweeps: int) -> None:
        """Raise the prices that are in demand, and lower the rest, by Sinkhorn's scaling."""
        self.total = [0.0] * 324
        self.all_factors = [1.0] * 324

        # A cell's best candidate starts with a share of 1, and the others with less.
        for candidate in range(self.candidate_count):
            share = decay(self.reduced_cost(candidate) / temperature)
            self.share[candidate] = share
            self.total[self.cell(candidate)] += share

        for _ in range(sweeps):
            self.balance(CELL, ROW)
            self.balance(ROW, COLUMN)
            self.balance(COLUMN, BOX)
            self.balance(BOX, CELL)

        # Only now do the prices move: each by as much as would have scaled its shares like that.
        # A factor below 1 has a negative log, so the price rises. `bound` prices the cells.
        for kind in range(ROW, BOX + 1):
            for rule in self.open_rules[kind][: self.open_count[kind]]:
                self.price[rule] -= temperature * math.log(self.all_factors[rule])

    def balance(self, kind: int, next_kind: int) -> None:
        """Scale the shares toward a total of 1 in each rule of one kind.

        Dividing by the total would do it. But the other kinds will undo part of that, so it pays
        to go half as far again (over-relaxation), and divide by the total to the power 1.5.
        The same pass adds up the totals of the next kind, which saves a pass.
        """
        for rule in self.open_rules[kind][: self.open_count[kind]]:
            total = self.total[rule]
            self.factor[rule] = 2 / (total * (1 + total))  # about total ** -1.5, but quicker
            self.all_factors[rule] *= self.factor[rule]
            self.total[rule] = 0.0  # ready to be added up again in the next sweep
        for candidate in range(self.candidate_count):
            share = self.share[candidate] * self.factor[self.rule[kind][candidate]]
            self.share[candidate] = share
            self.total[self.rule[next_kind][candidate]] += share
