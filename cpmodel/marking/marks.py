"""A hand-in's mark, and its row as text, JSON or CSV.

Names and messages hold students' text, which must stay text.
"""

import json
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace

from cpmodel.errors import Verdict
from cpmodel.output.console import printable
from cpmodel.output.tables import Rows, csv_line
from cpmodel.output.wording import counted, duration, listing

INDENT = "    "  # of feedback, under its verdict
SECONDS_DECIMALS = 3

# Names for the column of mistakes, in a row whose verdict is nothing of the student's making.
NOT_CHECKED = "not checked"
REFERENCE_AT_FAULT = "reference at fault"

NOT_A_FUNCTION = "Wrong form: build must be a function."


@dataclass(frozen=True)
class Mark:
    """A hand-in's row. `seconds` is its time to build and solve the instances."""

    name: str
    verdict: Verdict
    mistakes: tuple[str, ...]
    message: str
    seconds: float | None = None


COLUMNS = [field.name for field in fields(Mark)]
CSV_HEADER = csv_line(COLUMNS)


def error_mark(name: str, cause: str) -> Mark:
    return Mark(name, Verdict.RE, ("error",), f"Error: {cause}")


def memory_mark(name: str, cause: str) -> Mark:
    return Mark(name, Verdict.MLE, ("too much memory",), f"Too much memory: {cause}")


def unchecked_mark(name: str, cause: str) -> Mark:
    """Return the mark for a failure of the checker. It is RE, since no verdict says "unknown"."""
    message = (
        f"Not checked: the solver, or the checker that calls it, failed ({cause}). "
        "That is no fault of the hand-in's, which must be marked by hand."
    )
    return Mark(name, Verdict.RE, (NOT_CHECKED,), message)


def reference_fault_mark(name: str, fault: str) -> Mark:
    """Return the mark for a fault of the reference that only this hand-in brought out."""
    message = f"Not checked: {fault}\nMend the reference, or mark this hand-in by hand."
    return Mark(name, Verdict.RE, (NOT_CHECKED, REFERENCE_AT_FAULT), message)


def with_notes(mark: Mark, notes: Sequence[str]) -> Mark:
    lines = [mark.message, *(f"Note: {note}" for note in notes)]
    return replace(mark, message="\n".join(lines))


def format_mark(mark: Mark, form: str, width: int) -> str:
    """Return a mark as text, JSON or CSV, with no line end. Only text is wrapped to the width."""
    if form == "json":
        return json.dumps(asdict(mark))
    if form == "csv":
        return csv_row(mark)
    heading = f"{mark.verdict:4}{printable(mark.name)}"
    return "\n".join([heading, *feedback_lines(mark.message, width), ""])


def csv_row(mark: Mark) -> str:
    """Return a mark as one line of CSV, so that tools which work by lines can read it too."""
    message = " | ".join(line.strip() for line in mark.message.splitlines())
    seconds = mark.seconds
    if seconds is not None:
        seconds = round(seconds, SECONDS_DECIMALS)
    return csv_line([mark.name, mark.verdict, "; ".join(mark.mistakes), message, seconds])


def feedback_lines(message: str, width: int) -> list[str]:
    """Return the message with its sentences wrapped. An indented line of code is left whole."""
    lines = []
    for line in map(printable, message.splitlines()):
        if line.startswith(" "):
            lines.append(line)
        else:
            lines += textwrap.wrap(line, width - len(INDENT), break_long_words=False)
    return [INDENT + line for line in lines]


def summary_rows(marks: Sequence[Mark]) -> Rows:
    """Return a table of the class, since a long run has scrolled the first verdicts away."""
    rows = [["name", "verdict", "time", "mistakes"]]
    for mark in marks:
        time = "-" if mark.seconds is None else duration(mark.seconds)
        rows.append([mark.name, mark.verdict, time, str(len(mark.mistakes))])
    return rows


def tally(marks: Sequence[Mark], total: int, noun: str) -> str:
    """Return a count of the verdicts, as in "3 files: 1 AC and 2 WA." or "2 of 3 files: 2 WA."."""
    counts = Counter(mark.verdict for mark in marks)
    verdicts = listing([f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict]])
    if len(marks) < total:
        return f"{len(marks)} of {counted(total, noun)}: {verdicts}."
    return f"{counted(total, noun)}: {verdicts}."
