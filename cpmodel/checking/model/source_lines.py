"""Which line of Python made each variable and each constraint.

A model keeps no such record, and few people name their constraints. So `build` is watched while
it runs: whatever the model gains during a call to one of its methods belongs to the line that
made the call. The lines let a message point at a mistake. They also tell which constraints come
from one loop, and so stand for one rule of the problem.
"""

import linecache
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel

from cpmodel.system.scripts import KERNEL_CELL_NAME, is_theirs

CP_MODEL_FILE = cp_model.__file__

MOST_QUOTED = 200  # characters of a statement
MOST_JOINED = 8  # lines of a statement


class SourceLine(NamedTuple):
    file: str
    number: int


# The line that called OR-Tools, then the line that called that function, and so on up to `build`.
# So two calls of one helper are told apart. It is empty for what was made before the watch began.
Origin = tuple[SourceLine, ...]


@dataclass
class Origins:
    """The origin of each variable and each constraint of one model, by its index."""

    variables: list[Origin] = field(default_factory=list)
    constraints: list[Origin] = field(default_factory=list)
    objective: Origin = ()

    def catch_up(self, model: CpModel, origin: Origin) -> None:
        """Put down to this origin whatever the model has gained."""
        proto = model.proto
        self.variables += [origin] * (len(proto.variables) - len(self.variables))
        self.constraints += [origin] * (len(proto.constraints) - len(self.constraints))

    def copy(self) -> "Origins":
        return Origins(list(self.variables), list(self.constraints), self.objective)


# It lasts as long as the model does, since a `build` may keep a model and clone it next time.
RECORDED: WeakKeyDictionary[CpModel, Origins] = WeakKeyDictionary()


def origins_of(model: CpModel) -> Origins:
    origins = RECORDED.get(model, Origins()).copy()
    origins.catch_up(model, ())
    return origins


class MethodCall(NamedTuple):
    frame: FrameType
    model: CpModel
    origin: Origin


class LineRecorder:
    """A function for sys.setprofile, which Python tells of every call and every return."""

    def __init__(self) -> None:
        # There can be several: add_bool_or runs a generator, which may itself call the model.
        self.open_calls: list[MethodCall] = []

    def notice(self, frame: FrameType, event: str, result: Any) -> None:
        if event == "call" and frame.f_code.co_filename == CP_MODEL_FILE:
            self.enter(frame)
        elif event == "return" and self.open_calls and self.open_calls[-1].frame is frame:
            self.leave(result)

    def enter(self, frame: FrameType) -> None:
        """A method begins. Whatever the model gained before now belongs to the call around it."""
        if frame.f_code.co_name.startswith("_") or self.is_inner_call(frame):
            return
        model = frame.f_locals.get("self")
        if not isinstance(model, CpModel):
            return
        outer_origin = self.open_calls[-1].origin if self.open_calls else ()
        RECORDED.setdefault(model, Origins()).catch_up(model, outer_origin)
        self.open_calls.append(MethodCall(frame, model, origin_of(frame)))

    def is_inner_call(self, frame: FrameType) -> bool:
        """Whether OR-Tools made the call itself. That from a CamelCase name does not count."""
        caller = frame.f_back
        if caller is None or caller.f_code.co_name == "deprecated_func":
            return False
        return caller.f_code.co_filename == CP_MODEL_FILE

    def leave(self, result: Any) -> None:
        """A method ends, and what it added is put down to the line that called it."""
        frame, model, origin = self.open_calls.pop()
        origins = RECORDED[model]
        origins.catch_up(model, origin)
        if frame.f_code.co_name in ("minimize", "maximize"):
            origins.objective = origin
        elif isinstance(result, CpModel):  # a clone
            RECORDED[result] = origins.copy()


def call_and_record(build: Callable[..., object], arguments: Iterable[Any]) -> object:
    """What `build` returns. Afterwards, `origins_of` knows the models that it made."""
    earlier: Any = sys.getprofile()
    sys.setprofile(LineRecorder().notice)
    try:
        return build(*arguments)
    finally:
        if hasattr(earlier, "enable"):  # cProfile, which has its own way to be put back
            sys.setprofile(None)
            earlier.enable()
        else:
            sys.setprofile(earlier)


def origin_of(method: FrameType) -> Origin:
    """Walk up the stack from a method of CpModel, as far as the call of `build`."""
    lines: list[SourceLine] = []
    frame = method.f_back
    while frame is not None and frame.f_code is not call_and_record.__code__:
        line = SourceLine(frame.f_code.co_filename, frame.f_lineno)
        if line.file != CP_MODEL_FILE and line not in lines:
            lines.append(line)
        frame = frame.f_back
    return tuple(lines)


def quote_origin(origin: Origin) -> list[str]:
    """The author's own line, and if that is in a helper, the line that called the helper.

    A line is the author's own if it is not in Python, in a library or in this package.
    """
    own_lines = [line for line in origin if is_theirs(line.file)]
    quotes = [quote(line) for line in own_lines[:1]]
    quotes += [f"  reached from {quote(line)}" for line in own_lines[1:2]]
    return quotes


def quote(line: SourceLine) -> str:
    """As in "mine.py, line 12: model.add(x <= 3)"."""
    if KERNEL_CELL_NAME.search(line.file):
        place = f"line {line.number} of its cell"
    elif line.file.startswith("<"):  # typed at a prompt, or run from a string
        place = f"line {line.number}"
    else:
        place = f"{Path(line.file).name}, line {line.number}"
    code = statement_at(line)
    return f"{place}: {code}" if code else place


def statement_at(line: SourceLine) -> str:
    """The code on that line, and on the next few if it leaves a bracket open."""
    code = ""
    for number in range(line.number, line.number + MOST_JOINED):
        if code and not code.endswith(("(", "[")):
            code += " "
        code += linecache.getline(line.file, number).strip()
        if sum(map(code.count, "([{")) <= sum(map(code.count, ")]}")):
            break
    return code.strip()[:MOST_QUOTED]
