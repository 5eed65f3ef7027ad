"""The tree of a search, as plain frozen data. record/ makes it, and the other parts show it."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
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


class Cause(Enum):
    """The reason why a search left branches untried. All but the last happen only in `dfs`.

    That strategy opens with plain search, and then makes attempts with prices, each from a new
    root. Within an attempt, a dive is plain search below a node whose score is settled.
    """

    OPENING_FOUND_SEVERAL = auto()
    OPENING_TOO_LONG = auto()
    DIVE_FOUND_ONE = auto()
    DIVE_TOO_LONG = auto()
    ATTEMPT_TOO_LONG = auto()
    MAX_NODES = auto()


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


@dataclass(frozen=True)
class Node:
    """One board that the search visited. Its scores are true ones, not reduced."""

    index: int  # its place in Tree.nodes
    parent: int | None  # None for a root
    decision: Decision | None  # None for a root, and for the start of a dive
    outcome: Outcome
    bound: int | None  # no completion of the board scores more; None if none was worked out
    best: int | None  # the best score so far, this node's included
    score: int | None  # of a completion
    cell: int | None  # the one that it chose to branch on
    candidates: Candidates = field(repr=False)  # after propagation, or as far as that got

    # The rest lets a node be drawn and explained without its tree. First, its board:
    puzzle: Grid = field(repr=False)
    weights: Weights = field(repr=False)
    grid: Grid = field(repr=False)  # the digits filled in so far
    removed: Candidates = field(repr=False)  # by the decision and by propagation
    dropped: Candidates = field(repr=False)  # of `candidates`, by reduced-cost fixing

    # Its bound:
    bound_source: BoundSource | None = field(repr=False)
    inherited_from: int | None = field(repr=False)  # the ancestor that had the same bound
    reduced: Reduced | None = field(repr=False)  # the search's weights, if they explain a number

    # What became of it:
    branches: tuple[Decision, ...] = field(repr=False)  # all that it meant to try, of which
    failed: tuple[Decision, ...] = field(repr=False)  # these failed before they became nodes,
    untried: tuple[Decision, ...] = field(repr=False)  # and the search never came to these
    improved: bool = field(repr=False)  # a completion, and better than any before it
    refuted: bool = field(repr=False)  # a contradiction that prices found, and not propagation
    dived: bool = field(repr=False)  # its score was settled, so plain search took over
    abandoned_by: Interruption | None = field(repr=False)
    restarted_by: Interruption | None = field(repr=False)  # for each root but the first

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
