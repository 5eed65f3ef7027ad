"""Lines of a user's source, and how a message quotes them.

The lines let a message point at a mistake. They also tell which constraints come from one loop,
and so stand for one rule of the problem. intake/recording.py finds them.
"""

import linecache
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel

from cpmodel.system.tracebacks import KERNEL_CELL_NAME, is_theirs

MOST_QUOTED = 200  # characters of a statement
MOST_JOINED = 8  # lines of a statement


class SourceLine(NamedTuple):
    file: str
    number: int


# The line that called OR-Tools, then the line that called that function, and so on up to `build`.
# So two calls of one helper are told apart. It is empty for what was made outside `build`.
Origin = tuple[SourceLine, ...]


@dataclass(frozen=True)
class Origins:
    """The origin of each variable and each constraint of one model, by its index."""

    variables: list[Origin]
    constraints: list[Origin]
    objectives: list[Origin]  # of each call of minimize or maximize

    @property
    def objective(self) -> Origin:
        """Return the origin of the objective that counts, which is the last."""
        return self.objectives[-1] if self.objectives else ()

    def extended_to(self, model: CpModel) -> "Origins":
        """Return a copy with an empty origin for whatever the model has gained since."""
        new_variables = len(model.proto.variables) - len(self.variables)
        new_constraints = len(model.proto.constraints) - len(self.constraints)
        variables = self.variables + [()] * new_variables
        constraints = self.constraints + [()] * new_constraints
        return Origins(variables, constraints, list(self.objectives))


def quote_origin(origin: Origin) -> list[str]:
    """Quote the author's own line, and if that is in a helper, the line that called it.

    A line is the author's own if it is not in Python, in a library or in this package.
    """
    own_lines = [line for line in origin if is_theirs(line.file)]
    quotes = [quote(line) for line in own_lines[:1]]
    quotes += [f"  reached from {quote(line)}" for line in own_lines[1:2]]
    return quotes


def quote(line: SourceLine) -> str:
    """Return a line with its place, as in "mine.py, line 12: model.add(x <= 3)"."""
    if KERNEL_CELL_NAME.search(line.file):
        place = f"line {line.number} of its cell"
    elif line.file.startswith("<"):  # typed at a prompt, or run from a string
        place = f"line {line.number}"
    else:
        place = f"{Path(line.file).name}, line {line.number}"
    code = statement_at(line)
    return f"{place}: {code}" if code else place


def statement_at(line: SourceLine) -> str:
    """Return the code on that line, and on the next few if it leaves a bracket open."""
    code = ""
    for number in range(line.number, line.number + MOST_JOINED):
        if code and not code.endswith(("(", "[")):
            code += " "
        code += linecache.getline(line.file, number).strip()
        if sum(map(code.count, "([{")) <= sum(map(code.count, ")]}")):
            break
    return code.strip()[:MOST_QUOTED]
