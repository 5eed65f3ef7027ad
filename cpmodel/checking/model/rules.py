"""A model as a list of rules, each of which can be dropped.

A rule is a constraint, or the domain of a variable: a makespan that cannot pass 10 is as much a
rule as any. Dropping rules shows which ones refuse a point (conflicts.py), and makes room to turn
one round (breaking.py).

A rule is *direct* if it has only the variables that the decisions are made of. It is *indirect* if
it has an auxiliary variable, which is one that the other model knows nothing of.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ortools.sat.python.cp_model import CpModel, Domain
from ortools.sat.python.cp_model_helper import ConstraintProto

from cpmodel.checking.model.built_model import BuiltModel
from cpmodel.checking.model.linear import LinearSum, items_of, set_domains
from cpmodel.checking.model.questions import copy_of
from cpmodel.checking.model.source_lines import Origin

# A constraint is read in CP-SAT's text format, where all its kinds share a few fields:
#
#     enforcement_literal: -4        a negative index, ~i, is the negation of variable i
#     linear {                       the kind
#       vars: 0
#       ...
VARIABLE_FIELD = re.compile(
    r"(?m)^( *(?:vars|literals|enforcement_literal|active_literals|f_direct|f_inverse): )(-?\d+)$"
)
INTERVAL_FIELD = re.compile(r"(?m)^( *(?:[xy]_)?intervals: )(\d+)$")  # "  x_intervals: 7"
KIND_FIELD = re.compile(r"(?m)^(\w+) \{")  # "linear {"

MOST_REMEMBERED = 4096  # constraints' texts, many of which come again on the next instance
WIDEST = 2**40  # a domain beyond this is no rule of anybody's, and to widen it could overflow
WIDENING = 10  # a dropped domain grows by this many times its farthest value


@dataclass(frozen=True, eq=False)
class Rule:
    """A constraint or a domain. Two rules are equal only if they are the same object."""

    index: int  # of the constraint, or of the variable
    kind: str  # CP-SAT's word for it, such as "linear" or "all_diff"; or "domain"
    name: str
    origin: Origin
    variables: frozenset[int]
    text: str  # the constraint in the text format, or the domain in words
    is_direct: bool

    @property
    def is_domain(self) -> bool:
        return self.kind == "domain"

    @property
    def is_declaration(self) -> bool:
        """Return whether it comes from making a variable or an interval, whose name it has."""
        return self.kind in ("domain", "interval")

    @property
    def family(self) -> Hashable:
        """Return a key that all the rules from one line share, on any instance."""
        return self.origin, self.kind


class RuleSet:
    """The rules of one model.

    It leaves out the constraints that only say what a decision is: those that `build` did not add,
    and the exactly-one of a *one-hot* decision, which is Σ value × boolean.
    """

    def __init__(self, model: BuiltModel) -> None:
        self.model = model
        self.proto = model.constraints.proto
        self.domains = [items_of(variable.domain) for variable in self.proto.variables]
        self.one_hot: dict[LinearSum, list[int]] = {}  # the values of each such decision
        self.constraints = self.read_constraints()

    @cached_property
    def all(self) -> list[Rule]:
        return self.constraints + self.domain_rules

    def read_constraints(self) -> list[Rule]:
        """Return the constraints as rules, and note the one-hot decisions on the way.

        The booleans of a one-hot decision count as direct.
        """
        rules = []
        direct = self.model.returned_variables | self.fixed_variables()
        by_constraint: dict[int, frozenset[int]] = {}
        for index, origin in enumerate(self.model.origins.constraints):
            constraint = self.proto.constraints[index]
            text = str(constraint)
            kind = kind_of(text)
            if not kind:  # it was dropped, or OR-Tools left it empty after an error
                continue

            # A constraint on intervals has the variables of those, which come before it.
            variables = variables_in(text)
            for _, interval in INTERVAL_FIELD.findall(text):
                variables |= by_constraint.get(int(interval), frozenset())
            by_constraint[index] = variables

            if encoded := self.one_hot_encoding(constraint, variables):
                decision, values = encoded
                self.one_hot[decision] = values
                direct |= variables
            else:
                is_direct = variables <= direct
                rules.append(Rule(index, kind, constraint.name, origin, variables, text, is_direct))
        return rules

    def fixed_variables(self) -> set[int]:
        """Return the constants, which OR-Tools stores as variables with one value."""
        return {index for index, ends in enumerate(self.domains) if ends[0] == ends[-1]}

    @cached_property
    def sums(self) -> dict[int, LinearSum]:
        """Return the decisions that have several variables, each under its first variable."""
        returned = self.model.returned
        return {total.variables[0]: total for total in returned if len(total.variables) > 1}

    def one_hot_encoding(
        self, constraint: ConstraintProto, variables: frozenset[int]
    ) -> tuple[LinearSum, list[int]] | None:
        """Return a decision and its values, if the constraint only picks one of those values.

        For digit = 1·a + 2·b + 3·c, exactly_one(a, b, c) is such a constraint.
        """
        decisions = [self.sums[index] for index in variables if index in self.sums]
        if len(decisions) != 1 or not is_exactly_one(constraint):
            return None
        [decision] = decisions
        are_booleans = all(self.domains[index] == [0, 1] for index in variables)
        if not (are_booleans and variables.issuperset(decision.variables)):
            return None

        # The boolean for the value 0 is in the constraint, but not in the sum.
        coefficients = dict(zip(decision.variables, decision.coefficients))
        values = {decision.offset + coefficients.get(index, 0) for index in variables}
        if len(values) < len(variables):  # two booleans give one value, so they say more than it
            return None
        return decision, sorted(values)

    def values_of(self, decision: LinearSum) -> Domain:
        """Return the values that a decision could take with no rules, or a range around them."""
        if decision in self.one_hot:
            return Domain.from_values(self.one_hot[decision])
        if decision.coefficients == (1,):
            ends = self.domains[decision.variables[0]]
            return Domain.from_flat_intervals([end + decision.offset for end in ends])
        return Domain(*decision.bounds(self.model.constraints))

    @cached_property
    def domain_rules(self) -> list[Rule]:
        """Return a rule for the domain of each variable that no point fixes."""
        decided = {index for total in self.model.decisions for index in total.variables}
        rules = []
        for index in self.wider_domains:
            if index not in decided:
                name = self.proto.variables[index].name
                origin = self.model.origins.variables[index]
                text = domain_in_words(self.domains[index])
                is_direct = index in self.model.returned_variables
                rules.append(
                    Rule(index, "domain", name, origin, frozenset([index]), text, is_direct)
                )
        return rules

    @cached_property
    def wider_domains(self) -> dict[int, tuple[int, int]]:
        """Return what each domain becomes when it is dropped. Booleans stay as they are.

        A model is invalid if a length could be negative, or a divisor 0. So the variables of each
        line are widened both ways, or else only up, or else only down, as far as CP-SAT agrees.
        """
        by_line = defaultdict(list)
        for index, origin in enumerate(self.model.origins.variables):
            if max(map(abs, self.domains[index])) < WIDEST:
                by_line[origin].append(index)

        accepted: dict[int, tuple[int, int]] = {}
        for indexes in by_line.values():
            if all(set(self.domains[index]) <= {0, 1} for index in indexes):
                continue
            for down, up in ((True, True), (False, True), (True, False)):
                wider = {index: widened(self.domains[index], down, up) for index in indexes}
                question = copy_of(self.model.constraints)
                set_domains(question, accepted | wider)
                if not question.validate():
                    accepted |= wider
                    break
        return accepted

    def drop(self, model: CpModel, rules: Iterable[Rule], start: tuple[int, int] = (0, 0)) -> None:
        """Take the rules out of a model, and leave every index as it is.

        `start` is the first variable and the first constraint of this one's part in that model.
        """
        first_variable, first_constraint = start
        constraints = model.proto.constraints
        empty = ConstraintProto()
        for rule in rules:
            if rule.is_domain:
                set_domains(model, {first_variable + rule.index: self.wider_domains[rule.index]})
            elif rule.kind == "interval":  # others refer to it, so it stays, but as optional
                presence = constraints[first_constraint + rule.index].enforcement_literal
                presence.clear()
                presence.append(model.new_bool_var("").index)
            else:
                constraints[first_constraint + rule.index].copy_from(empty)

    def without(self, rules: Iterable[Rule]) -> CpModel:
        model = copy_of(self.model.constraints)
        self.drop(model, rules)
        return model

    def with_only(self, kept: Iterable[Rule]) -> CpModel:
        spared = set(kept)
        return self.without(rule for rule in self.all if rule not in spared)


def kind_of(text: str) -> str:
    """Return CP-SAT's name for the kind of a constraint, or "" if the constraint is empty."""
    field = KIND_FIELD.search(text)
    return field[1] if field else ""


@lru_cache(maxsize=MOST_REMEMBERED)
def variables_in(text: str) -> frozenset[int]:
    literals = (int(number) for _, number in VARIABLE_FIELD.findall(text))
    return frozenset(max(literal, ~literal) for literal in literals)


def is_exactly_one(constraint: ConstraintProto) -> bool:
    """Return whether it says that exactly one of its variables is true, with none negated."""
    if len(constraint.enforcement_literal):
        return False
    if constraint.has_linear():
        linear = constraint.linear
        return items_of(linear.domain) == [1, 1] and set(items_of(linear.coeffs)) == {1}
    return constraint.has_exactly_one() and min(items_of(constraint.exactly_one.literals)) >= 0


def widened(ends: list[int], down: bool, up: bool) -> tuple[int, int]:
    """Return a range far beyond the old one. It has limits, since CP-SAT has no infinity."""
    least, most = ends[0], ends[-1]
    margin = WIDENING * max(-least, most, WIDENING)
    if down:
        least -= margin
    if up:
        most += margin
    return least, most


def domain_in_words(ends: list[int]) -> str:
    """Describe a domain, as "1 to 3 or 7" for the ends [1, 3, 7, 7]."""
    stretches = []
    for least, most in zip(ends[::2], ends[1::2]):
        stretches.append(str(least) if least == most else f"{least} to {most}")
    return " or ".join(stretches)


def by_family(rules: Iterable[Rule]) -> list[list[Rule]]:
    families = defaultdict(list)
    for rule in rules:
        families[rule.family].append(rule)
    return list(families.values())
