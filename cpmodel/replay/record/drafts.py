"""Drafts, which hold a node for as long as the search may still change it.

A draft keeps its boards as the search does, as the masks of dfs/tables.py: a bit for each
candidate. So `old & ~new` is the digits that a cell has lost. A node's board is kept at three
moments, and the pictures strike out the differences:

    inherited ──(the decision, and propagation)──▶ propagated ──(reduced-cost fixing)──▶ left
                          `removed`               `candidates`         `dropped`
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import and_

from cpmodel.dfs.notes import Masks
from cpmodel.dfs.tables import ALL_DIGITS, MASK_OF, MASKS
from cpmodel.grid import CELLS, DIGITS, PEERS, UNITS, UNITS_OF, Grid
from cpmodel.replay.tree import NO_CANDIDATES, Candidates, Decision, Node, Outcome
from cpmodel.scoring import score


def digits_in(mask: int) -> frozenset[int]:
    """Return the digits whose bits the mask has."""
    return frozenset(digit for digit in DIGITS if mask & MASK_OF[digit])


# Thousands of nodes share these 512 sets, which saves much time and memory.
DIGITS_IN = [digits_in(mask) for mask in MASKS]
LONE_DIGIT = {MASK_OF[digit]: digit for digit in DIGITS}


@dataclass
class Draft:
    """A node that is being filled in, with its board at the three moments above."""

    node: Node  # until it is finished, its `best` is the best score when the search came to it
    inherited: Masks
    propagated: Masks
    left: Masks
    entered: list[Decision] = field(default_factory=list)  # the branches that became nodes

    def contains(self, board: Masks) -> bool:
        """Return whether the board could lie below this node: it has no other candidates."""
        in_both = tuple(map(and_, board, self.left))  # quicker than a loop over the cells
        return in_both == tuple(board)

    def adopt(self, child: "Draft") -> None:
        """Make a new node the next child of this one."""
        decision = self.branch_to(child.left)
        child.node.parent = self.node.index
        child.node.decision = decision
        child.inherited = self.left
        if decision:
            self.entered.append(decision)
        else:  # a child before any branch can only be the start of a dive
            self.node.dived = True

    def branch_to(self, board: Masks) -> Decision | None:
        """Return the branch that the board lies in, or None if the node has not branched yet."""
        for branch in self.node.branches:
            has_digit = branch.digit in DIGITS_IN[board[branch.cell]]
            if has_digit == branch.holds:
                return branch
        return None


def finished(draft: Draft) -> Node:
    """Return the draft's node, adding what could be known only after the search left it."""
    node = draft.node
    node.candidates = as_sets(draft.propagated)
    node.removed = lost(draft.inherited, draft.propagated)
    node.dropped = lost(draft.propagated, draft.left)
    node.grid = node.grid or filled_cells(draft.left)  # a strategy with no candidates gave its own

    # The search makes no note of a branch that fails at once: it just never enters it.
    accounted_for = [*draft.entered, *node.untried]
    node.failed = tuple(branch for branch in node.branches if branch not in accounted_for)

    # If they all fail, the node is a leaf, and usually a contradiction. But candidates that
    # reduced-cost fixing dropped may have had completions, although none better than the best.
    was_fixed = draft.left != draft.propagated
    if node.failed and node.failed == node.branches:
        node.outcome = Outcome.PRUNED if was_fixed else Outcome.CONTRADICTION
    if node.outcome == Outcome.PRUNED and was_fixed:
        node.bound = node.best  # fixing has shown what the prices alone could not

    if node.outcome == Outcome.COMPLETION:
        node.score = score(node.grid, node.weights)
        if node.best is None or node.score > node.best:
            node.best = node.score
            node.improved = True
    return node


def filled_cells(board: Masks) -> Grid:
    """Return the digits of the cells that are filled, with 0 for the others.

    A cell is filled once it has one candidate, and that digit has left all its peers. Propagation
    ensures that, unless it empties a cell first. Then it stops at once, and two peers may be left
    with the same single candidate. Neither of those counts as filled.
    """
    grid = [LONE_DIGIT.get(mask, 0) for mask in board]
    if 0 in board:
        for cell in CELLS:
            if any(board[peer] & board[cell] for peer in PEERS[cell]):
                grid[cell] = 0
    return tuple(grid)


def masks_of(grid: Sequence[int]) -> Masks:
    """Return the candidates of a grid. Those of a blank are the digits that no peer holds."""
    taken = [0] * len(UNITS)  # the digits that each unit holds
    for cell, digit in enumerate(grid):
        for unit in UNITS_OF[cell]:
            taken[unit] |= MASK_OF[digit]
    masks = []
    for digit, (row, column, box) in zip(grid, UNITS_OF):
        if digit:
            masks.append(MASK_OF[digit])
        else:
            masks.append(ALL_DIGITS & ~(taken[row] | taken[column] | taken[box]))
    return tuple(masks)


def lost(before: Masks, after: Masks) -> Candidates:
    """Return the candidates that were removed between two states of a board."""
    if before == after:  # as for fixing at most nodes, which can then share one answer
        return NO_CANDIDATES
    return tuple([DIGITS_IN[old & ~new] for old, new in zip(before, after)])


def as_sets(masks: Masks) -> Candidates:
    """Convert a board's masks to sets of digits."""
    return tuple([DIGITS_IN[mask] for mask in masks])
