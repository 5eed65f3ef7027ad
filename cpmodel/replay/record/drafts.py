"""Drafts, which are nodes that the search may still change, and their conversion to Nodes.

A draft keeps its boards as the search does, as the masks of dfs/tables.py: a bit for each
candidate. So `old & ~new` is the digits that a cell has lost. A node's board is kept at three
moments, and the pictures strike out the differences:

    inherited ──(the decision, and propagation)──▶ propagated ──(reduced-cost fixing)──▶ left
                          `removed`               `candidates`         `dropped`
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import and_

from cpmodel.dfs.notes import BoundSource, Masks
from cpmodel.dfs.tables import ALL_DIGITS, MASK_OF, MASKS
from cpmodel.grid import CELLS, DIGITS, PEERS, UNITS, UNITS_OF, Grid
from cpmodel.replay.tree import NO_CANDIDATES, Candidates, Decision, Interruption, Node, Outcome
from cpmodel.scoring import Reduced, Weights, score


def digits_in(mask: int) -> frozenset[int]:
    return frozenset(digit for digit in DIGITS if mask & MASK_OF[digit])


# Thousands of nodes share these 512 sets, which saves much time and memory.
DIGITS_IN = [digits_in(mask) for mask in MASKS]
LONE_DIGIT = {MASK_OF[digit]: digit for digit in DIGITS}


@dataclass
class Draft:
    """A node that the search has not left yet. Its fields are as in a Node, unless noted."""

    index: int
    best_before: int | None  # the best score when the search came to it
    inherited: Masks  # its board at the three moments above
    propagated: Masks
    left: Masks
    parent: int | None = None
    decision: Decision | None = None
    outcome: Outcome = Outcome.BRANCHED
    bound: int | None = None
    bound_source: BoundSource | None = None
    inherited_from: int | None = None
    reduced: Reduced | None = None
    cell: int | None = None
    grid: Grid | None = None  # only from a strategy that fills cells one at a time
    branches: list[Decision] = field(default_factory=list)
    entered: list[Decision] = field(default_factory=list)  # the branches that became nodes
    untried: list[Decision] = field(default_factory=list)
    refuted: bool = False
    dived: bool = False
    abandoned_by: Interruption | None = None
    restarted_by: Interruption | None = None

    def contains(self, board: Masks) -> bool:
        """Return whether the board could lie below this node: it has no other candidates."""
        in_both = tuple(map(and_, board, self.left))  # quicker than a loop over the cells
        return in_both == tuple(board)

    def adopt(self, child: "Draft") -> None:
        """Make a new node the next child of this one."""
        child.parent = self.index
        child.inherited = self.left
        child.decision = self.branch_to(child.left)
        if child.decision:
            self.entered.append(child.decision)
        else:  # a child before any branch can only be the start of a dive
            self.dived = True

    def branch_to(self, board: Masks) -> Decision | None:
        """Return the branch that the board lies in, or None if the node has not branched yet."""
        for branch in self.branches:
            has_digit = branch.digit in DIGITS_IN[board[branch.cell]]
            if has_digit == branch.holds:
                return branch
        return None


def finished(draft: Draft, puzzle: Grid, weights: Weights) -> Node:
    """Convert a draft to a Node, adding what could be known only after the search left it."""
    # The search makes no note of a branch that fails at once: it just never enters it.
    accounted_for = draft.entered + draft.untried
    failed = [branch for branch in draft.branches if branch not in accounted_for]

    outcome, bound = outcome_and_bound(draft, failed)

    grid = draft.grid or filled_cells(draft.left)
    points = None
    best = draft.best_before
    if outcome == Outcome.COMPLETION:
        points = score(grid, weights)
        if best is None or points > best:
            best = points

    return Node(
        index=draft.index,
        parent=draft.parent,
        decision=draft.decision,
        outcome=outcome,
        bound=bound,
        best=best,
        score=points,
        cell=draft.cell,
        candidates=as_sets(draft.propagated),
        puzzle=puzzle,
        weights=weights,
        grid=grid,
        removed=lost(draft.inherited, draft.propagated),
        dropped=lost(draft.propagated, draft.left),
        bound_source=draft.bound_source,
        inherited_from=draft.inherited_from,
        reduced=draft.reduced,
        branches=tuple(draft.branches),
        failed=tuple(failed),
        untried=tuple(draft.untried),
        improved=best != draft.best_before,
        refuted=draft.refuted,
        dived=draft.dived,
        abandoned_by=draft.abandoned_by,
        restarted_by=draft.restarted_by,
    )


def outcome_and_bound(draft: Draft, failed: list[Decision]) -> tuple[Outcome, int | None]:
    """Return a node's outcome and bound, allowing for branches that failed at once.

    If they all did, the node has no children, so it is shown as a leaf. That is usually a
    contradiction. But if reduced-cost fixing dropped candidates, those may have had completions,
    although none better than the best. Then all that is known is that the node can be pruned.
    """
    outcome = draft.outcome
    was_fixed = draft.left != draft.propagated
    if failed and failed == draft.branches:
        outcome = Outcome.PRUNED if was_fixed else Outcome.CONTRADICTION
    if outcome == Outcome.PRUNED and was_fixed:
        return outcome, draft.best_before  # fixing has shown what the prices alone could not
    return outcome, draft.bound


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
    return tuple([DIGITS_IN[mask] for mask in masks])
