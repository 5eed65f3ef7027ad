"""Judge a model's objective on one instance, when it must value every point rightly.

cost_comparison.py does the arithmetic. Here, what that finds is confirmed with the solver, and told
apart: no objective, the wrong direction, or wrong terms.
"""

from collections.abc import Iterator

from cpmodel.checking.verdicts import cost_comparison
from cpmodel.checking.verdicts.evidence import (
    Evidence,
    NoObjective,
    OffByConstant,
    SharedPoint,
    WrongChoice,
    WrongValue,
)
from cpmodel.checking.verdicts.instance_check import InstanceCheck

MOST_REVERSED = 12  # points on which to try the objective the other way round


def wrong_objective(check: InstanceCheck) -> Iterator[Evidence]:
    """Yield the likeliest reason that the points do not lie on a rising line, if they do not."""
    shared = check.shared_points()
    if not shared or not check.sample.reference.objective.is_present:
        return
    line = cost_comparison.fit_line(shared)
    best = cost_comparison.best_of(shared)
    worst = cost_comparison.worst_of(shared)
    if line.rises:
        if line.slope == 1 and best.actual.differs_from(best.expected):
            yield OffByConstant(best)
        return

    clearest = cost_comparison.clearest_wrong_value(shared)
    to_be_shown = [*line.witnesses, best, worst, clearest]
    if not check.confirm(shown.point for shown in to_be_shown):
        yield from wrong_objective(check)  # a cost was corrected, so look again
    elif not check.student.built.objective.is_present:
        yield NoObjective()
    elif is_only_reversed(check, shared):
        yield wrong_choice(check, best, worst, is_reversed=True)
    else:
        yield wrong_value(check, shared, line)
        if seems_reversed(check, shared) and best.actual.exceeds(worst.actual):
            yield wrong_choice(check, best, worst, is_reversed=True)


def is_only_reversed(check: InstanceCheck, shared: list[SharedPoint]) -> bool:
    """Return whether the objective would be right with minimise and maximise swapped.

    The costs alone may not show it. A makespan that is maximised does not rank the points
    backwards: it rises to its limit on all of them.
    """
    best = cost_comparison.best_of(shared)
    worst = cost_comparison.worst_of(shared)
    if not worst.expected.is_worse_than(best.expected) or worst.actual.exceeds(best.actual):
        return False
    if cost_comparison.fit_line(shared).falls:
        return True
    reversed_model = check.student.built.reversed()
    ranked = sorted(shared, key=lambda point: point.expected)
    swapped = []
    stride = len(ranked) // MOST_REVERSED + 1  # each takes a solve, so a few, evenly spread
    for point in [*ranked[::stride], worst]:
        cost = reversed_model.cost_at(point.point)
        swapped.append(point._replace(actual=cost or point.actual))
    return cost_comparison.fit_line(swapped).rises


def seems_reversed(check: InstanceCheck, shared: list[SharedPoint]) -> bool:
    """Return whether an objective with wrong terms also seems to have the wrong direction.

    Wrong terms may rank the points backwards by chance, so its direction must differ too.
    """
    return not is_in_the_same_direction(check) and cost_comparison.ranks_backwards(shared)


def is_in_the_same_direction(check: InstanceCheck) -> bool:
    """Return whether both models minimise, or both maximise."""
    expected = check.reference.built.objective
    actual = check.student.built.objective
    return actual.is_maximised == expected.is_maximised


def wrong_value(
    check: InstanceCheck, shared: list[SharedPoint], line: cost_comparison.LineFit
) -> Evidence:
    """Return the evidence of a wrong value, with as few points as prove it.

    A factor and a constant are allowed, so one point is enough only if the objective is on the
    reference's scale elsewhere. Otherwise it takes the line's witnesses.
    """
    agreeing = [point for point in shared if cost_comparison.looks_right(point)]
    is_on_scale = len({point.expected.value for point in agreeing}) >= 2
    witnesses = list(dict.fromkeys(line.witnesses))
    if is_on_scale and len(agreeing) < len(shared):
        witnesses = [cost_comparison.clearest_wrong_value(shared)]
    clearest = cost_comparison.clearest_wrong_value(witnesses)
    witnesses.remove(clearest)
    others = {witness: check.student.solution_at(witness.point) for witness in witnesses}
    return WrongValue(clearest, check.student.solution_at(clearest.point), others)


def wrong_choice(
    check: InstanceCheck, better: SharedPoint, worse: SharedPoint, is_reversed: bool
) -> Evidence:
    better_solution = check.student.solution_at(better.point)
    worse_solution = check.student.solution_at(worse.point)
    return WrongChoice(better, worse, better_solution, worse_solution, is_reversed)
