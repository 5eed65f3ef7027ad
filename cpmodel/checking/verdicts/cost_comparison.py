"""A comparison of a model's objective with the reference's, on the points that both allow.

It may differ by a constant and by a positive factor, which change no choice. So if each point is
drawn with its expected cost across and its actual cost up, they must all lie on one rising line.
A point may miss the line by its rounding error, and by no more. Nothing here runs the solver.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from statistics import StatisticsError, correlation
from typing import NamedTuple

from cpmodel.checking.model.costs import Exact, magnitude, simplest
from cpmodel.checking.verdicts.evidence import SharedPoint

CLEAR_CORRELATION = 0.7


class LineFit(NamedTuple):
    """A line through the points. It rises if the objective is right, and falls if reversed."""

    slope: Exact | None  # None if no line passes through all the points
    witnesses: list[SharedPoint]  # two that fix the line, and then any that show it to be broken

    @property
    def rises(self) -> bool:
        return self.slope is not None and self.slope > 0

    @property
    def falls(self) -> bool:
        return self.slope is not None and self.slope < 0


def fit_line(points: Sequence[SharedPoint]) -> LineFit:
    """Draw a line from the most exact point to the one farthest from it, and try all the rest.

    Say those two have the expected costs 0 and 10, and the actual costs 5 and 25 ± 0.1. The slope
    is then 2 ± 0.01. A third point, expected at 4, must rise by 8: give or take its own error, and
    4 × 0.01 for that of the slope.
    """
    anchor = min(points, key=lambda point: point.expected.error + point.actual.error)
    farthest = max(
        points, key=lambda point: magnitude(point.expected.value - anchor.expected.value)
    )
    slope: Exact = 1  # if all points are equally good, any will do
    slope_error: Exact = 0
    if has_another_worth(farthest, anchor):
        step = Step.between(anchor, farthest)
        slope = simplest(Fraction(step.rise, step.run))
        slope_error = simplest(Fraction(step.error(slope), magnitude(step.run) - step.run_error))

    for start, end in steps_to_try(points, anchor):
        step = Step.between(start, end)
        allowed = step.error(slope) + slope_error * (magnitude(step.run) + step.run_error)
        if magnitude(step.rise - slope * step.run) > allowed:
            return LineFit(None, [anchor, farthest, start, end])
    if magnitude(slope) <= slope_error:
        slope = 0
    rival = rival_of_the_best(points)
    if slope > 0 and rival is not None:
        return LineFit(None, [anchor, farthest, best_of(points), rival])
    return LineFit(slope, [anchor, farthest])


def has_another_worth(one: SharedPoint, other: SharedPoint) -> bool:
    """Return whether the reference tells the two points apart."""
    return one.expected.is_worse_than(other.expected) or other.expected.is_worse_than(one.expected)


def steps_to_try(
    points: Sequence[SharedPoint], anchor: SharedPoint
) -> Iterator[tuple[SharedPoint, SharedPoint]]:
    """Yield the pairs of points between which the slope must hold.

    Neighbours tend to pay the same penalties, so between them the doubt from float32 cancels.
    """
    # Many points have the same two costs, and fractions are slow.
    distinct = {(point.expected, point.actual): point for point in points}.values()
    for point in distinct:
        yield anchor, point
    if anchor.expected.doubts or anchor.actual.doubts:
        yield from pairwise(sorted(distinct, key=lambda point: point.expected))


def rival_of_the_best(points: Sequence[SharedPoint]) -> SharedPoint | None:
    """Return a worse point that the model likes as well as the best. No rounding excuses that."""
    if not points[0].actual.doubts:  # without float32, the line is strict enough
        return None
    best = best_of(points)
    for point in points:
        if point.actual.value <= best.actual.value and point.expected.is_worse_than(best.expected):
            return point
    return None


class Step(NamedTuple):
    """A step between two points: the run is in expected cost, and the rise in actual cost."""

    run: Exact
    rise: Exact
    run_error: Exact
    rise_error: Exact

    @staticmethod
    def between(start: SharedPoint, end: SharedPoint) -> "Step":
        run_doubt = end.expected.doubt_between(start.expected)
        rise_doubt = end.actual.doubt_between(start.actual)
        return Step(
            run=end.expected.value - start.expected.value,
            rise=end.actual.value - start.actual.value,
            run_error=end.expected.error + start.expected.error + run_doubt,
            rise_error=end.actual.error + start.actual.error + rise_doubt,
        )

    def error(self, slope: Exact) -> Exact:
        """Return how far rounding alone could put the rise from slope × run."""
        return self.rise_error + magnitude(slope) * self.run_error


def best_of(points: Sequence[SharedPoint]) -> SharedPoint:
    """Return the reference's best point. Of several, return the one that the model likes best."""
    return min(points, key=lambda point: (point.expected.value, point.actual.value))


def worst_of(points: Sequence[SharedPoint]) -> SharedPoint:
    return max(points, key=lambda point: point.expected.value)


def false_optimum(points: Sequence[SharedPoint]) -> SharedPoint | None:
    """Return a point that is best in the model but not in the reference, if there is one.

    That is all that can be asked of a model which need only keep the optimum, while its factor is
    unknown. Once symmetry is broken, a colouring that uses only colours 1 and 5 may well be
    charged for five, so its points need not lie on a line.
    """
    optimum = best_of(points).expected
    least = min(point.actual for point in points)
    false_optima = [
        point
        for point in points
        if point.expected.is_worse_than(optimum) and not point.actual.exceeds(least)
    ]
    return min(false_optima, key=size_of, default=None)


def undercharged(points: Sequence[SharedPoint]) -> SharedPoint | None:
    """Return a point that looks better than it is, in a model on the reference's scale."""
    too_cheap = [
        point for point in points if point.expected.value - point.actual.value > error_of(point)
    ]
    return min(too_cheap, key=size_of, default=None)


def ranks_forwards(points: Sequence[SharedPoint]) -> bool:
    """Return whether the model ranks the points mostly in the right order."""
    return agreement(points) > CLEAR_CORRELATION


def ranks_backwards(points: Sequence[SharedPoint]) -> bool:
    return agreement(points) < -CLEAR_CORRELATION


def agreement(points: Sequence[SharedPoint]) -> float:
    """Return the correlation between the expected and the actual costs, from -1 to 1."""
    expected = [float(point.expected.value) for point in points]
    actual = [float(point.actual.value) for point in points]
    try:
        return correlation(expected, actual)
    except StatisticsError:  # one of them is constant
        return 0


def clearest_wrong_value(points: Sequence[SharedPoint]) -> SharedPoint:
    """Return the simplest point at which the two objectives show different numbers."""
    wrong = [point for point in points if not looks_right(point)]
    return min(wrong or points, key=size_of)


def looks_right(point: SharedPoint) -> bool:
    """Return whether the two objectives show the same number at this point.

    The sign is ignored, since maximising the negative of a cost is as good as minimising it.
    """
    mismatch = magnitude(magnitude(point.actual.value) - magnitude(point.expected.value))
    return mismatch <= error_of(point)


def error_of(point: SharedPoint) -> float | Exact:
    """Return how far apart rounding alone could put the two costs of a point."""
    doubts = point.actual.doubts + point.expected.doubts
    return point.actual.error + point.expected.error + sum(map(abs, doubts))


def size_of(shared: SharedPoint) -> int:
    """Return the total size of a point's values. Small ones make an example easier to read."""
    return sum(map(abs, shared.point))
