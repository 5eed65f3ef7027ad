"""Turn the solvers that the user named into runners.

A solver is written as its code, and then any terms for CP-SAT, each after a plus sign:

    cp:integer+untuned+random_seed=3
    mine.py:build+num_workers=8

In Python it may also be a function, or a `Solver`, which says the same things as arguments.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Union

from cpmodel.errors import InputError
from cpmodel.solving.builtin import (
    CP_SOLVERS,
    DFS_SOLVERS,
    SOLVERS,
    BuiltIn,
    CpRunner,
    DfsRunner,
    Tuning,
)

if TYPE_CHECKING:
    from cpmodel.solving.own import OwnRunner

Runner = Union[CpRunner, DfsRunner, "OwnRunner"]

UNTUNED_TERM = "untuned"

# Each plus sign in "mine.py+untuned+random_seed=3", but not the one in "a+b.py" or in "1e+3".
BEFORE_A_TERM = r"""(?x)
    \+ (?=
        untuned $                       # the last term
      | (?: untuned \+ )? [^+=/\\]* =   # or a parameter's name, perhaps after "untuned+"
    )
"""

# "mine.py", "mine.ipynb" or "mine.py:search"
FILE_AND_FUNCTION = r"(?is)(?P<path>.+\.(?:py|ipynb))(?::(?P<function>\w+))?"


@dataclass(frozen=True)
class Solver:
    """A solver with a name or CP-SAT parameters of your choice, for `solve` and `compare`.

    Args:
        function_or_name: A name such as "cp:integer", a file such as "mine.py" or "mine.py:NAME",
            or a function of `(puzzle, weights)`. A function returns `(model, cells)` for CP-SAT to
            solve, or else is a search, and returns a best completion or None.
        name: What reports call it.
        parameters: CP-SAT's, by name, over those that it would otherwise have.
        tuned: If False, start from CP-SAT's defaults on one worker, and not from our parameters.

    >>> eight = Solver("cp", name="8 workers", parameters={"num_workers": 8})
    >>> plain = Solver("cp:integer", tuned=False)
    """

    function_or_name: Callable[..., Any] | str | os.PathLike[str]
    name: str | None = None
    parameters: Mapping[str, object] | None = None
    tuned: bool = True


OneSolver = Solver | Callable[..., Any] | str | os.PathLike[str]
SolverLike = OneSolver | Iterable[OneSolver]


def as_runners(solvers: SolverLike, quiet: bool = False) -> list[Runner]:
    """Return a runner for each different solver, each with a name of its own.

    Close them with `closing_all`. `quiet` throws away what the user's functions print.
    """
    # A short-cut for speed: the DFS solves an easy puzzle in less time than the rest of this takes.
    if isinstance(solvers, str) and solvers in DFS_SOLVERS:
        return [DfsRunner(solvers, solvers)]

    runners: list[Runner] = []
    seen: list[Solver] = []
    for solver in one_by_one(solvers):
        if solver in seen:
            continue
        seen.append(solver)
        runner = as_runner(solver, quiet)
        taken = [earlier.name for earlier in runners]
        if solver.name in taken:
            raise InputError(f"two solvers are called {solver.name!r}")
        if runner.name in taken:  # as with two lambdas
            runner.name += f" ({len(seen)})"
        runners.append(runner)
    if not runners:
        raise InputError("give at least one solver")
    return runners


@contextmanager
def closing_all(runners: list[Runner]) -> Iterator[list[Runner]]:
    """Stop the worker of each solver of one's own, however the work with them ends."""
    try:
        yield runners
    finally:
        for runner in runners:
            if not isinstance(runner, BuiltIn):
                runner.worker.close()


def one_by_one(solvers: object) -> Iterator[Solver]:
    """Yield each solver in a list, or in a list of lists, with commas and `both` expanded."""
    if hasattr(solvers, "tolist"):  # from NumPy or pandas
        solvers = solvers.tolist()
    if isinstance(solvers, str):
        yield from map(Solver, names_in(solvers))
    elif isinstance(solvers, Solver):
        yield solvers
    elif callable(solvers) or isinstance(solvers, os.PathLike):
        yield Solver(solvers)
    elif isinstance(solvers, Iterable) and not isinstance(solvers, Mapping | bytes):
        for item in solvers:
            yield from one_by_one(item)
    else:
        raise not_a_solver(solvers)


def names_in(text: str) -> Iterator[str]:
    """Yield the solvers' names in a list with commas, with `both` expanded."""
    if os.path.isfile(text) and text != "both":  # a file's name may hold a comma
        yield text
        return
    for word in text.split(","):
        name = word.strip()
        if name == "both":
            yield from ("cp", "dfs")
        else:
            yield name


def as_runner(solver: Solver, quiet: bool) -> Runner:
    """Return the runner for one solver, or raise InputError if it is named wrongly."""
    code = solver.function_or_name
    terms: list[str] = []
    if callable(code):
        label = function_name(code)
    elif isinstance(code, str | os.PathLike):
        label = os.fspath(code)
        code, *terms = re.split(BEFORE_A_TERM, label)
    else:
        raise not_a_solver(code)

    check_arguments(solver)
    tuning = tuning_of(solver, terms)
    name = solver.name or label + arguments_as_terms(solver, terms)

    if code in CP_SOLVERS:
        return CpRunner(name, str(code), tuning)
    if code in DFS_SOLVERS:
        if not tuning.is_default:
            raise InputError(f"{name}: parameters are CP-SAT's, and {code} does not use it")
        return DfsRunner(name, str(code))

    from cpmodel.solving.in_worker import FunctionInFile  # slow to import, and seldom wanted
    from cpmodel.solving.own import OwnRunner

    if callable(code):
        return OwnRunner(name, code, tuning, quiet)
    parts = re.fullmatch(FILE_AND_FUNCTION, code)
    if not parts:
        raise unknown_name(code, label)
    if not os.path.isfile(parts["path"]):
        raise InputError(f"{parts['path']}: no such file")
    return OwnRunner(name, FunctionInFile(parts["path"], parts["function"]), tuning, quiet)


def function_name(function: Callable[..., Any]) -> str:
    """Return what reports call a function."""
    if isinstance(function, partial):
        function = function.func
    return getattr(function, "__name__", "function")


def check_arguments(solver: Solver) -> None:
    """Raise InputError if an argument of a `Solver` has the wrong type."""
    name_is_text = isinstance(solver.name or "", str)
    parameters_are_a_dict = isinstance(solver.parameters or {}, Mapping)
    if not (name_is_text and parameters_are_a_dict):
        raise InputError("a Solver's name is text, and its parameters are a dict")
    if solver.tuned not in (True, False):
        raise InputError(f"a Solver's tuned is True or False, not {solver.tuned!r:.40}")


def tuning_of(solver: Solver, terms: list[str]) -> Tuning:
    """Return the tuning that the terms and arguments ask for. If they differ, an argument wins."""
    changes: dict[str, object] = {}
    for term in terms:
        if term != UNTUNED_TERM:
            parameter, _, value = term.partition("=")
            changes[parameter] = value
    changes.update(solver.parameters or {})
    if changes:
        from cpmodel.cp.settings import checked_parameters  # it loads OR-Tools

        changes = checked_parameters(changes)
    tuned = solver.tuned and UNTUNED_TERM not in terms
    return Tuning(tuned, changes)


def arguments_as_terms(solver: Solver, terms: list[str]) -> str:
    """Return the arguments as "+untuned+num_workers=8", to tell two variants of a solver apart."""
    written = ""
    if not solver.tuned and UNTUNED_TERM not in terms:
        written += f"+{UNTUNED_TERM}"
    for parameter, value in (solver.parameters or {}).items():
        written += f"+{parameter}={value}"
    return written


def not_a_solver(value: object) -> InputError:
    return InputError(f"a solver is a name, a function or a .py file, not {value!r:.40}")


def unknown_name(code: str, label: str) -> InputError:
    """Return the error for a name that is no solver's, with the names to choose from."""
    choices = ", ".join(SOLVERS)
    message = f"no solver is called {code!r}: choose from both, {choices}, or give a .py file"
    if "+" in label:
        message += ". Parameters are written as in cp+num_workers=8, or cp+untuned"
    return InputError(message)
