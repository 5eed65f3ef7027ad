"""The model's solutions that `meaning` rules out, and that are therefore never compared.

It is often right to rule some out: a plan that runs past the reference's horizon is no mistake.
But an illegal solution can hide there too. This file looks for two signs of that.
"""

from collections.abc import Iterator

from ortools.sat.python.cp_model import Domain, IntVar

from cpmodel.checking.model.built_model import BuiltModel, Point
from cpmodel.checking.model.linear import add_within, implying, items_of, outside, set_domains
from cpmodel.checking.model.questions import copy_of, try_briefly
from cpmodel.checking.model.rules import WIDEST, RuleSet, widened
from cpmodel.checking.points.conflicts import explain_refusal
from cpmodel.checking.verdicts.evidence import Evidence, TooLoose
from cpmodel.checking.verdicts.instance_check import InstanceCheck


def illegal_optimum(check: InstanceCheck) -> Iterator[Evidence]:
    """Yield evidence if the model's own answer is ruled out, is illegal, and beats all the rest.

    A longer horizon never does that, if the reference's was long enough.
    """
    model = check.student.built.before_meaning
    reference = check.reference.built.before_meaning
    shared = check.shared_points()
    if model is None or reference is None or not shared or not reference.objective.is_present:
        return
    solution = model.best_solution()
    if solution is None:
        return
    answer = model.read_point(solution)
    cost = model.read_cost(solution)
    beats_all = all(point.actual.exceeds(cost) for point in shared)
    if not (beats_all and is_ruled_out(check.student.built, answer)):
        return
    if reference.confirmed_solution_at(answer) is None:
        rules = RuleSet(reference)
        yield TooLoose(explain_refusal(rules, rules.all, answer), answer)


def overflows_meaning(model: BuiltModel) -> bool:
    """Return whether a solution is ruled out only by the range of a variable that `meaning` made.

    That is seldom meant. A teacher writes the range that legal solutions need, and so rules out
    the illegal ones that the check should find.
    """
    if model.before_meaning is None:
        return False
    variables = model.constraints.proto.variables
    added = range(len(model.before_meaning.constraints.proto.variables), len(variables))
    domains = {index: items_of(variables[index].domain) for index in added}
    numbers = [index for index, ends in domains.items() if 1 < max(map(abs, ends)) < WIDEST]

    question = copy_of(model.constraints)
    ways = []
    for index in numbers:
        set_domains(question, {index: widened(domains[index], down=True, up=True)})
        domain = Domain.from_flat_intervals(domains[index])
        ways.append(implying(question, [outside(IntVar(question.proto, index), domain)]))
    question.add_bool_or(ways)
    if question.validate():  # one of them is a divisor or a length, and has its range for that
        return False
    solution = try_briefly(question, model.time_limit).solution
    return solution is not None and is_ruled_out(model, model.read_returned(solution))


def is_ruled_out(model: BuiltModel, returned: Point) -> bool:
    """Return whether `meaning` rules out these values of `build`'s own decisions."""
    question = copy_of(model.constraints)
    for decision, value in zip(model.returned, returned):
        add_within(question, decision, [value, value])
    return try_briefly(question, model.time_limit).is_infeasible
