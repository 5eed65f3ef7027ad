"""Weights, scores, and reduced weights.

A completion scores weight × digit for each cell. The contest's weights are rings, like those of
an archery target, but every solver here takes any others as well.
"""

from collections import Counter
from functools import lru_cache
from math import floor, gcd
from operator import mul
from typing import NamedTuple

from cpmodel.grid import CELLS, DIGITS, UNITS, Grid

Weights = tuple[int, ...]
"""81 whole numbers from 0 to MAX_WEIGHT, row by row. None is negative, so -1 is never a score."""

MAX_WEIGHT = 1000

UNIT_SUM = sum(DIGITS)  # 45: what the digits of any row, column or box add up to

# Bounds are worked out in floating point. This is far more than their rounding error.
ROUNDING_MARGIN = 1e-4

# Each cell's ring: how many rows or columns, whichever is more, it lies from the centre.
# That is 0 at the centre and 4 on the border, where the target's weights are 10 and 6.
RING = tuple(max(abs(cell // 9 - 4), abs(cell % 9 - 4)) for cell in CELLS)
TARGET: Weights = tuple(10 - ring for ring in RING)

# Every completion scores the same under these, so a solver stops at the first that it finds.
FLAT: Weights = (0,) * 81


def score(grid: Grid, weights: Weights = TARGET) -> int:
    """Return Σ weight × digit over the 81 cells. The grid is not checked against the rules.

    >>> score((5,) * 81, (1,) * 81)
    405
    """
    products = map(mul, weights, grid)  # quicker than a loop, and every answer is scored
    total: int = sum(products)
    return total


def whole_bound(bound: float) -> int:
    """Round a bound down, since scores are whole numbers.

    A margin allows for rounding error, so 2905.9999999 gives 2906.
    """
    return floor(bound + ROUNDING_MARGIN)


class Reduced(NamedTuple):
    """Reduced weights, which rank the completions in the same order as the true weights.

    For every completion, its true score = offset + scale × its score under these weights.
    """

    weights: tuple[int, ...]  # may be negative
    scale: int
    offset: int

    def from_true_score(self, true_score: int) -> int:
        """Convert a true score to a score under the reduced weights.

        That is exact for the score of a completion. A bound is rounded down, and is still a bound.
        """
        return (true_score - self.offset) // self.scale


@lru_cache(maxsize=64)  # every search asks, and the answer takes longer than an easy puzzle
def reduce_weights(weights: Weights, seed: int = 0) -> Reduced:
    """Return weights that rank the completions in the same order, but have many zeros.

    A unit's digits sum to 45, so taking w off each of its weights takes 45 w off every score. That
    is done only where it increases the number of zeros, so the loop ends. Each seed takes the units
    in another order, and so tends to leave other cells with a weight.
    """
    units = list(UNITS)
    if seed:
        from random import Random  # slow to import, and most runs need no seed

        units = Random(seed).sample(UNITS, len(UNITS))

    reduced = list(weights)
    offset = 0
    changed = True
    while changed:
        changed = False
        for unit in units:
            counts = Counter(reduced[cell] for cell in unit)
            commonest, zeros_after = counts.most_common(1)[0]
            zeros_before = counts[0]
            if zeros_after > zeros_before:
                for cell in unit:
                    reduced[cell] -= commonest
                offset += UNIT_SUM * commonest
                changed = True

    # If all the weights are even, no score is odd. Dividing lets a bound round down past those.
    scale = gcd(*reduced) or 1  # the gcd is 0 if all the weights are
    return Reduced(tuple(weight // scale for weight in reduced), scale, offset)
