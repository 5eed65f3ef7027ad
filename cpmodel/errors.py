"""The errors that the library raises. Their type says who is at fault.

    InputError       the caller
    CrossCheckError  one of the solvers, ours included
      SolverError    the caller's own solver, for certain

Running out of time is not an error: it is a Status, in result.py.
"""

from enum import StrEnum


class InputError(ValueError):
    """A puzzle, a file or an argument cannot be used. The message says where, and why."""


class CrossCheckError(RuntimeError):
    """Solvers contradict each other, or one broke the rules. The message is a bug report."""


class Verdict(StrEnum):
    """A judge's verdict on somebody's work."""

    AC = "AC"  # accepted
    WA = "WA"  # wrong answer
    RE = "RE"  # runtime error
    TLE = "TLE"  # time limit exceeded
    MLE = "MLE"  # memory limit exceeded


class SolverError(CrossCheckError):
    """A user's own solver is at fault. The error has a `solver`, a `verdict` and a `reason`."""

    def __init__(self, solver: str, verdict: Verdict, reason: str) -> None:
        super().__init__(solver, verdict, reason)  # from these, pickle can make it again
        self.solver = solver
        self.verdict = verdict
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.solver}: {self.verdict}: {self.reason}"
