"""The result of check_model(), and the names of the mistakes."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

Example = tuple[int | None, ...]  # a value for each decision, with None where any will do

ROW_LENGTH = 9


class Mistake(StrEnum):
    """The kinds of mistake, in the order that they are reported. A * marks Sudoku's own."""

    PYTHON_ON_VARIABLES = "python on variables"
    ANOTHER_MODEL = "another model's variables"
    WRONG_FORM = "wrong form"
    DIGITS_FROM_0 = "digits from 0"  # *
    CUTS_OFF_GRIDS = "cuts off legal grids"  # *
    TOO_TIGHT = "too tight"
    ILLEGAL_VALUE = "illegal value"
    MISSING_ROW = "missing row rule"  # *
    MISSING_COLUMN = "missing column rule"  # *
    MISSING_BOX = "missing box rule"  # *
    TOO_LOOSE = "too loose"
    GIVENS_IGNORED = "givens ignored"  # *
    NO_OBJECTIVE = "no objective"
    WRONG_WEIGHTS = "wrong weights"  # *
    WRONG_OBJECTIVE = "wrong objective"
    MINIMISING = "minimising"  # *
    WRONG_DIRECTION = "wrong direction"
    WRONG_ANSWER = "wrong answer"  # *
    TOO_SLOW = "too slow"


@dataclass(frozen=True)
class Finding:
    """One mistake, with the counter-example and the instance that show it."""

    mistake: str
    message: str
    example: Example | None = None
    instance: tuple[Any, ...] | None = field(default=None, hash=False)
    is_grid: bool = False  # so the example is printed under the message, as nine rows

    def __post_init__(self) -> None:
        object.__setattr__(self, "mistake", str(self.mistake))  # plain, to print as it reads

    def __str__(self) -> str:
        lines = [f"{self.mistake.capitalize()}: {self.message}"]
        if self.is_grid and self.example:
            digits = ["." if value is None else str(value) for value in self.example]
            for start in range(0, len(digits), ROW_LENGTH):
                lines.append("    " + " ".join(digits[start : start + ROW_LENGTH]))
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """The result of a check. It is true if the model passed, and it prints as feedback.

    Attributes:
        mistake: The name of the first mistake, or None. `mistakes` has them all.
        message: What is wrong, for the first mistake; or what a pass rests on.
        example: Its counter-example: a value for each decision, with None where any will do.
        findings: For each mistake, its `mistake`, `message`, `example` and `instance`.
        proved: Whether a pass is a proof for these instances, and does not rest on samples.
        seconds: The time to build the instances, and to solve those that are too large to list.
            None if a mistake came first.
    """

    mistake: str | None
    message: str
    example: Example | None = None
    findings: tuple[Finding, ...] = ()
    proved: bool = False
    seconds: float | None = field(default=None, compare=False)

    @property
    def mistakes(self) -> tuple[str, ...]:
        """Return the name of each finding."""
        return tuple(finding.mistake for finding in self.findings)

    def __bool__(self) -> bool:
        return self.mistake is None

    def __repr__(self) -> str:
        return "\n".join(map(str, self.findings)) or self.message
