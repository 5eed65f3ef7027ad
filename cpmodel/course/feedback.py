"""The feedback that a check gives, and the tests of form that the checks share.

Each check takes a student's function, and returns a sentence on what it got right. At the first
mistake it raises NotYet instead, so that a helper deep inside a check can end it. `check` turns
either outcome into Feedback.
"""

import math
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from numbers import Integral, Real
from typing import Any

StudentFunction = Callable[..., Any]


@dataclass(frozen=True, repr=False)
class Feedback:
    """The outcome of a check. It is true if the answer is right, and prints as its message."""

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        # Not __str__: a notebook shows the repr of a cell's last value.
        if self.correct:
            return f"Correct. {self.message}"
        return f"Not yet. {self.message}"


class NotYet(Exception):
    """The reason why an answer is wrong."""


def is_unwritten(error: Exception) -> bool:
    """Return whether this is the bare `raise NotImplementedError` with which an exercise starts.

    OR-Tools raises that error too, for an `if` on a variable, but always with a message.
    """
    return isinstance(error, NotImplementedError) and not error.args


def wrong_form(wanted: str, returned: object) -> NotYet:
    """Return the complaint about a result of the wrong type or shape.

    Pass all that the student's function returned, and never just the part that is wrong. A long
    result is shown cut short.
    """
    return NotYet(f"Return {wanted}. Your function returned {reprlib.repr(returned)}.")


def is_number(value: object) -> bool:
    """Return whether this is a finite number. NaN is not, as no comparison could refuse it."""
    return isinstance(value, Real) and math.isfinite(value)


def whole_numbers(values: object, allowed: range, most: int) -> list[int] | None:
    """Return the values as a list, or None unless they are at most `most` numbers from `allowed`.

    A tuple, a set, an array or a generator will do as well as a list.
    """
    if not isinstance(values, Iterable):
        return None
    # A generator may never end, so take only enough to see that there are too many.
    items = list(islice(values, most + 1))
    if len(items) > most:
        return None
    for item in items:
        if not isinstance(item, Integral) or int(item) not in allowed:
            return None
    return [int(item) for item in items]
