"""A reference's rules that rule nothing out on any of its instances.

A student who forgets such a rule passes, so the teacher should hear of it. To find them, each line
of the reference is left out in turn, and what remains is checked as if it were a student's model.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from cpmodel.checking.model.questions import OutOfTime
from cpmodel.checking.model.rules import Rule, RuleSet, by_family
from cpmodel.checking.model.source_lines import quote_origin
from cpmodel.checking.verdicts.instance_check import History, InstanceCheck
from cpmodel.checking.verdicts.reference_sample import ReferenceSample, ReferenceTooSlow


def remark_on_idle_rules(samples: Sequence[ReferenceSample]) -> str:
    """Return a remark to follow the message of a pass. It is empty if every rule has an effect."""
    idle: dict[Hashable, Rule] = {}  # so far, with one of the family's rules
    effective: set[Hashable] = set()
    for sample in samples:
        rules = RuleSet(sample.reference)
        for family in by_family(rule for rule in rules.constraints if not rule.is_declaration):
            key = family[0].family
            if key in effective:
                continue
            if finds_a_difference(check_without(sample, rules, family)):
                effective.add(key)
                idle.pop(key, None)
            else:
                idle.setdefault(key, family[0])
    if not idle:
        return ""

    remark = (
        " But when any one of the lines below is left out, the check finds no difference on any "
        "instance. So a model without that rule would pass. Add instances on which the rule "
        "matters, unless the other rules imply it."
    )
    lines = [line for rule in idle.values() for line in described(rule)]
    return "\n    ".join([remark, *lines])


def check_without(sample: ReferenceSample, rules: RuleSet, family: list[Rule]) -> InstanceCheck:
    """Check the reference without one family of its rules against the whole reference."""
    weakened = replace(sample.reference, constraints=rules.without(family))
    check = InstanceCheck(sample, weakened, keeps_all=False)  # it cannot be too tight
    try:
        check.gather_points(History(), History())
    except OutOfTime:
        raise ReferenceTooSlow("one solution", weakened.time_limit) from None
    return check


def finds_a_difference(check: InstanceCheck) -> bool:
    """Return whether the points or their costs differ. `makespan >= end` changes only costs."""
    if check.points_only_in(check.student, check.reference):
        return True
    return any(point.actual.differs_from(point.expected) for point in check.shared_points())


def described(rule: Rule) -> list[str]:
    """Quote a rule's line, or give its name if the reference's source is not the user's."""
    return quote_origin(rule.origin) or [rule.name or f"a constraint of the kind {rule.kind}"]
