"""Judge a model on one instance, when it need only keep the optimum.

It may cut off legal points, as breaking symmetry does, and it may overcharge poor ones. Three
things must still hold:

    lost_optimum         a best point is left
    wrong_optimum        every point that the model likes best is a best one
    undercharged_point   no point looks better than it is

The last means something only once the model's factor is known, since a small enough factor turns
any undercharge into an overcharge. So it is asked only of a model that shows it has none.
"""

from collections.abc import Iterator
from itertools import chain, pairwise

from cpmodel.checking.model.built_model import Point, with_objective
from cpmodel.checking.model.costs import Cost
from cpmodel.checking.model.questions import solve_twice, try_briefly
from cpmodel.checking.model.rules import Rule, by_family
from cpmodel.checking.points.conflicts import Conflict, explain_refusal, minimal_conflict
from cpmodel.checking.points.joint_model import JointModel
from cpmodel.checking.verdicts import cost_comparison
from cpmodel.checking.verdicts.evidence import Evidence, NoObjective, OptimumLost, WrongValue
from cpmodel.checking.verdicts.instance_check import InstanceCheck
from cpmodel.checking.verdicts.objective_check import is_only_reversed, seems_reversed, wrong_choice

TIES = 12  # of the model's best solutions to sample, if they cannot be listed


def wrong_optimum(check: InstanceCheck) -> Iterator[Evidence]:
    """Yield evidence if the model likes best a point that is not a best one.

    Call it after the model's own optimum has been tried, or the best so far may not be the best.
    """
    shared = check.shared_points()
    if not shared or not check.sample.reference.objective.is_present:
        return
    impostor = cost_comparison.false_optimum(shared)
    if impostor is None or cost_comparison.fit_line(shared).rises:
        return
    best = cost_comparison.best_of(shared)
    if not check.confirm([best.point, impostor.point]):
        yield from wrong_optimum(check)  # a cost was corrected, so look again
    elif not check.student.built.objective.is_present:
        yield NoObjective()
    elif is_only_reversed(check, shared):
        yield wrong_choice(check, best, cost_comparison.worst_of(shared), is_reversed=True)
    else:
        yield wrong_choice(check, best, impostor, seems_reversed(check, shared))


def sample_ties(check: InstanceCheck, best_point: Point) -> None:
    """Try other solutions that the model likes as well as this one, which is its optimum."""
    cost = check.student.cost_at(best_point)
    if cost is not None:
        check.sample_model(check.student.built.only_at(cost), TIES)


def lost_optimum(check: InstanceCheck) -> Iterator[Evidence]:
    """Yield evidence if the model refuses every best point.

    Before the model is accused, a best point is looked for in two more ways: by a solve of both
    models together, and by a second opinion on the reference's own best point.
    """
    legal = check.sample.costs
    best_point = check.sample.best_point
    if best_point is None:
        return
    if not keeps_as_good_as(check, best_point) and not check.is_proof:
        try_best_shared_point(check)
    if not keeps_as_good_as(check, best_point):
        check.confirm([best_point])
    if keeps_as_good_as(check, best_point):
        return

    best_kept = min((point.expected for point in check.shared_points()), default=None)
    conflict = explain_refusal(check.student.rules, check.student.rules.all, best_point)
    if not conflict.is_contradiction:
        guilty = rules_against_every_best(check, legal[best_point])
        if guilty:
            conflict = Conflict(best_point, {}, tuple(guilty))
    solution = check.reference.solution_at(best_point)
    yield OptimumLost(conflict, solution, legal[best_point], best_kept)


def rules_against_every_best(check: InstanceCheck, optimum: Cost) -> list[Rule]:
    """Return a few of the model's rules that together refuse all the best points, or none.

    To explain just one best point might blame a sound rule, such as one that breaks symmetry.
    """
    reference, rules = check.sample.reference, check.student.rules
    pairs = zip(reference.decisions, rules.model.decisions)
    joint = JointModel(reference.only_at(optimum), rules, pairs)

    def refuse_them_all(some: list[Rule]) -> bool:
        spared = set(some)
        question = joint.without(rule for rule in rules.all if rule not in spared)
        return try_briefly(question, reference.time_limit).is_infeasible

    if not refuse_them_all(rules.all):
        return []
    # Whole lines go first. Or a sound line could stay, to stand in for a few rules of a wrong one.
    lines = minimal_conflict(by_family(rules.all), lambda some: refuse_them_all(list(chain(*some))))
    return minimal_conflict(list(chain(*lines)), refuse_them_all)


def keeps_as_good_as(check: InstanceCheck, legal_point: Point) -> bool:
    cost = check.sample.costs[legal_point]
    return any(not point.expected.is_worse_than(cost) for point in check.shared_points())


def try_best_shared_point(check: InstanceCheck) -> None:
    """Try the point that the reference likes best, of all those that both models allow."""
    model, reference = check.student.built, check.sample.reference
    pairs = zip(model.decisions, reference.decisions)
    joint = JointModel(model, check.reference.rules, pairs)
    cost = reference.objective.scaled.shifted(joint.first_variable)
    solutions = solve_twice(with_objective(joint.model, cost), model.time_limit)
    check.try_best_points(map(check.student.learn_from, solutions))


def undercharged_point(check: InstanceCheck) -> Iterator[Evidence]:
    """Yield a point that looks better than it is. The model must be on the reference's scale."""
    shared = check.shared_points()
    point = cost_comparison.undercharged(shared)
    if point is None or cost_comparison.fit_line(shared).rises:
        return
    if check.confirm([point.point]):
        yield WrongValue(point, check.student.solution_at(point.point), others={})


def on_the_same_scale(checks: list[InstanceCheck]) -> list[InstanceCheck]:
    """Return the checks on which the objective is known to have no factor or constant of its own.

    That shows where its optimum is the reference's, if that is so for two different optima. For
    just one, a factor and a constant could cancel by chance.
    """
    optima = {}
    for check in checks:
        shared = check.shared_points()
        if not shared:
            continue
        best = cost_comparison.best_of(shared)
        if not best.actual.differs_from(best.expected):
            optima[check] = best.expected
    if any(one.differs_from(other) for one, other in pairwise(optima.values())):
        return list(optima)
    return []
