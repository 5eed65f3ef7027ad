"""The check of CP-SAT parameters that a user gives, before anything runs.

A value may come from Python, as 8, or from the command line, as "8". CP-SAT has hundreds of
parameters, and we keep no list of them: a new solver has them all, and the type of each default
says what its values must be.
"""

from collections.abc import Mapping
from difflib import get_close_matches

from ortools.sat.python.cp_model import MODEL_INVALID, CpModel, CpSolver

from cpmodel.cp.parameters import UNTUNED, new_solver
from cpmodel.errors import InputError

TRUTHS = {"true": True, "1": True, "false": False, "0": False}

# CP-SAT refuses to be given both an old name and its new one, and we always set num_workers.
NEWER_NAMES = {"num_search_workers": "num_workers"}


def checked_parameters(given: Mapping[str, object]) -> dict[str, object]:
    """Check the parameters and return them as plain values, or raise InputError.

    A choice such as FIXED_SEARCH is returned as its name.
    """
    defaults = CpSolver().parameters
    # Its other attributes are methods, and constants such as FIXED_SEARCH.
    names = [
        name
        for name in dir(defaults)
        if name[0].islower() and not callable(getattr(defaults, name))
    ]
    parameters = {}
    for given_name, value in given.items():
        if given_name not in names:
            hint = suggestion(str(given_name), names)
            raise InputError(f"CP-SAT has no parameter called {given_name!r}{hint}")
        name = NEWER_NAMES.get(given_name, given_name)
        parameters[name] = plain_value(name, getattr(defaults, name), value)
    check_ranges(parameters)
    return parameters


def suggestion(wrong_name: str, names: list[str]) -> str:
    """Return the end of a message that suggests a similar name, or "" if there is none."""
    similar = get_close_matches(wrong_name, names, n=1)
    containing = [name for name in names if wrong_name in name]
    likely = similar + containing
    if not likely:
        return ""
    return f": did you mean {likely[0]}?"


def plain_value(name: str, default: object, value: object) -> object:
    """Convert a value to the type of the parameter's default, or raise InputError."""
    text = str(value).strip()

    def refusal(wanted: str) -> InputError:
        return InputError(f"CP-SAT's {name} is {wanted}, not {value!r}")

    if isinstance(default, bool):  # before int, since a bool is one too
        if text.lower() not in TRUTHS:
            raise refusal("true or false")
        return TRUTHS[text.lower()]

    if hasattr(default, "__members__"):  # an enum, given by its name, number or constant
        for choice_name, choice in default.__members__.items():
            if text.upper() in (choice_name, str(int(choice))) or value == choice:
                return choice_name
        raise refusal(f"one of {', '.join(default.__members__)}")

    if isinstance(default, int | float):
        wanted = "a whole number" if isinstance(default, int) else "a number"
        try:
            return type(default)(text)
        except ValueError:
            raise refusal(wanted) from None

    if isinstance(default, str):
        return text

    # All the others take a list, as subsolvers does. A lone value is a list of one.
    if isinstance(value, list | tuple):
        return list(value)
    return [value]


def check_ranges(parameters: Mapping[str, object]) -> None:
    """Raise InputError if CP-SAT refuses these values.

    CP-SAT checks them only when it is asked to solve, so it is given an empty model.
    """
    try:
        solver = new_solver({**UNTUNED, **parameters, "log_to_stdout": False})
    except TypeError:
        raise InputError(f"CP-SAT cannot take these values: {parameters}") from None
    empty_model = CpModel()
    if solver.solve(empty_model) == MODEL_INVALID:
        raise InputError(f"CP-SAT refuses these parameters: {solver.solution_info()}")
