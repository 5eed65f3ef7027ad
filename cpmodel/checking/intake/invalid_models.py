"""Advice on a model that CP-SAT refuses, when `build` itself raised no error.

CP-SAT's own reason prints the constraint as it is stored, with numbers for variables and no line.
"""

import math
import re
from bisect import bisect_left

from ortools.sat.python.cp_model import CpModel
from ortools.sat.python.cp_model_helper import ConstraintProto

from cpmodel.checking.intake.advice import MOST_REPEATED, BuildMistake, another_model, first_match
from cpmodel.checking.model.built_model import constraints_of
from cpmodel.checking.model.diagnosis import Mistake
from cpmodel.checking.model.linear import items_of
from cpmodel.checking.model.questions import OVERFLOW, copy_of
from cpmodel.checking.model.rules import variables_in
from cpmodel.checking.model.source_lines import Origins, quote_origin

# The first pattern that is found in CP-SAT's reason gives the advice.
FOR_REFUSAL = {
    "divisor cannot contain 0|Division by 0": (
        "the divisor can be 0. CP-SAT looks only at the range that a variable was "
        "made with, not at the constraints. So choose a range without 0."
    ),
    "strictly positive modulo": (
        "the modulus can be 0 or less. CP-SAT looks only at the range that a "
        "variable was made with, not at the constraints. So choose a range above 0."
    ),
    "size of a performed interval": "an interval's size can be negative. Start its range at 0.",
    "hint contains duplicate": "a variable is given two hints. Call add_hint once for each.",
    "has no domain": "a variable has no possible value: its lower bound is above its upper bound.",
    OVERFLOW.pattern: (
        "the numbers can grow too large for CP-SAT, which works in 64 bits. Give the variables "
        "smaller ranges, no wider than the data need."
    ),
    "Invalid enforcement literal": (
        "only_enforce_if takes a boolean from new_bool_var, and not an integer variable. Make a "
        "boolean, and tie it to the condition."
    ),
}


def mistake_in_model(model: CpModel, origins: Origins) -> BuildMistake | None:
    """Return the mistake that makes the model invalid, or None if it is valid."""
    refusal = " ".join(model.validate().split())
    if not refusal:
        return mistake_in_objective(model, origins)

    if bad_variable := re.match(r"var #(\d+)", refusal):  # var #4 has no domain()
        quotes = quote_origin(origins.variables[int(bad_variable[1])])
    elif (index := first_invalid_constraint(model)) is not None:
        quotes = quote_origin(origins.constraints[index])
        variables = variables_in(str(model.proto.constraints[index]))
        if max(variables, default=-1) >= len(model.proto.variables):
            return another_model("", quotes)
    elif "objective" in refusal.lower():
        quotes = quote_origin(origins.objective)
    else:
        quotes = []

    if re.search("Out of bound|does not refer to an interval", refusal):
        return another_model("", quotes)
    reason, _, _ = refusal.partition(" in constraint")  # what follows is the stored form
    advice = first_match(FOR_REFUSAL, refusal) or f"CP-SAT refuses this: {reason[:MOST_REPEATED]}"
    return BuildMistake(Mistake.WRONG_FORM, advice, quotes)


def mistake_in_objective(model: CpModel, origins: Origins) -> BuildMistake | None:
    """Return any mistake in a float objective, which CP-SAT checks only when it starts to solve."""
    if not model.proto.has_floating_point_objective():
        return None
    objective = model.proto.floating_point_objective
    quotes = quote_origin(origins.objective)
    if max(items_of(objective.vars), default=-1) >= len(model.proto.variables):
        return another_model("", quotes)
    if not all(map(math.isfinite, [*items_of(objective.coeffs), objective.offset])):
        advice = "the objective has an infinite number in it. Give a finite one."
        return BuildMistake(Mistake.WRONG_FORM, advice, quotes)
    return None


def first_invalid_constraint(model: CpModel) -> int | None:
    """Return the index of the first invalid constraint, if there is one.

    CP-SAT seldom says which it is, so this is a binary search on the number of constraints kept.
    """
    constraints = constraints_of(model)
    count = len(model.proto.constraints)

    def is_invalid_with(first: int) -> bool:
        beginning = copy_of(constraints)
        for index in range(first, len(beginning.proto.constraints)):
            beginning.proto.constraints[index].copy_from(ConstraintProto())
        return bool(beginning.validate())

    shortest = bisect_left(range(count + 1), True, key=is_invalid_with)
    return shortest - 1 if 0 < shortest <= count else None
