"""Ask CP-SAT itself for a solution of one model that breaks a rule of the other.

Random samples seldom hit a narrow fault, such as one pair of queens that may share a diagonal.
So both models go into a joint one, and a rule is replaced by its negation.

For a rule on the decisions themselves, that finds a gap however narrow. Any other may be broken
just by giving its auxiliary variables the wrong values, so the point may be innocent. But it lies
where the rule matters, which makes it a good one to try. rules.py defines direct rules and
families, and negation.py the *ways* to break a rule.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from random import Random

from ortools.sat.python.cp_model import INT_MIN, CpModel, CpSolver, Domain, IntVar

from cpmodel.checking.model.linear import LinearSum, implying, items_of, outside, sum_of_proto
from cpmodel.checking.model.questions import WITH_LP, WITHOUT_LP, Response, copy_of, try_to_solve
from cpmodel.checking.model.rules import Rule, RuleSet, by_family
from cpmodel.checking.points.joint_model import JointModel
from cpmodel.checking.points.negation import Negator
from cpmodel.checking.points.sampling import MOST_UNSETTLED

MOST_FAMILIES = 24  # that are asked about one by one. The rest go into one question
MOST_WAYS = 400  # to break a family that are asked about one by one, if all at once is too hard
ONE_WAY_SHARE = 0.25  # of the effort for a whole family

# Probing tries each boolean both ways before the search, and so learns which of the two models'
# booleans are the same. The LP lets the solver count, as in "nine digits need nine cells".
THOROUGH = {**WITH_LP, "cp_model_probing_level": 1}


@dataclass
class Coverage:
    """A count of how far the search got, which a pass reports."""

    rules: int = 0  # that it set out to break
    settled: int = 0  # for which it found a way, or proved that there is none


@dataclass
class RuleBreaker:
    """A search for solutions of the model `obeyed` that break `targets`, rules of `attacked`."""

    obeyed: RuleSet
    attacked: RuleSet
    targets: Sequence[Rule]
    effort: float  # for each question
    random: Random
    coverage: Coverage

    @property
    def pairs(self) -> list[tuple[LinearSum, LinearSum]]:
        """Return each decision in both models, before `meaning`, which is in no rule."""
        return list(zip(self.obeyed.model.returned, self.attacked.model.returned))

    @cached_property
    def joint(self) -> JointModel:
        return JointModel(self.obeyed.model, self.attacked, self.pairs)

    def solutions(self, most_indirect: int) -> Iterator[CpSolver]:
        """Yield solutions of the obeyed model, from the surest searches first."""
        yield from self.break_decisions_domains()
        direct = [rule for rule in self.targets if rule.is_direct and not rule.is_domain]
        yield from self.break_direct(direct)
        indirect = [rule for rule in self.targets if not rule.is_direct]
        yield from self.break_indirect(indirect, most_indirect)

    def break_decisions_domains(self) -> Iterator[CpSolver]:
        """Yield a solution with a value that the attacked model's decision cannot take at all.

        The joint model has no such solution, so this is asked of the obeyed model alone.
        """
        question = copy_of(self.obeyed.model.constraints)
        ways = []
        for decision, counterpart in self.pairs:
            allowed = self.attacked.values_of(counterpart)
            if not self.obeyed.values_of(decision).is_included_in(allowed):
                ways.append(implying(question, [outside(decision.in_model(question), allowed)]))
        if not ways:
            return
        question.add_bool_or(ways)
        response = try_to_solve(question, WITHOUT_LP, self.effort, self.obeyed.model.time_limit)
        self.count(len(ways), response.is_settled)
        if response.solution is not None:
            yield response.solution

    def break_direct(self, rules: list[Rule]) -> Iterator[CpSolver]:
        """Try to break each family of direct rules, with the model's other rules dropped."""
        if not rules:
            return
        families = sorted(by_family(rules), key=len)
        if len(families) > MOST_FAMILIES:
            the_rest = list(chain(*families[MOST_FAMILIES:]))
            families = [*families[:MOST_FAMILIES], the_rest]
        without_rules = self.joint.without(self.attacked.constraints)
        for family in families:
            question = copy_of(without_rules)
            ways = [way for rule in family for way in self.ways_to_break(question, rule)]
            response = self.ask(question, ways, self.effort)
            if not response.is_settled:
                response = self.ask_one_way_at_a_time(question, ways)
            self.count(len(family), response.is_settled)
            if response.solution is not None:
                yield response.solution

    def ask_one_way_at_a_time(self, question: CpModel, ways: list[IntVar]) -> Response:
        """Try each way to break a family by itself, which presolve often settles at once."""
        unsettled = 0
        for way in self.random.sample(ways, min(len(ways), MOST_WAYS)):
            response = self.ask(question, [way], ONE_WAY_SHARE * self.effort)
            if response.solution is not None:
                return response
            if not response.is_settled:
                unsettled += 1
            if unsettled == MOST_UNSETTLED:
                break
        return Response(None, is_settled=unsettled == 0 and len(ways) <= MOST_WAYS)

    def break_indirect(self, rules: list[Rule], most: int) -> Iterator[CpSolver]:
        """Try to break each indirect rule. The others stay, to define the auxiliaries."""
        direct = [rule for rule in self.attacked.constraints if rule.is_direct]
        to_drop = [rule for rule in direct if not rule.is_declaration]
        self.coverage.rules += len(rules)
        unsettled = 0
        for rule in in_varied_order(rules, self.random)[:most]:
            question = self.joint.without([*to_drop, rule])
            if rule.kind == "linear":
                self.aim_for_the_worst_breach(question, rule)
            response = self.ask(question, self.ways_to_break(question, rule), self.effort)
            if response.solution is not None:
                yield response.solution
            if response.solution is not None or response.is_settled:
                self.coverage.settled += 1
            if not response.is_settled:
                unsettled += 1
            if unsettled == MOST_UNSETTLED:
                return

    def aim_for_the_worst_breach(self, question: CpModel, rule: Rule) -> None:
        """Give the question the objective of breaking a linear rule as far as possible.

        In `x <= M * b`, the big M is meant to let x be anything once b is true. If M is a little
        too small, that shows only at such an extreme.
        """
        linear = self.attacked.proto.constraints[rule.index].linear
        total = sum_of_proto(linear).shifted(self.joint.first_variable).in_model(question)
        ends = items_of(linear.domain)
        is_upper_bound = INT_MIN in ends  # "at most 5" is stored as from INT_MIN to 5
        if is_upper_bound:
            question.maximize(total)
        else:
            question.minimize(total)

    def ways_to_break(self, question: CpModel, rule: Rule) -> list[IntVar]:
        """Return new booleans in the question, each true only where the rule is broken."""
        if rule.is_domain:
            variable = IntVar(question.proto, self.joint.first_variable + rule.index)
            domain = Domain.from_flat_intervals(self.attacked.domains[rule.index])
            return [implying(question, [outside(variable, domain)])]
        negator = Negator(question, self.joint.model)
        return negator.literals_that_break(self.joint.first_constraint + rule.index)

    def ask(self, question: CpModel, ways: list[IntVar], effort: float) -> Response:
        """Ask for a solution in which at least one of the ways is taken."""
        if not ways:
            return Response(None, is_settled=True)
        question = copy_of(question)
        question.proto.constraints.add().bool_or.literals.extend([way.index for way in ways])
        return try_to_solve(question, THOROUGH, effort, self.obeyed.model.time_limit)

    def count(self, rules: int, is_settled: bool) -> None:
        self.coverage.rules += rules
        if is_settled:
            self.coverage.settled += rules


def in_varied_order(rules: list[Rule], random: Random) -> list[Rule]:
    """Return the rules with one of each family before a second of any, in case time runs out.

    Small families lead, as a rule unlike any other is the likeliest mistake. In a family, the
    last and the first lead, as a loop goes wrong at its ends.
    """
    families = sorted(by_family(rules), key=len)
    for family in families:
        if len(family) > 1:
            first, *middle, last = family
            random.shuffle(middle)
            family[:] = [last, first, *middle]
    return [rule for rule in chain(*zip_longest(*families)) if rule is not None]
