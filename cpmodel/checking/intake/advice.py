"""Advice on the mistakes that stop `build` from giving a valid model.

OR-Tools reports them in its own terms, often with a C++ signature and no line. Here each is
recognised by its text, and given the line and the one piece of advice that fits.
"""

import ast
import re
import traceback
from collections.abc import Mapping
from pathlib import Path

import numpy
import ortools
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from cpmodel.checking.intake import recording
from cpmodel.checking.intake.truth_advice import FOR_ANYTHING, advice_on_truth, enclosing_nodes
from cpmodel.checking.model.diagnosis import Finding, Mistake
from cpmodel.checking.model.source_lines import SourceLine, quote_origin
from cpmodel.system.tracebacks import is_theirs

# An error from OR-Tools' C++ has no frame of its own, so it may end in the recorder's wrapper.
INSIDE_OR_TOOLS = (str(Path(ortools.__file__).parent), recording.__file__)

# These may strike inside OR-Tools, and yet say nothing about the model.
NOT_ABOUT_MODELLING = (MemoryError, OSError, RecursionError)

MOST_REPEATED = 300  # characters of OR-Tools' own words


class BuildMistake(Exception):
    """A mistake that kept `build` from giving a model. `quotes` are the lines at fault."""

    def __init__(self, kind: Mistake, advice: str, quotes: list[str]) -> None:
        super().__init__("\n    ".join([advice, *quotes]))
        self.kind = kind
        self.advice = advice
        self.quotes = quotes


NO_VALUE_YET = (
    "Python's `if`, `and`, `or`, `not`, `max` and `min` need a value now, but a variable has no "
    "value until the model is solved."
)

FOR_LOOKING_UP = "To look up an item by a variable, use add_element."
NOT_WORKED_OUT = "Python cannot compute this: a variable has no value until the model is solved."

# In these two tables, the first pattern that is found in the error gives the advice. The second
# is tried only on an error that was raised inside OR-Tools, or that names one of its types.

FOR_OPERATOR = {
    # calling abs() on a linear expression is not supported
    r"calling abs": "For abs, make a variable and use add_abs_equality.",
    # unsupported operand type(s) for %: 'int' and 'ortools.sat.python.cp_model_helper.IntVar'
    r"calling %| for %:.*ortools": "For %, make a variable and use add_modulo_equality.",
    r"calling //| for //?:.*ortools": (
        "For division, multiply both sides by the divisor, or leave it out of an objective. There "
        "is also add_division_equality, which rounds toward 0."
    ),
    r"calling \*\*| for \*\* or pow\(\):.*ortools": (
        "For a power, make a variable and use add_multiplication_equality or add_element."
    ),
    # unsupported operand type(s) for +=: 'CpModel' and '...BoundedLinearExpression'
    r"for \+=: 'CpModel'": "For model += c, write model.add(c).",
    # list indices must be integers or slices, not ortools.sat.python.cp_model_helper.IntVar
    r"indices must be .*ortools": FOR_LOOKING_UP,
    # 'ortools.sat.python.cp_model_helper.IntVar' object cannot be interpreted as an integer
    r"ortools\S* object cannot be interpreted|real number, not '?ortools|__round__": FOR_ANYTHING,
    r"calling .* on a linear expression": FOR_ANYTHING,
}

FOR_ARGUMENT = {
    # 'ortools.sat.python.cp_model_helper.BoundedLinearEx' object has no attribute 'OnlyEnforceIf'
    r"BoundedLinearEx\w*' object has no attribute '(OnlyEnforceIf|only_enforce_if)": (
        "only_enforce_if goes after the closing bracket: model.add(x == 0).only_enforce_if(b)."
    ),
    # unsupported operand type(s) for +: 'ortools.sat.python.cp_model_helper.Constraint' and 'int'
    r"(operand|instances).*\.Constraint'|'Constraint' is not a valid": (
        "a method such as add_max_equality gives back a constraint, not a number. Make a "
        "variable for the result, pass it as the first argument, and use that variable."
    ),
    # Invalid boolean literal:  'BoundedLinearExpression'
    r"BoundedLinearEx|literal: +'Constraint'|Constraint' object has no attribute '(Not|negated)": (
        "a comparison or a constraint cannot be used as a boolean or a number. Make a boolean b "
        "as its indicator, and use b. For x > 3, add x > 3 with .only_enforce_if(b), and "
        "x <= 3 with .only_enforce_if(~b)."
    ),
    # __le__(): incompatible function arguments. Invoked with: x(0..3), inf
    r"Invoked with:.*[ (]-?(inf|nan)\b(?!\()|coeff=-?inf": (
        "CP-SAT has no infinity and no nan. Give a finite whole number, such as the largest value "
        "that the data allow."
    ),
    # __mul__(): incompatible function arguments. Invoked with: x(0..3), y(0..3)
    r"__r?mul__.*Invoked with: .*, \w[^,]*\(": (
        "a product of variables is not linear. Make a variable for it, and use "
        "add_multiplication_equality. If one factor is a boolean, only_enforce_if also works."
    ),
    # LinearExpr::weighted_sum() only accept constants as coefficients: 'IntVar'
    r"weighted_sum.*(constants as coefficients|same number)": (
        "weighted_sum takes the variables first, and then a list of plain numbers of the same "
        "length. For a product of two variables, use add_multiplication_equality."
    ),
    # __init__(): incompatible constructor arguments. Invoked with: 0, 1000000.0
    # Linear constraints only accept integer values and coefficients: FloatAffine(...)
    r"Float[AWC]|floating point|convert 'float|Invoked with:.*\d(\.\d|e[+-]\d)": (
        "bounds and constraints take only whole numbers, and to Python even 1e6 and 6 / 2 are "
        "decimals. Use round(). For a number such as 0.5, first multiply both sides by 10 or 100."
    ),
    # __init__(): incompatible constructor arguments. Invoked with: 0, x(0..3)
    r"constructor.*Invoked with:.*\(": (
        "a bound must be a number. To bound it by a variable, add a constraint."
    ),
    # Linear constraints do not accept None as argument.
    r"do not accept None": "one side is None. Is a function missing its return statement?",
    # __init__(): incompatible constructor arguments. Invoked with: 0, 10000000000000000000
    r"Invoked with:.*\d{19}": "a number is too large for CP-SAT, which works in 64 bits.",
    # Invalid boolean literal: x
    r"Invalid (boolean )?literal|only supported for Boolean": (
        "this takes a boolean from new_bool_var, or its negation ~b, and not an integer variable "
        "or a sum. Make a boolean, and tie it to the condition with only_enforce_if."
    ),
    # cp_model.new_interval_var: start must be affine or constant.
    r"must be affine": (
        "an interval's start, size and end can each have only one variable. Make a variable for "
        "the sum, and add a constraint that they are equal."
    ),
    # Anything else that would print C++.
    r"incompatible \w+ arguments|LinearExpr::": (
        "OR-Tools does not take arguments of these types here."
    ),
}

# The list of what a C++ function would have taken, which names types that were not passed.
SIGNATURES = re.compile(r" The following argument types.*?(?= Invoked with)")

# Evaluating a Literal as a Boolean value is not supported
ASKED_FOR_TRUTH = re.compile(r"Evaluating a .*Boolean|calling (and|or) on| for [&|]:.*ortools")


def advice_on(error: BaseException) -> str | None:
    """Return the advice for an error in a user's code, or None if it is no modelling mistake.

    The words are those that the error would get inside `build`, without the quoted line.
    """
    if not isinstance(error, Exception) or error.__traceback__ is None:
        return None
    mistake = mistake_behind(error)
    return None if mistake is None else str(Finding(mistake.kind, mistake.advice))


def mistake_behind(error: Exception, hidden_file: str = "") -> BuildMistake | None:
    """Return the mistake that explains an error, or None if OR-Tools has no part in it."""
    if isinstance(error, NOT_ABOUT_MODELLING):
        return None
    frames = traceback.extract_tb(error.__traceback__)
    frames[:] = [frame for frame in frames if frame.filename != hidden_file]
    own_frames = [frame for frame in frames if is_theirs(frame.filename)]
    frame = (own_frames or frames)[-1]
    quotes = quote_origin((SourceLine(frame.filename, frame.lineno or 0),))
    text = SIGNATURES.sub("", " ".join(str(error).split()))

    if ASKED_FOR_TRUTH.search(text):
        advice = f"{NO_VALUE_YET} {advice_on_truth(frame)}"
        return BuildMistake(Mistake.PYTHON_ON_VARIABLES, advice, quotes)
    instead = first_match(FOR_OPERATOR, text)
    if instead or is_look_up_by_a_variable(error, frame):
        advice = f"{NOT_WORKED_OUT} {instead or FOR_LOOKING_UP}"
        return BuildMistake(Mistake.PYTHON_ON_VARIABLES, advice, quotes)
    if name := foreign_literal(error):
        return another_model(name, quotes)
    return refused_argument(error, text, frames[-1], quotes)


def is_look_up_by_a_variable(error: Exception, frame: traceback.FrameSummary) -> bool:
    """Return whether the error came from using a variable as a key or an index.

    A dict's error has the key. NumPy's says only that the index is not an integer, so this looks at
    the values of the names inside the brackets.
    """
    if isinstance(error, KeyError):
        return holds_variables(error.args)
    if "are valid indices" not in str(error):
        return False
    nodes = enclosing_nodes(frame)
    if not nodes or not isinstance(nodes[0], ast.Subscript):
        return False
    values = locals_where_raised(error)
    names = [node.id for node in ast.walk(nodes[0].slice) if isinstance(node, ast.Name)]
    return holds_variables([values.get(name) for name in names])


def locals_where_raised(error: Exception) -> Mapping[str, object]:
    """Return the local names of the innermost call, with their values."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return frames[-1].f_locals


def holds_variables(value: object) -> bool:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, numpy.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return any(map(holds_variables, value))
    return isinstance(value, LinearExpr)


def refused_argument(
    error: Exception, text: str, last: traceback.FrameSummary, quotes: list[str]
) -> BuildMistake | None:
    """Return the mistake of passing OR-Tools something that it refuses, or None.

    `text` is the error's message without its C++. `last` is the frame that raised it.
    """
    # An error in the recorder's `call` means only that `build` has the wrong parameters.
    is_inside = last.filename.startswith(INSIDE_OR_TOOLS) and last.name != "call"
    advice = first_match(FOR_ARGUMENT, text)
    # An operator of OR-Tools is C++, and leaves no frame. But then the error's text names it.
    is_named = re.search("ortools|LinearEx|Linear constraints|[Bb]oolean (literal|var)", str(error))
    if not (is_inside or (is_named and advice)):
        return None
    advice = advice or f"OR-Tools refuses this: {text[:MOST_REPEATED]}"
    return BuildMistake(Mistake.WRONG_FORM, advice, quotes)


def first_match(advice_by_pattern: dict[str, str], text: str) -> str | None:
    for pattern, advice in advice_by_pattern.items():
        if re.search(pattern, text):
            return advice
    return None


def another_model(name: str, quotes: list[str]) -> BuildMistake:
    advice = (
        f"{name or 'a variable'} belongs to another CpModel. Make one model inside build, make "
        "every variable from it, and return it."
    )
    return BuildMistake(Mistake.ANOTHER_MODEL, advice, quotes)


def foreign_literal(error: Exception) -> str | None:
    """Return the name of another model's boolean, if that is what was refused.

    OR-Tools has the same words for that as for an integer variable of this model.
    """
    # Invalid boolean literal: not(b)
    literal = re.fullmatch(r"Invalid boolean literal: (?:not\((.+)\)|(\S.*))", str(error))
    names = locals_where_raised(error)
    model = names.get("self", names.get("model"))  # in a method, or in the recorder's wrapper
    if literal is None or not isinstance(model, CpModel):
        return None
    name = literal[1] or literal[2]
    for index in range(len(model.proto.variables)):
        variable = IntVar(model.proto, index)
        if str(variable) == name and not variable.is_boolean:
            return None
    return name


def is_foreign(variable: IntVar, model: CpModel) -> bool:
    """Return whether the variable belongs to another model.

    A clone rightly uses its original's variables, so a variable that has a twin here is not
    foreign.
    """
    if variable.model_proto is model.proto:
        return False
    if variable.index >= len(model.proto.variables):
        return True
    twin = model.get_int_var_from_proto_index(variable.index)
    return twin.name not in ("", variable.name) or not twin.domain.overlaps_with(variable.domain)
