"""The tree of a search, as plain data. record/ makes it, and the other parts show it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cpmodel.dfs.notes import BoundSource
from cpmodel.grid import Grid, cell_name
from cpmodel.result import Run
from cpmodel.scoring import Reduced, Weights

Candidates = tuple[frozenset[int], ...]
"""A set of digits for each of the 81 cells."""

NO_CANDIDATES: Candidates = (frozenset(),) * 81


class Outcome(StrEnum):
    """How a node ended. Each member is equal to its name in lower case."""

    BRANCHED = "branched"  # its board was left to its children
    COMPLETION = "completion"  # its board is full
    CONTRADICTION = "contradiction"  # its board has no completion
    PRUNED = "pruned"  # its board has none that beats the best so far
    ABANDONED = "abandoned"  # it branched, but the search left before it had tried every branch


class Cause(StrEnum):
    """The reason why a search left branches untried. All but the last happen only in `dfs`.

    That strategy opens with plain search, and then makes attempts with prices, each from a new
    root. Within an attempt, a dive is plain search below a node whose score is settled. Each
    value has the search's own word for the limit that it met.
    """

    OPENING_FOUND_SEVERAL = "completion limit"
    OPENING_TOO_LONG = "node limit"
    DIVE_FOUND_ONE = "completion limit in a dive"
    DIVE_TOO_LONG = "node limit in a dive"
    ATTEMPT_TOO_LONG = "restart"
    MAX_NODES = "max_nodes"


class Interruption(NamedTuple):
    """The early end of the opening, a dive, an attempt, or the whole search."""

    cause: Cause
    nodes: int  # that it had visited,
    completions: int  # and found


class Decision(NamedTuple):
    """One branch: that a cell holds a digit, or that it does not."""

    cell: int
    digit: int
    holds: bool = True

    @property
    def sign(self) -> str:
        return "=" if self.holds else "≠"

    def __str__(self) -> str:
        return f"{cell_name(self.cell)} {self.sign} {self.digit}"


@dataclass(unsafe_hash=True)  # only the recorder changes a node, and it never hashes one
class Node:
    """One board that the search visited. Its scores are true ones, not reduced."""

    index: int  # its place in Tree.nodes
    puzzle: Grid = field(repr=False)
    weights: Weights = field(repr=False)
    parent: int | None = None  # None for a root
    decision: Decision | None = None  # None for a root, and for the start of a dive
    outcome: Outcome = Outcome.BRANCHED
    bound: int | None = None  # no completion of the board scores more; None if none was worked out
    best: int | None = None  # the best score so far, this node's included
    score: int | None = None  # of a completion
    cell: int | None = None  # the one that it chose to branch on
    # After propagation, or as far as that got:
    candidates: Candidates = field(default=NO_CANDIDATES, repr=False)

    # The rest lets a node be drawn and explained without its tree. First, its board:
    grid: Grid = field(default=(), repr=False)  # the digits filled in so far
    # By the decision and by propagation:
    removed: Candidates = field(default=NO_CANDIDATES, repr=False)
    # Of `candidates`, by reduced-cost fixing:
    dropped: Candidates = field(default=NO_CANDIDATES, repr=False)

    # Its bound:
    bound_source: BoundSource | None = field(default=None, repr=False)
    # The ancestor that had the same bound:
    inherited_from: int | None = field(default=None, repr=False)
    # The search's weights, if they explain a number:
    reduced: Reduced | None = field(default=None, repr=False)

    # What became of it. First, all the branches that it meant to try:
    branches: tuple[Decision, ...] = field(default=(), repr=False)
    # Those that failed before they became nodes:
    failed: tuple[Decision, ...] = field(default=(), repr=False)
    # Those that the search never came to:
    untried: tuple[Decision, ...] = field(default=(), repr=False)
    improved: bool = field(default=False, repr=False)  # a completion, and better than any before it
    # A contradiction that prices found, and not propagation:
    refuted: bool = field(default=False, repr=False)
    # Its score was settled, so plain search took over:
    dived: bool = field(default=False, repr=False)
    abandoned_by: Interruption | None = field(default=None, repr=False)
    # For each root but the first:
    restarted_by: Interruption | None = field(default=None, repr=False)

    @property
    def candidates_left(self) -> Candidates:
        """Return the candidates that the node hands to its children."""
        if not any(self.dropped):
            return self.candidates
        return tuple(digits - gone for digits, gone in zip(self.candidates, self.dropped))


@dataclass(frozen=True)
class Tree:
    """The nodes of one search, in the order visited. So a subtree is a slice of them."""

    puzzle: Grid = field(repr=False)
    weights: Weights = field(repr=False)
    nodes: tuple[Node, ...] = field(repr=False)
    complete: bool  # False if the search was stopped at max_nodes
    run: Run
