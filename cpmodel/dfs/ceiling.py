# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The textbook branch and bound: the strategy Propagate, with the simplest bound there is.

Let every cell take its best candidate, as if the cells were independent. No completion scores more
than that, so it is a bound. If the best completion so far is as good, the board can be skipped,
however many completions it has.

The bound is worked out in reduced weights (see search.py). That makes it tighter, since a cell
whose weight is 0 cannot be overrated.
"""

from cpmodel.dfs import tables
from cpmodel.dfs.board import Board
from cpmodel.dfs.plain import Propagate

LARGEST = tables.LARGEST
SMALLEST = tables.SMALLEST


class Ceiling(Propagate):
    """The branch and bound whose bound gives every cell its best candidate."""

    def prunes(self, board: Board) -> bool:
        """Return whether the board's bound is no higher than the best score so far."""
        bound = 0
        for cell in range(81):
            weight = self.weights[cell]
            digits = board.candidates[cell]
            # A reduced weight may be negative, and then the smallest candidate is the best.
            best_digit = LARGEST[digits] if weight > 0 else SMALLEST[digits]
            bound += weight * best_digit
        self.note_bound(bound, "ceiling")
        if self.nodes == 1:  # the root's bound holds for the whole puzzle
            self.tighten(bound)
        return bound <= self.best
