"""The reader's results: for each record in a text, a grid or a fault.

A fault in one record must not cost the others. So it is raised where it is noticed, and
`record_of` catches it and keeps it in that record's place.
"""

from collections.abc import Callable
from dataclasses import dataclass

from cpmodel.errors import InputError
from cpmodel.grid import Grid

PUZZLE_TITLE = "puzzle"  # for a record that is known to be meant as one


class Fault(InputError):
    """An error in some text, with the number of its line, or 0 if that is not known yet.

    Whoever opened the file adds its name.
    """

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(slots=True)
class Found:
    """One record: the line on which it starts, and its grid or what is wrong with it."""

    line: int
    outcome: Grid | Fault
    title: str = ""  # what the text calls it: a key, a column, `board =`, or the line above
    is_guess: bool = False  # whether something else in its line, object or run could be the puzzle
    weights: tuple[float, ...] = ()  # its own, if its object or its row has any


def record_of(line: int, read: Callable[..., Grid], *arguments: object) -> Found:
    """Call `read(*arguments)`, and return its grid or its Fault as the record on this line."""
    try:
        return Found(line, read(*arguments))
    except Fault as fault:
        return Found(line, Fault(str(fault), fault.line or line))
