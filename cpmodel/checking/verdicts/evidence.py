"""The kinds of evidence that a check of one instance can find.

Every point in them has been confirmed in both models. `solution` is always the decisions as a
`build` returned them, which is what a message shows. It is the point itself, unless the problem
has a `meaning`.
"""

from dataclasses import dataclass
from typing import NamedTuple

from cpmodel.checking.model.built_model import Point
from cpmodel.checking.model.costs import Cost
from cpmodel.checking.points.conflicts import Conflict


class SharedPoint(NamedTuple):
    """A point that both models allow."""

    point: Point
    expected: Cost  # in the reference
    actual: Cost  # in the model


@dataclass(frozen=True)
class TooLoose:
    """A point that the model allows, and the reference refuses."""

    conflict: Conflict  # in the reference
    solution: Point


@dataclass(frozen=True)
class TooTight:
    """A legal point that the model refuses."""

    conflict: Conflict  # in the model
    solution: Point
    counts_from_0: bool  # it allows the point with 1 taken off each value, which is not legal


@dataclass(frozen=True)
class OptimumLost:
    """A best point, where the model may refuse some legal points but refuses every best one."""

    conflict: Conflict  # in the model, for one of those
    solution: Point
    optimum: Cost
    best_kept: Cost | None  # the reference's cost of the best point that the model allows, if any


@dataclass(frozen=True)
class NoObjective:
    """A model with no objective, whose points are not all equally good."""


@dataclass(frozen=True)
class WrongValue:
    """A point where the objective is wrong, by more than a factor and a constant explain."""

    at: SharedPoint
    solution: Point
    others: dict[SharedPoint, Point]  # more points, if one is not enough to show that


@dataclass(frozen=True)
class WrongChoice:
    """Two points, of which the model likes `worse` at least as well as `better`."""

    better: SharedPoint
    worse: SharedPoint
    solution: Point  # the better
    worse_solution: Point
    is_reversed: bool  # the whole order is backwards, as if minimise and maximise were swapped


@dataclass(frozen=True)
class OffByConstant:
    """An objective that is off by a constant. That is allowed, but may be a sign of a mistake."""

    at: SharedPoint


Evidence = (
    TooLoose | TooTight | OptimumLost | NoObjective | WrongValue | WrongChoice | OffByConstant
)
