"""What one step of a replay says, and the board that bears it out.

Whoever words a step also marks the cells that the words name, so the two cannot drift apart.
A step is read at three depths:

    heading    Suppose r7c2 = 7 (4 candidates removed)
    sentence   The bound is 2850, and we already have 2854, so nothing here can be better.
    working    Bound: 2790 + 12 + 6 − 20 + 16 + 13 + 24 − 11 + 1 + 19 = 2850, and then the notes

The sentence must fit four lines of the page. Whatever may run longer goes in a note.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from cpmodel.grid import Grid
from cpmodel.replay.telling.sums import WeightedSum
from cpmodel.replay.tree import NO_CANDIDATES, Candidates


class Highlight(StrEnum):
    """A way to mark a cell, with its words in the key. A later one is drawn over an earlier."""

    UNIT = "unit at fault"
    DECIDED = "just decided"
    CHOSEN = "branches here"
    FAULTY = "contradiction"
    FORCED = "leads to a dead end"


@dataclass
class Story:
    """The words and the board of one step. It starts as a bare board, and is then filled in."""

    # The board, as in a Node.
    puzzle: Grid
    grid: Grid
    candidates: Candidates = NO_CANDIDATES
    removed: Candidates = NO_CANDIDATES
    dropped: Candidates = NO_CANDIDATES

    heading: str = ""  # how the search came here
    sentence: str = ""  # what came of it
    notes: list[str] = field(default_factory=list)  # the working, for a reader who wants to check
    highlights: dict[Highlight, set[int]] = field(default_factory=dict)
    weighted_sum: WeightedSum | None = None  # if there is one, the board shows its terms

    def mark(self, highlight: Highlight, cells: Iterable[int]) -> None:
        self.highlights.setdefault(highlight, set()).update(cells)


def step_name(index: int) -> str:
    """Return the name of a node's step. Nodes are numbered from 0, but steps from 1."""
    return f"step {index + 1}"
