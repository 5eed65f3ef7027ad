"""A record of which line of Python made each variable and each constraint.

A model keeps no such record, and few people name their constraints. So while `build` runs, the
methods of CpModel are wrapped, and each notes the line that called it. Other code runs at full
speed, which it would not under `sys.setprofile`.
"""

import sys
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from threading import RLock
from types import FrameType
from typing import Any
from weakref import WeakKeyDictionary

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar

from cpmodel.checking.model.source_lines import Origin, Origins, SourceLine

Method = Callable[..., Any]

# Every way to add a constraint or an objective ends in one of these private methods. So it is
# noticed even under a CamelCase name, which a model binds when it is created.
ADDING = [name for name in dir(CpModel) if name.startswith("_add_") and "pep8" not in name]
MAKING = [name for name in dir(CpModel) if name.startswith("new_") and "interval" not in name]

# The snake_case method for each CamelCase name, as in {"NewIntVar": "new_int_var"}.
SNAKE_CASE = {name.replace("_", ""): name for name in dir(CpModel)}
OLD_NAMES = {name: SNAKE_CASE[name.lower()] for name in vars(CpModel())}

WRAPPING = RLock()  # all threads share the class, so they take turns


# An entry lasts as long as its model does, since a `build` may keep a model and clone it next time.
RECORDED: WeakKeyDictionary[CpModel, Origins] = WeakKeyDictionary()


class LineRecorder:
    """A caller of `build` that notes the lines, and whether `build` creates its model afresh."""

    def __init__(self, hidden_file: str = "") -> None:
        """Prepare the wrappers. No line of `hidden_file` is noted, so none can be quoted."""
        self.hidden_file = hidden_file
        self.new_models: set[int] = set()  # the ids of those that the current call has created
        self.has_seen_an_old_model = False
        notes: dict[str, Method] = {
            "__init__": self.note_new_model,
            "clone": self.note_clone,
            "_set_objective": self.note_objective,
            "_new_interval_var": self.note_constraint,
            **dict.fromkeys(ADDING, self.note_constraint),
            **dict.fromkeys(MAKING, self.note_variables),
        }
        self.wrappers = {name: wrapped(getattr(CpModel, name), notes[name]) for name in notes}
        self.wrappers["_add_pre_pep8_methods"] = add_old_names

    def call(self, build: Method, arguments: Iterable[Any]) -> object:
        """Call `build` with the methods wrapped, and return what it returns."""
        self.new_models.clear()
        with WRAPPING:
            originals = {name: getattr(CpModel, name) for name in self.wrappers}
            try:
                set_methods(self.wrappers)
                return build(*arguments)
            finally:
                set_methods(originals)

    def origins_of(self, model: CpModel) -> Origins:
        """Return the origin of every part of the model that `build` returned."""
        return self.record_of(model).extended_to(model)

    def record_of(self, model: CpModel) -> Origins:
        """Return the record of a model that `build` is using, and note if that model is old."""
        if id(model) not in self.new_models:
            self.has_seen_an_old_model = True
        return RECORDED.get(model) or RECORDED.setdefault(model, Origins([], [], []))

    def note_new_model(self, model: CpModel, _: None) -> None:
        self.new_models.add(id(model))

    def note_clone(self, model: CpModel, clone: CpModel) -> None:
        if model in RECORDED:
            RECORDED[clone] = RECORDED[model].extended_to(clone)

    def note_objective(self, model: CpModel, _: None) -> None:
        self.record_of(model).objectives.append(current_origin(self.hidden_file))

    def note_constraint(self, model: CpModel, constraint: Any) -> None:
        put(self.record_of(model).constraints, constraint.index, current_origin(self.hidden_file))

    def note_variables(self, model: CpModel, made: Any) -> None:
        """Note one variable, or each variable of a pandas Series."""
        variables = [made] if isinstance(made, IntVar) else made
        origin = current_origin(self.hidden_file)
        for variable in variables:
            put(self.record_of(model).variables, variable.index, origin)


def put(origins: list[Origin], index: int, origin: Origin) -> None:
    """Set one origin, and first pad the list if it is too short."""
    origins += [()] * (index + 1 - len(origins))
    origins[index] = origin


def wrapped(method: Method, note: Method) -> Method:
    """Return a method that does the same, and then passes the model and the result to `note`."""

    @wraps(method)
    def wrapper(model: CpModel, /, *arguments: Any, **options: Any) -> Any:
        result = method(model, *arguments, **options)
        note(model, result)
        return result

    return wrapper


def add_old_names(model: CpModel) -> None:
    """Give a new model its CamelCase names. OR-Tools' own way takes longer than a tiny `build`."""
    for old_name, name in OLD_NAMES.items():
        setattr(model, old_name, getattr(model, name))


def set_methods(methods: dict[str, Method]) -> None:
    for name, method in methods.items():
        setattr(CpModel, name, method)


def current_origin(hidden_file: str) -> Origin:
    """Return the lines on the stack, from the caller of a wrapper up to `build`."""
    places = []
    frame: FrameType | None = sys._getframe(3)  # past this function, the note and the wrapper
    while frame is not None and frame.f_code is not LineRecorder.call.__code__:
        places.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return as_origin(tuple(places), hidden_file)


@lru_cache  # a loop comes back to the same places many times
def as_origin(places: tuple[tuple[str, int], ...], hidden_file: str) -> Origin:
    """Return the user's side of a stack. A recursive helper counts once, at whatever depth."""
    skipped = (cp_model.__file__, __file__, hidden_file)
    lines = [SourceLine(file, number) for file, number in places if file not in skipped]
    return tuple(dict.fromkeys(lines))
