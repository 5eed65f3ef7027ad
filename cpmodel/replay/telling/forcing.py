"""The forced digits that lead to a dead end.

A branch "fails at once", and so may the givens, when naked singles alone empty a cell: one cell is
down to one candidate, that digit leaves its peers, one of those is then down to one, and so on.
The search does not say which cells those were. So they are followed again here, nearest first,
and only the ones that the dead end depends on are kept: a chain short enough to check.

With r1c1 in {3, 4}, r1c5 in {3, 7} and r1c9 in {3, 7}, for example:

    If r1c1 = 3, then r1c5 = 7 is forced, and no digit is left for r1c9.

The order does not matter to the result: if singles empty a cell in one order, they do in any.
"""

from typing import NamedTuple

from cpmodel.grid import CELLS, PEERS, cell_name
from cpmodel.output.wording import listing
from cpmodel.replay.tree import Candidates, Decision


class ForcedChain(NamedTuple):
    """The forced digits that lead to a dead end. As text, it is a clause."""

    forced: list[Decision]  # each is its cell's only candidate, once those before it are placed
    cell: int  # which is then left with none

    @property
    def cells(self) -> list[int]:
        return [*(step.cell for step in self.forced), self.cell]

    def __str__(self) -> str:
        ending = f"no digit is left for {cell_name(self.cell)}"
        if not self.forced:
            return ending
        steps = listing([str(step) for step in self.forced])
        verb = "is forced" if len(self.forced) == 1 else "are forced in turn"
        return f"{steps} {verb}, and {ending}"


def dead_end_of_branch(candidates: Candidates, branch: Decision) -> ForcedChain:
    """Return the forced digits that make this branch fail at once."""
    board = list(candidates)
    if not branch.holds:
        board[branch.cell] -= {branch.digit}
        return follow_singles(board, [branch.cell])
    board[branch.cell] = frozenset({branch.digit})
    forced, cell = follow_singles(board, [branch.cell])
    return ForcedChain(forced[1:], cell)  # the first is the branch itself


def follow_singles(board: list[frozenset[int]], singles: list[int]) -> ForcedChain:
    """Remove each single's digit from its peers until a cell is empty, and return the chain.

    The board must be known to fail in that way. Both lists are changed.
    """
    for cell in CELLS:
        if not board[cell]:
            return ForcedChain([], cell)

    placed: list[Decision] = []
    narrowed_by: list[list[int]] = [[] for _ in CELLS]  # the peers that took a digit from each cell
    for cell in singles:  # a queue: it grows as the loop runs
        (digit,) = board[cell]
        placed.append(Decision(cell, digit))
        for peer in PEERS[cell]:
            if digit not in board[peer]:
                continue
            board[peer] -= {digit}
            narrowed_by[peer].append(cell)
            if not board[peer]:
                return ForcedChain(steps_behind(peer, placed, narrowed_by), peer)
            if len(board[peer]) == 1:
                singles.append(peer)
    raise AssertionError("the search met a dead end that naked singles do not lead to")


def steps_behind(
    empty: int, placed: list[Decision], narrowed_by: list[list[int]]
) -> list[Decision]:
    """Return the steps that emptied a cell, those that forced them, and so on to the start."""
    needed = set(narrowed_by[empty])
    for step in reversed(placed):  # a step's causes all come before it
        if step.cell in needed:
            needed.update(narrowed_by[step.cell])
    return [step for step in placed if step.cell in needed]
