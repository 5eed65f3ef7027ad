"""The notes that a search gives a listener as it runs, so that its tree can be drawn.

Notes change nothing in the search, and most searches have no listener. The one that draws the
trees is in replay/. This folder knows only which methods a listener must have.
"""

from collections.abc import Sequence
from typing import Literal, Protocol

from cpmodel.scoring import Reduced

Masks = Sequence[int]
"""The candidates of each cell, as a Board keeps them. The search goes on changing its own."""

Event = Literal[
    "entered",  # a node begins
    "propagated",  # propagation has ended, with no contradiction
    "contradiction",  # propagation has shown that the board has no completion
    "refuted",  # prices have shown that
    "pruned",  # it has no completion that beats the best so far
    "completion",  # it is full, and has been scored
    # The search leaves the board unseen, since
    "completion limit",  # plain search has found as many completions as it was asked for,
    "node limit",  # plain search has used up its nodes,
    "restart",  # or an attempt with prices has used up its own
]

BoundSource = Literal[
    "ceiling",  # every cell has its best candidate
    "settled",  # every cell with a weight is filled, so all completions score the same
    "prices",  # Lagrangian relaxation, on this board
    "inherited",  # likewise, but on the board of an ancestor
]

EVERY_CANDIDATE = 0
"""In place of the digit of a branch: there is one branch for each of the cell's candidates."""


class Listener(Protocol):
    """An object that is told what a search does.

    Any of its methods may raise TimeoutError, which stops the search as its deadline would.
    """

    def note(self, event: Event, board: Masks) -> None:
        """Record that something has happened to this board."""

    def note_bound(self, bound: int, source: BoundSource, reduced: Reduced) -> None:
        """Record that no completion of the present board has a true score above this bound.

        The search worked that out in these reduced weights.
        """

    def note_branch(self, board: Masks, cell: int, digit: int) -> None:
        """Record that the search branches on this cell.

        The branches are "the cell holds the digit" and "it does not". If the digit is
        EVERY_CANDIDATE, there is a branch for each candidate instead.
        """

    def note_grid(self, grid: Sequence[int], cell: int) -> None:
        """Record a whole node of a strategy that keeps a grid of digits, and no Board.

        It branches on every candidate of the cell. The cell is -1 if the grid is full.
        """
