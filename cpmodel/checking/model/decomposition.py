"""Two kinds of constraint that CP-SAT 9.15 gets wrong, said again with plain booleans.

Each function changes a model in place. It keeps its solutions and its indexes, and gains some
variables and constraints at its end.
"""

from itertools import combinations
from typing import Any

from ortools.sat.python.cp_model import CpModel, Domain, LinearExpr
from ortools.sat.python.cp_model_helper import ConstraintProto

from cpmodel.checking.model.linear import (
    amount_if,
    at_most,
    implying,
    indicator,
    items_of,
    sum_of_proto,
    truth_of,
)


def decompose_rectangles(model: CpModel) -> None:
    """Replace each no_overlap_2d by a rule for each pair of rectangles.

    CP-SAT can miss solutions of no_overlap_2d, under several settings alike. It is still the
    quicker form, so it is replaced only where a second opinion is wanted.
    """
    constraints = model.proto.constraints
    for index in range(len(constraints)):
        if not constraints[index].has_no_overlap_2d():
            continue
        only_if = items_of(constraints[index].enforcement_literal)
        sides = constraints[index].no_overlap_2d
        rectangles = list(zip(items_of(sides.x_intervals), items_of(sides.y_intervals)))
        constraints[index].copy_from(ConstraintProto())
        for one, other in combinations(rectangles, 2):
            keep_apart(model, one, other, only_if)


def keep_apart(
    model: CpModel, one: tuple[int, int], other: tuple[int, int], only_if: list[int]
) -> None:
    """Require that a side is absent, or that one rectangle ends before the other on some axis."""
    constraints = model.proto.constraints
    options = [~literal for literal in only_if]
    for side in (*one, *other):
        options += [~literal for literal in items_of(constraints[side].enforcement_literal)]
    for first, second in [*zip(one, other), *zip(other, one)]:
        end = sum_of_proto(constraints[first].interval.end).in_model(model)
        start = sum_of_proto(constraints[second].interval.start).in_model(model)
        options.append(implying(model, [end <= start]).index)
    constraints.add().bool_or.literals.extend(options)


def decompose_reservoirs(model: CpModel) -> None:
    """Replace each reservoir by a rule for each event.

    Presolve can get a reservoir wrong, and CP-SAT then ends the whole process. It would expand the
    constraint much as this does, so nothing is lost by doing it first.
    """
    constraints = model.proto.constraints
    for index in range(len(constraints)):
        if constraints[index].has_reservoir():
            within_bounds = levels_within_bounds(model, constraints[index].reservoir)
            constraints[index].bool_and.literals.extend(within_bounds)  # in the reservoir's place


def levels_within_bounds(model: CpModel, reservoir: Any) -> list[int]:
    """Return for each event a boolean that says whether the level is allowed at that time."""
    times = [sum_of_proto(time).in_model(model) for time in items_of(reservoir.time_exprs)]
    changes = [sum_of_proto(change) for change in items_of(reservoir.level_changes)]
    actives = [truth_of(model, literal) for literal in items_of(reservoir.active_literals)]
    allowed = Domain(reservoir.min_level, reservoir.max_level)
    literals = []
    for now in times:
        level = []
        for event, change in enumerate(changes):
            has_happened = [at_most(model, times[event], now)]
            if actives:
                has_happened.append(actives[event])
            level.append(amount_if(model, change, has_happened))
        literals.append(indicator(model, LinearExpr.sum(level), allowed).index)
    return literals
