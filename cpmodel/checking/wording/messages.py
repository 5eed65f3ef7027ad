"""The messages that put evidence into words. Nothing here runs the solver.

A student has the task but not the reference, so each message stands alone. It gives the instance's
data, uses the reference's names for decisions and rules, and quotes only the student's own lines.
It is a few sentences, and then indented details, one on a line.
"""

import math
import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from pathlib import PurePath

from cpmodel.checking.intake.advice import BuildMistake
from cpmodel.checking.model.built_model import BuiltModel, FixedValues, Point
from cpmodel.checking.model.costs import Cost
from cpmodel.checking.model.diagnosis import Finding, Mistake
from cpmodel.checking.model.source_lines import Origin, quote_origin
from cpmodel.checking.points.conflicts import Conflict
from cpmodel.checking.verdicts.evidence import (
    Evidence,
    NoObjective,
    OffByConstant,
    OptimumLost,
    TooLoose,
    TooTight,
    WrongChoice,
    WrongValue,
)
from cpmodel.checking.verdicts.reference_sample import ReferenceSample

INDENT = "\n    "
MOST_SHOWN = 100  # values of a solution. The finding's `example` has them all
MANY_ZEROS = 6  # in a solution, which are then not spelt out
MOST_DOMAINS = 2

MEANING_HINT = (
    "(For the reference's author: if the problem has no such limit, as with a horizon, define "
    "`meaning`.)"
)
ONE_MODEL = (
    "The same CpModel serves every call of build, so it keeps whatever earlier calls added. "
    "Create it inside build."
)
REPLACED_OBJECTIVE = (
    "A model has only one objective, so the second call of minimize or maximize replaced the "
    "first. Add up all the terms, and make one call."
)


class Messages:
    """The messages for any problem, on one instance. A subclass may have better ones."""

    is_grid = False

    def __init__(self, sample: ReferenceSample) -> None:
        self.sample = sample
        self.instance = sample.instance
        self.reference = sample.reference

        # A conflict's values are then those that `meaning` made, which a student has never seen.
        # And "no solution has these" would overlook the solutions that `meaning` rules out.
        self.shows_whole_solutions = self.reference.before_meaning is not None

    def finding(self, evidence: Evidence, model: BuiltModel) -> Finding | None:
        """Put evidence into words, or return None if it is not a mistake in this problem."""
        match evidence:
            case TooLoose():
                return self.too_loose(evidence)
            case TooTight():
                return self.too_tight(evidence)
            case OptimumLost():
                return self.optimum_lost(evidence)
            case NoObjective():
                return self.no_objective()
            case WrongValue():
                return self.wrong_value(evidence, model)
            case WrongChoice():
                return self.wrong_choice(evidence, model)
            case OffByConstant():
                return self.off_by_constant(evidence, model)

    @staticmethod
    def without_echoes(findings: list[Finding]) -> list[Finding]:
        """Leave out any finding that is only the result of another."""
        return findings

    # One method for each kind of evidence.

    def too_loose(self, evidence: TooLoose) -> Finding:
        """Word an illegal solution. The conflict is the reference's, so rules are only named."""
        conflict = evidence.conflict
        fixed = self.values_to_show(conflict, evidence.solution) or all_fixed(evidence.solution)
        text = f"the model allows {self.described(fixed)}, "
        if conflict.domain and not self.shows_whole_solutions:
            mistake = Mistake.ILLEGAL_VALUE
            text += f"but that can only be {conflict.domain}."
        else:
            mistake = Mistake.TOO_LOOSE
            why = f"breaks {named_rules(conflict)}" if conflict.names else "no legal solution has"
            text += f"which {why}. A constraint is missing, or too weak."
        is_on_a_range = conflict.domain or any(rule.is_domain for rule in conflict.rules)
        may_be_a_horizon = is_on_a_range and max(fixed.values()) > 0 and not self.is_grid
        if may_be_a_horizon and not self.shows_whole_solutions:
            text += f" {MEANING_HINT}"

        # A few values show a broken rule best, but a subtour is seen only in the whole.
        details = []
        if len(fixed) < len(evidence.solution):
            details.append(f"The model's solution: {self.spelt_out(evidence.solution)}")
        return self.new_finding(mistake, text, fixed, details)

    def too_tight(self, evidence: TooTight) -> Finding:
        """Word a legal solution that is cut off, and quote the student's lines that refuse it."""
        conflict = evidence.conflict
        fixed = self.values_to_show(conflict, evidence.solution)
        if conflict.is_contradiction:
            lack = "the model has no solution at all, but the problem has one."
        elif self.shows_whole_solutions or not fixed:
            lack = "no solution of the model matches the legal solution below."
        else:
            lack = f"the model does not allow {self.described(fixed)}, but the problem does."
        text = f"{lack} {self.cause(conflict)}"
        if evidence.counts_from_0:
            text += " Does the model count from 0, where the problem counts from 1?"
        details = [self.legal_solution(evidence.solution), *quote_conflict(conflict)]
        return self.new_finding(Mistake.TOO_TIGHT, text, fixed, details)

    def optimum_lost(self, lost: OptimumLost) -> Finding:
        """Word a lost optimum. It is also "too tight", but one refused point does not show it."""
        if lost.best_kept is None:
            lack = "the model allows no legal solution at all, but the problem has one."
        else:
            lack = (
                f"the best legal solution that the model allows is worth "
                f"{self.worth(lost.best_kept)}, but the one below is worth "
                f"{self.worth(lost.optimum)}. A constraint may cut off legal solutions, but not "
                "all of the best ones."
            )
        text = f"{lack} {self.cause(lost.conflict)}"
        details = [self.legal_solution(lost.solution), *quote_conflict(lost.conflict)]
        return self.new_finding(Mistake.TOO_TIGHT, text, all_fixed(lost.solution), details)

    def no_objective(self) -> Finding:
        goal = "maximise" if self.reference.objective.is_maximised else "minimise"
        text = f"the model has no objective, but the problem has something to {goal}."
        return self.new_finding(Mistake.NO_OBJECTIVE, text, {})

    def wrong_value(self, evidence: WrongValue, model: BuiltModel) -> Finding:
        fixed = all_fixed(evidence.solution)
        text = (
            f"the solution with {self.described(fixed)} is worth "
            f"{self.worth(evidence.at.expected)}, but the objective gives "
            f"{given_by(model, evidence.at.actual)}."
        )
        if evidence.others:
            text += " The other solutions below show that this is not just a change of scale."
        text += " A term is missing or wrong, or a variable in it is not tied to the decisions."
        details = []
        for other, solution in evidence.others.items():
            worth = self.worth(other.expected)
            given = given_by(model, other.actual)
            details.append(f"Worth {worth}, objective {given}: {self.spelt_out(solution)}")
        details += quote_origin(model.origins.objective)
        return self.new_finding(Mistake.WRONG_OBJECTIVE, text, fixed, details)

    def wrong_choice(self, choice: WrongChoice, model: BuiltModel) -> Finding:
        better, worse = choice.better, choice.worse
        fixed = all_fixed(choice.solution)
        poor = f"a solution worth {self.worth(worse.expected)}"
        good = f"one worth {self.worth(better.expected)}, which has {self.described(fixed)}"
        if better.actual.exceeds(worse.actual):
            text = f"the model prefers {poor} to {good}."
        else:
            text = f"the model does not distinguish {poor} from {good}."

        goal = "More" if self.reference.objective.is_maximised else "Less"
        if choice.is_reversed:
            mistake = Mistake.WRONG_DIRECTION
            text += f" {goal} is better. Are minimize and maximize swapped?"
        else:
            mistake = Mistake.WRONG_OBJECTIVE
            values = f"{given_by(model, worse.actual)} and {given_by(model, better.actual)}"
            text += f" {goal} is better, but the objective gives {values}."
        details = [f"The worse solution: {self.spelt_out(choice.worse_solution)}"]
        details += quote_origin(model.origins.objective)
        return self.new_finding(mistake, text, fixed, details)

    def off_by_constant(self, evidence: OffByConstant, model: BuiltModel) -> Finding | None:
        """Return None, since a constant changes no choice."""
        return None

    def mistake_in_build(self, mistake: BuildMistake) -> Finding:
        """Word a mistake in `build`, with the instance only where the data may be the cause."""
        if mistake.kind in (Mistake.WRONG_FORM, Mistake.ILLEGAL_VALUE):
            return self.new_finding(mistake.kind, mistake.advice, {}, mistake.quotes)
        return Finding(mistake.kind, str(mistake), instance=self.instance)

    def too_slow(self, seconds: float) -> Finding:
        text = f"no mistake was found, but the check is unfinished: a step took over {seconds:g} s."
        return self.new_finding(Mistake.TOO_SLOW, text, {})

    # The parts that they are made of.

    def new_finding(
        self, mistake: Mistake, text: str, fixed: FixedValues, details: Iterable[str] = ()
    ) -> Finding:
        """Return a finding with the instance's data. Its example has only the fixed values."""
        example = None
        if fixed:
            example = tuple(fixed.get(position) for position in range(len(self.names)))
        message = INDENT.join([text, *self.instance_lines, *details])
        return Finding(mistake, message, example, self.instance, self.is_grid)

    @property
    def instance_lines(self) -> list[str]:
        """Return the line that gives the instance's data, or no line if there is no data."""
        arguments = ", ".join(map(DataRepr().repr, self.instance))
        return [f"The instance: build({arguments})"] if arguments else []

    def legal_solution(self, solution: Point) -> str:
        return f"A legal solution: {self.spelt_out(solution)}"

    def spelt_out(self, solution: Point) -> str:
        return self.described(all_fixed(solution))

    def values_to_show(self, conflict: Conflict, solution: Point) -> FixedValues:
        if self.shows_whole_solutions and not conflict.is_contradiction:
            return all_fixed(solution)
        return conflict.fixed

    def cause(self, conflict: Conflict) -> str:
        """Return a sentence on what part of the model refuses a legal point."""
        if conflict.domain and not self.shows_whole_solutions:
            [position] = conflict.fixed
            return f"In the model, {self.names[position]} can only be {conflict.domain}."
        if conflict.is_contradiction and len(quote_conflict(conflict)) > 1:
            return "The lines below contradict each other."
        places = places_to_look(conflict)
        if not places:
            return "A constraint is too strong."
        return f"Look at {', and at '.join(places)}."

    def described(self, fixed: FixedValues) -> str:
        """Describe some values, as in "x=2, y=1 (the others are 0)"."""
        non_zero = {position: value for position, value in fixed.items() if value}
        is_sparse = len(fixed) == len(self.names) and len(fixed) - len(non_zero) >= MANY_ZEROS
        shown = non_zero if is_sparse else fixed
        words = [f"{self.names[position]}={value}" for position, value in shown.items()]
        if len(words) > MOST_SHOWN:
            return f"{', '.join(words[:MOST_SHOWN])} and {len(fixed) - MOST_SHOWN} more values"
        if not is_sparse:
            return ", ".join(words)
        return f"{', '.join(words)} (the others are 0)" if words else "0 for every decision"

    @cached_property
    def names(self) -> list[str]:
        """Return a name for each decision: the reference's, if no other decision shares it."""
        variables = self.reference.constraints.proto.variables
        names = [
            variables[decision.variables[0]].name if decision.is_variable else ""
            for decision in self.reference.returned
        ]
        uses = Counter(names)
        for position, name in enumerate(names):
            if not name or uses[name] > 1:
                names[position] = self.plain_name(position)
            elif " " in name.partition("[")[0]:  # to show where it ends, as in "exam 1 in room 0"=1
                names[position] = f'"{name}"'
        return names

    def plain_name(self, position: int) -> str:
        return self.reference.shape.labels[position]

    def worth(self, cost: Cost) -> str:
        return given_by(self.reference, cost)


class DataRepr(reprlib.Repr):
    """A printer of an instance's data on one line, which shortens it only if it is huge."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = self.maxset = self.maxfrozenset = 200
        self.maxstring = self.maxother = 2000

    def repr_dict(self, items: dict[object, object], level: int) -> str:
        return self.repr_instance(items, level)  # reprlib would sort the keys

    def repr_instance(self, value: object, level: int) -> str:
        if isinstance(value, PurePath):  # a student must not see the teacher's folders
            return f"Path('.../{value.name}')"
        if type(value).__repr__ is object.__repr__ and hasattr(value, "__dict__"):
            return f"{type(value).__name__}({self.repr1(vars(value), level - 1)})"
        return re.sub(r"\n\s*", " ", super().repr_instance(value, level))


def with_remark(finding: Finding, remark: str, quotes: Sequence[str] = ()) -> Finding:
    """Return the finding with one more sentence, and with these quotes as its last details."""
    text, *details = finding.message.split(INDENT)
    details = [detail for detail in details if detail not in quotes]
    return replace(finding, message=INDENT.join([f"{text} {remark}", *details, *quotes]))


def quote_conflict(conflict: Conflict) -> list[str]:
    """Quote the lines that made a conflict's rules, in the order of the source."""
    origins: set[Origin] = {*conflict.declarations, *(rule.origin for rule in conflict.rules)}
    in_order = sorted(origins, key=lambda origin: origin[::-1])
    quotes = dict.fromkeys(tuple(quote_origin(origin)) for origin in in_order)
    return [line for lines in quotes for line in lines]


def named_rules(conflict: Conflict) -> str:
    names = ", ".join(f'"{name}"' for name in conflict.names)
    return f"the rule {names}" if len(conflict.names) == 1 else f"the rules {names} together"


def places_to_look(conflict: Conflict) -> list[str]:
    """Describe the conflict's quoted lines, named rules and ranges, each just once."""
    places = []
    quotes = quote_conflict(conflict)
    if quotes:
        places.append("the line below" if len(quotes) == 1 else "the lines below")
    if conflict.names:
        places.append(named_rules(conflict))
    domains = [rule for rule in conflict.rules if rule.is_domain]
    for rule in domains[:MOST_DOMAINS]:
        places.append(f"the range of {rule.name or 'a variable'}, which is {rule.text}")
    return list(dict.fromkeys(places))


def all_fixed(solution: Point) -> FixedValues:
    return dict(enumerate(solution))


def given_by(model: BuiltModel, cost: Cost) -> str:
    """Return a cost as text, as the value of that model's objective."""
    value = -cost.value if model.objective.is_maximised else cost.value
    if not cost.error:
        return str(value)
    # Every digit that rounding error leaves sure, so that two values which differ look different.
    decimals = max(0, math.floor(-math.log10(cost.error)))
    digits = Decimal(round(value * 10**decimals)).scaleb(-decimals)
    return f"{digits.normalize():f}"
