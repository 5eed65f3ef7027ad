"""Call a user's `build`, check that it gave a model and decisions, and take them apart."""

import inspect
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import deepcopy
from typing import Any

from ortools.sat.python.cp_model import CpModel

from cpmodel.checking.intake.advice import BuildMistake, another_model, is_foreign, mistake_behind
from cpmodel.checking.intake.invalid_models import mistake_in_model
from cpmodel.checking.intake.recording import LineRecorder
from cpmodel.checking.model.built_model import BuiltModel, constraints_of
from cpmodel.checking.model.costs import read_objective
from cpmodel.checking.model.decisions import (
    IntegerExpr,
    Shape,
    WrongShape,
    flatten,
    read_nested,
    shape_of,
)
from cpmodel.checking.model.decomposition import decompose_reservoirs
from cpmodel.checking.model.diagnosis import Mistake
from cpmodel.checking.model.linear import LinearSum, flattened, sum_of_flat
from cpmodel.checking.model.source_lines import SourceLine, quote_origin
from cpmodel.output.wording import counted

Build = Callable[..., object]
Instance = tuple[Any, ...]

# All of a user's code runs inside one of these, so that a caller can put a time limit on it.
TimeGuard = Callable[[], AbstractContextManager[object]]


def run_build(
    build: Build,
    instance: Instance,
    time_limit: float,
    time_guard: TimeGuard,
    recorder: LineRecorder,
    reference: BuiltModel | None = None,
) -> BuiltModel:
    """Call `build` on the instance, and return the model taken apart.

    It raises BuildMistake, or whatever else `build` raises. The decisions must match those of
    `reference`, which is None for the reference itself.
    """
    shape = reference.shape if reference else None
    copies: dict[int, Any] = {}  # deepcopy's record of what it made, by each original's id
    arguments = deepcopy(instance, copies)  # `build` may sort or empty its lists
    try:
        with time_guard():
            model, nested = model_and_decisions(recorder.call(build, arguments))
        origins = recorder.origins_of(model)
        if shape is None:
            shape = with_original_keys(shape_of(nested), copies)
        # A dict's keys may be objects of the instance, of which this `build` had its own copies.
        decisions = flatten(nested, deepcopy(shape, copies))
        if not decisions:
            raise WrongShape("decisions has 0 items")
    except WrongShape as problem:
        wanted = counted(len(shape.labels), "integer expression") if shape else "its decisions"
        advice = f"build must return (model, decisions): a CpModel, and {wanted}. But {problem}."
        raise BuildMistake(Mistake.WRONG_FORM, advice, quote_return(build)) from None
    except Exception as error:
        if mistake := mistake_behind(error, recorder.hidden_file):
            raise mistake from error
        raise

    if mistake := mistake_in_model(model, origins):
        raise mistake
    sums = [as_sum(decision, model, build) for decision in decisions]
    constraints = constraints_of(model)
    origins = origins.extended_to(constraints)  # the assumptions, which are constraints now
    decompose_reservoirs(constraints)
    objective = read_objective(model, reference.objective if reference else None)
    return BuiltModel(constraints, objective, origins, shape, sums, sums, time_limit)


def with_original_keys(shape: Shape, copies: dict[int, Any]) -> Shape:
    """Return a copy of the shape whose keys are the instance's own objects, and not copies."""
    originals = copies.get(id(copies), [])  # where deepcopy keeps them
    return deepcopy(shape, {id(copies[id(original)]): original for original in originals})


def model_and_decisions(returned: object) -> tuple[CpModel, Any]:
    """Return the model and the decisions that `build` gave. Any generator among them runs here."""
    match returned:
        case (CpModel() as model, decisions):
            return model, read_nested(decisions, "decisions")
        case tuple():
            kinds = ", ".join(type(part).__name__ for part in returned[:3])
            raise WrongShape(f"it returned {kinds}")
    raise WrongShape(f"it returned {type(returned).__name__}")


def as_sum(decision: IntegerExpr, model: CpModel, build: Build) -> LinearSum:
    """Return the decision as a sum. Raise BuildMistake if it has another model's variable."""
    flat = flattened(decision)
    # To look at each variable is slow, and one sum seldom draws on two models.
    for variable in flat.vars[-1:]:
        if is_foreign(variable, model):
            raise another_model(variable.name, quote_return(build))
    return sum_of_flat(flat)


def quote_return(build: Build) -> list[str]:
    """Quote the function's last `return`, or else its first line, if it has a source."""
    try:
        lines, first_number = inspect.getsourcelines(unwrapped(build))
    except (OSError, TypeError):
        return []
    returns = [index for index, line in enumerate(lines) if re.match(r"\s*return\b", line)]
    number = first_number + max(returns, default=0)
    return quote_origin((SourceLine(file_of(build), number),))


def file_of(build: Build) -> str:
    """Return the file that defines the function, or "" if it has none."""
    code = getattr(unwrapped(build), "__code__", None)
    return code.co_filename if code else ""


def unwrapped(build: Build) -> Any:
    """Return the function inside any partial and any decorators."""
    return inspect.unwrap(getattr(build, "func", build))
