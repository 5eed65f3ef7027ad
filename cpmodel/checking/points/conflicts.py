"""The reason that a model refuses a point: a few of its rules, and a few of the point's values.

"This grid is wrong" helps nobody. "Box 1 can hold r1c2=2, r3c3=2" does. So rules are dropped, and
then values, for as long as the model still refuses what is left. That is a *minimal conflict*.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from ortools.sat.python.cp_model import CpModel
from ortools.sat.python.cp_model_helper import ConstraintProto

from cpmodel.checking.model.built_model import FixedValues, Point
from cpmodel.checking.model.questions import second_opinion, try_briefly
from cpmodel.checking.model.rules import Rule, RuleSet, domain_in_words
from cpmodel.checking.model.source_lines import Origin

Item = TypeVar("Item")

MOST_CONFLICTS = 6  # to report, of one model


@dataclass(frozen=True)
class Conflict:
    """Some rules, and some values of a point, that no solution satisfies together."""

    point: Point
    fixed: FixedValues
    rules: tuple[Rule, ...] = ()
    is_contradiction: bool = False  # the rules leave no solution at all, so nothing is fixed
    domain: str = ""  # in words, if the one fixed value is outside its decision's domain
    declarations: tuple[Origin, ...] = ()  # and then, where that decision's variables were made
    is_unexplained: bool = False  # it could not be narrowed down, so the whole point is fixed

    @property
    def names(self) -> list[str]:
        """Return the names that `with_name` gave to its rules."""
        names = [rule.name for rule in self.rules if rule.name and not rule.is_declaration]
        return list(dict.fromkeys(names))


class ConflictFinder:
    """An explainer of one model's refusals on all the instances, which gives each cause once.

    Once a family of rules has been blamed, it is left out. A point that the model still refuses
    then has another cause.
    """

    def __init__(self) -> None:
        self.blamed: set[Hashable] = set()
        self.has_blamed_a_domain = False
        self.conflicts_left = MOST_CONFLICTS

    def has_a_new_cause(self, rules: RuleSet, point: Point) -> bool:
        """Return whether the model still refuses this point without the rules blamed so far."""
        if self.conflicts_left == 0:
            return False
        if position_out_of_domain(rules, point) is not None:
            return not self.has_blamed_a_domain
        if not self.blamed:
            return True
        return refuses(rules, rules.with_only(self.suspects(rules)), enumerate(point))

    def new_conflicts(self, rules: RuleSet, point: Point) -> Iterator[Conflict]:
        """Yield a conflict for each new cause of the refusal of this point."""
        while self.has_a_new_cause(rules, point):
            conflict = explain_refusal(rules, self.suspects(rules), point)
            if conflict.is_unexplained and self.blamed:
                return  # those that were blamed before may be the only cause
            self.remember(conflict)
            yield conflict

    def suspects(self, rules: RuleSet) -> list[Rule]:
        return [rule for rule in rules.all if rule.family not in self.blamed]

    def remember(self, conflict: Conflict) -> None:
        """Blame the conflict's families, so that the next conflict has another cause."""
        if conflict.domain:
            self.has_blamed_a_domain = True
            return
        # Unnamed rules beside a named one are likely to define its variables, and others' too.
        named = [rule for rule in conflict.rules if rule.name in conflict.names]
        self.blamed |= {rule.family for rule in named or conflict.rules}
        self.conflicts_left -= 1
        # Behind no rules there is nothing to see, and behind a contradiction, nothing to trust.
        if not conflict.rules or conflict.is_contradiction:
            self.conflicts_left = 0


def explain_refusal(rules: RuleSet, suspects: list[Rule], point: Point) -> Conflict:
    """Return a minimal conflict, for a point that the suspects alone are enough to refuse.

    The search for a small conflict trusts CP-SAT, so the refusal stays unexplained if a second
    opinion differs.
    """
    position = position_out_of_domain(rules, point)
    ranges = () if position is None else declarations_of(rules, position)

    # If the rules contradict each other, then to blame some value of the point would mislead.
    if len(suspects) == len(rules.all) and contradict(rules, suspects):
        guilty = minimal_conflict(suspects, lambda some: contradict(rules, some))
        if second_opinion(standing_alone(rules, guilty), rules.model.time_limit) is None:
            # They may do so only because a decision's range is wrong, so that is shown too.
            return Conflict(point, {}, tuple(guilty), is_contradiction=True, declarations=ranges)

    if position is not None:  # the decision was made with too narrow a range
        values = rules.values_of(rules.model.decisions[position])
        domain = domain_in_words(values.flattened_intervals())
        return Conflict(point, {position: point[position]}, domain=domain, declarations=ranges)

    # Rules first. With all of them in force, the values at fault could give way to many others
    # that force them.
    fixed = list(enumerate(point))
    guilty = minimal_conflict(suspects, lambda some: refuses(rules, rules.with_only(some), fixed))
    model = rules.with_only(guilty)
    needed = minimal_conflict(fixed, lambda some: refuses(rules, model, some))
    if second_opinion(rules.model.with_fixed(model, needed), rules.model.time_limit) is None:
        return Conflict(point, dict(needed), tuple(guilty))
    return Conflict(point, dict(fixed), is_unexplained=True)


def position_out_of_domain(rules: RuleSet, point: Point) -> int | None:
    """Return the first decision that cannot take its value whatever the rules, if there is one."""
    for position, (decision, value) in enumerate(zip(rules.model.decisions, point)):
        if not rules.values_of(decision).contains(value):
            return position
    return None


def declarations_of(rules: RuleSet, position: int) -> tuple[Origin, ...]:
    """Return the lines where `build` made that decision's variables."""
    origins = rules.model.origins.variables
    variables = rules.model.decisions[position].variables
    return tuple(origins[index] for index in variables if index < len(origins))


def with_narrow_ranges(rules: RuleSet, conflict: Conflict, solution: Point) -> Conflict:
    """Give a conflict with no lines those of the decisions that cannot take the solution's values.

    That happens under a `meaning`, where the cause is in the decisions that the point came from.
    """
    if conflict.rules or conflict.declarations:
        return conflict
    origins: list[Origin] = []
    for decision, value in zip(rules.model.returned, solution):
        if not rules.values_of(decision).contains(value):
            origins += [rules.model.origins.variables[index] for index in decision.variables]
    return replace(conflict, declarations=tuple(origins))


def refuses(rules: RuleSet, model: CpModel, fixed: Iterable[tuple[int, int]]) -> bool:
    """Return whether `model`, which has some of the rules, is proved to refuse these values."""
    question = rules.model.with_fixed(model, fixed)
    return try_briefly(question, rules.model.time_limit).is_infeasible


def contradict(rules: RuleSet, some: list[Rule]) -> bool:
    return refuses(rules, standing_alone(rules, some), fixed=[])


def standing_alone(rules: RuleSet, some: list[Rule]) -> CpModel:
    """Return a model with only these rules, and without the constraints that `meaning` added."""
    model = rules.with_only(some)
    for index in range(len(rules.model.origins.constraints), len(model.proto.constraints)):
        model.proto.constraints[index].copy_from(ConstraintProto())
    return model


def minimal_conflict(items: list[Item], is_conflict: Callable[[list[Item]], bool]) -> list[Item]:
    """Return a part of the items that is still a conflict, by halving: the QuickXplain method.

    Where `is_conflict` says no because it could not tell, the part is only larger than need be.
    """

    def needed(kept: list[Item], rest: list[Item], kept_has_grown: bool) -> list[Item]:
        """Return those of `rest` that `kept` needs to make a conflict. All of them are enough."""
        if kept_has_grown and is_conflict(kept):
            return []
        if len(rest) <= 1:
            return rest
        middle = len(rest) // 2
        first_half, second_half = rest[:middle], rest[middle:]
        from_second = needed(kept + first_half, second_half, True)
        from_first = needed(kept + from_second, first_half, bool(from_second))
        return from_first + from_second

    return needed([], items, True)
