"""Hints about Python that raises no error, but does not constrain what its author meant it to.

These are looked for only once a model has proved wrong, as hints to the cause.
"""

import ast
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from ortools.sat.python.cp_model_helper import BoundedLinearExpression

from cpmodel.checking.intake.truth_advice import syntax_tree
from cpmodel.checking.model.rules import RuleSet
from cpmodel.checking.model.source_lines import SourceLine, statement_at
from cpmodel.system.tracebacks import is_theirs

SAME_OBJECT = (
    "Inside Python's `if`, `and`, `or` or `in`, a == b only asks whether a and b are the same "
    "variable. It adds no constraint."
)
ASSIGNED = (
    "Python's = replaces the variable with a number, so the variable itself is still free in "
    "your earlier constraints. Write model.add(variable == value)."
)
NOT_ADDED = "A comparison on a line of its own does nothing. Put it inside model.add(...)."

MAKES_A_VARIABLE = re.compile(r"\.new_?(int|bool)", re.IGNORECASE)  # model.NewIntVar(...)


class Hint(NamedTuple):
    advice: str
    line: SourceLine


def compared_by_python(build: Callable[..., object], instance: tuple[Any, ...]) -> Hint | None:
    """Return a hint if Python took the truth of `==` or `!=` between two variables.

    That raises no error. So this builds the model again, and watches for it.
    """
    from unittest.mock import patch  # slow to import, and a right model has no need of it

    real_bool = BoundedLinearExpression.__bool__
    lines = []

    def watched(comparison: BoundedLinearExpression) -> bool:
        caller = traceback.extract_stack(limit=2)[0]
        if is_theirs(caller.filename):
            lines.append(SourceLine(caller.filename, caller.lineno or 0))
        return bool(real_bool(comparison))

    with patch.object(BoundedLinearExpression, "__bool__", watched), suppress(Exception):
        build(*deepcopy(instance))
    return Hint(SAME_OBJECT, lines[0]) if lines else None


def missing_constraint(rules: RuleSet) -> Hint | None:
    """Return a hint at a statement such as `cells[c] = 5` or `x <= 3`, which adds no constraint."""
    replaced = words_beside_replaced_variables(rules)
    for line, statement in statements_that_built(rules):
        match statement:
            case ast.Expr(value=ast.Compare()):
                return Hint(NOT_ADDED, line)
            case ast.Assign(targets=[ast.Subscript() as target], value=value):
                container = ast.unparse(target).partition("[")[0]
                if container in replaced and not MAKES_A_VARIABLE.search(ast.unparse(value)):
                    return Hint(ASSIGNED, line)
    return None


def words_beside_replaced_variables(rules: RuleSet) -> set[str]:
    """Return the words on the lines that made variables which a number may have replaced.

    Such a variable is constrained but not returned, while some decision has a number in it. The
    name of its list is among the words.
    """
    model = rules.model
    if not any(total.offset or not total.variables for total in model.returned):
        return set()
    constrained = {index for rule in rules.constraints for index in rule.variables}
    left_behind = constrained - model.returned_variables
    origins = {model.origins.variables[index] for index in left_behind}
    code = " ".join(statement_at(line) for origin in origins for line in origin[:1])
    return set(re.findall(r"\w+", code))


def statements_that_built(rules: RuleSet) -> Iterator[tuple[SourceLine, ast.stmt]]:
    """Yield every statement of the author's functions that added to the model."""
    origins = rules.model.origins
    lines = {line for origin in {*origins.variables, *origins.constraints} for line in origin}
    for file in sorted({line.file for line in lines if is_theirs(line.file)}):
        for function in ast.walk(syntax_tree(file)):
            if not isinstance(function, ast.FunctionDef):
                continue
            last = function.end_lineno or function.lineno
            body = range(function.lineno, last + 1)
            if any(SourceLine(file, number) in lines for number in body):
                for node in ast.walk(function):
                    if isinstance(node, ast.stmt):
                        yield SourceLine(file, node.lineno), node
