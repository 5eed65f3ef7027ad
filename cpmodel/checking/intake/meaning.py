"""Apply the teacher's `meaning`, which says what matters in a solution.

Two solutions may differ in their decisions and yet be the same plan: a task that is left out has
no start, and colours have no order. `meaning(model, decisions, *instance)` is called on the
reference and on the model alike, and what it returns is compared in place of the decisions.

It was written with the reference in mind. So it is always given decisions that are nested as the
reference's are, and that are plain variables, even where a student returned a sum.
"""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass, replace

from ortools.sat.python.cp_model import CpModel, Domain, IntVar

from cpmodel.checking.intake.advice import BuildMistake
from cpmodel.checking.intake.building import Build, Instance, TimeGuard
from cpmodel.checking.model.built_model import BuiltModel, constraints_of
from cpmodel.checking.model.decisions import flatten, read_nested, shape_of
from cpmodel.checking.model.diagnosis import Mistake
from cpmodel.checking.model.linear import LinearSum, flattened, implying, outside, sum_of_flat
from cpmodel.checking.model.questions import copy_of, solve_fully
from cpmodel.system.tracebacks import describe_error

BOOLEAN = Domain(0, 1)


class MeaningFails(Exception):
    """An error in `meaning`, or an invalid model that it made.

    Its text is for the teacher. `outline` gives away nothing of the reference, so a student may
    read it.
    """

    def __init__(self, outline: str, details: str = "") -> None:
        super().__init__(details or outline)
        self.outline = outline


@dataclass(frozen=True)
class Meaning:
    """The teacher's `meaning` on one instance."""

    function: Build
    instance: Instance
    time_guard: TimeGuard

    def applied_to(self, model: BuiltModel, booleans: Collection[int] = ()) -> BuiltModel:
        """Return the model with `meaning` applied to its decisions.

        The decisions at the positions `booleans` are passed as booleans, whatever their ranges.
        """
        extended = model.constraints.clone()
        variables = [
            as_variable(extended, decision, position in booleans)
            for position, decision in enumerate(model.returned)
        ]
        shape, arguments = deepcopy((model.shape, self.instance))  # they may share objects
        try:
            with self.time_guard():
                returned = self.function(extended, shape.filled_with(variables), *arguments)
                nested = read_nested(returned, "what it returned")
        except (Exception, SystemExit) as error:
            raise MeaningFails(
                f"it raised {type(error).__name__}", describe_error(error)
            ) from error
        if refusal := extended.validate():
            outline = "CP-SAT refuses the model"
            raise MeaningFails(outline, f"{outline}: {' '.join(refusal.split())}")

        what_matters = flatten(nested, shape_of(nested))
        decisions = [sum_of_flat(flattened(expression)) for expression in what_matters]
        constraints = constraints_of(extended)
        return replace(model, constraints=constraints, decisions=decisions, before_meaning=model)

    def applied_to_student(self, model: BuiltModel, reference: BuiltModel) -> BuiltModel:
        """Apply `meaning` to a student's model. Raise BuildMistake if the model makes it fail.

        `meaning` may use a decision as a literal if the reference's is one. The student's may be a
        sum of booleans, of which only one can be true. So CP-SAT is asked what values it takes.
        """
        wanted = boolean_positions(reference)
        stray_values = values_beyond_boolean(model, wanted)

        def fails_with(booleans: set[int]) -> bool:
            try:
                self.applied_to(model, booleans)
            except MeaningFails:
                return True
            return False

        # A decision is to blame if `meaning` works when it is a boolean, and fails when it is not.
        for position, value in stray_values.items():
            if fails_with(wanted - {position}) and not fails_with(wanted):
                label = reference.shape.labels[position]
                advice = f"the model allows {label}={value}, but that can only be 0 or 1."
                raise BuildMistake(Mistake.ILLEGAL_VALUE, advice, [])

        result = self.applied_to(model, wanted - stray_values.keys())
        if len(result.decisions) != len(reference.decisions):
            raise MeaningFails("it returns more values for one model than for the other")
        return result


def values_beyond_boolean(model: BuiltModel, positions: set[int]) -> dict[int, int]:
    """Return a value other than 0 or 1 for each of these decisions that can take one."""
    values: dict[int, int] = {}
    in_doubt = sorted(positions - boolean_positions(model))
    while in_doubt:
        question = copy_of(model.constraints)
        decisions = [model.returned[position].in_model(question) for position in in_doubt]
        ways = [implying(question, [outside(decision, BOOLEAN)]) for decision in decisions]
        question.add_bool_or(ways)
        solver = solve_fully(question, model.time_limit)
        if solver is None:
            break
        for position, decision in zip(in_doubt, decisions):
            if not BOOLEAN.contains(solver.value(decision)):
                values[position] = solver.value(decision)
        in_doubt = [position for position in in_doubt if position not in values]
    return values


def boolean_positions(model: BuiltModel) -> set[int]:
    """Return the positions of the decisions whose ranges alone keep them to 0 or 1."""
    decisions = enumerate(model.returned)
    return {position for position, decision in decisions if is_boolean(decision, model.constraints)}


def is_boolean(decision: LinearSum, model: CpModel) -> bool:
    least, most = decision.bounds(model)
    return least >= 0 and most <= 1


def as_variable(model: CpModel, decision: LinearSum, as_boolean: bool) -> IntVar:
    """Return the decision itself if it is a suitable variable, or else a new one that equals it."""
    least, most = decision.bounds(model)
    if as_boolean and not is_boolean(decision, model):
        least, most = 0, 1
    elif decision.is_variable:
        return IntVar(model.proto, decision.variables[0])
    variable = model.new_int_var(least, most, "")
    model.add(variable == decision.in_model(model))
    return variable
