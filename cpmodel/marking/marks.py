"""The marks of `cpmodel check`, as text, JSON and CSV.

Each mark is printed as soon as it is known, in the form that the teacher chose. A file of marks is
the same lines, written at the end. Names and messages hold students' text, which must stay text.
"""

import json
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields

from cpmodel.errors import Verdict
from cpmodel.output.console import printable
from cpmodel.output.tables import Rows, csv_line
from cpmodel.output.wording import counted, duration, listing

INDENT = "    "  # of feedback, under its verdict
FILE_WIDTH = 80  # of text in a file, which should not depend on the terminal
SECONDS_DECIMALS = 3

# Names for the column of mistakes, in a row whose verdict is nothing of the student's making.
NOT_CHECKED = "not checked"
REFERENCE_AT_FAULT = "reference at fault"


@dataclass(frozen=True)
class Mark:
    """A hand-in's row. `seconds` is its time to build and solve the instances."""

    name: str
    verdict: Verdict
    mistakes: tuple[str, ...]
    message: str
    seconds: float | None = None


CSV_HEADER = csv_line(field.name for field in fields(Mark))


def error_mark(name: str, cause: str) -> Mark:
    return Mark(name, Verdict.RE, ("error",), f"Error: {cause}")


def unchecked_mark(name: str, cause: str) -> Mark:
    """No verdict says "we could not tell", so it is RE, with a mistake of its own to filter by."""
    message = (
        f"Not checked: the solver, or the checker that calls it, failed ({cause}). "
        "That is no fault of the hand-in's, which must be marked by hand."
    )
    return Mark(name, Verdict.RE, (NOT_CHECKED,), message)


def reference_fault_mark(name: str, fault: str) -> Mark:
    """For a fault that only this hand-in brought out, so that the others can still be marked."""
    message = f"Not checked: {fault}\nMend the reference, or mark this hand-in by hand."
    return Mark(name, Verdict.RE, (NOT_CHECKED, REFERENCE_AT_FAULT), message)


def format_mark(mark: Mark, form: str, width: int) -> str:
    """With no line end. Only text is wrapped to the width."""
    if form == "json":
        return json.dumps(asdict(mark))
    if form == "csv":
        return csv_row(mark)
    heading = f"{mark.verdict:4}{printable(mark.name)}"
    return "\n".join([heading, *feedback_lines(mark.message, width), ""])


def csv_row(mark: Mark) -> str:
    """It is one line, so that tools which work by lines can read it too."""
    message = " | ".join(line.strip() for line in mark.message.splitlines())
    seconds = mark.seconds
    if seconds is not None:
        seconds = round(seconds, SECONDS_DECIMALS)
    return csv_line([mark.name, mark.verdict, "; ".join(mark.mistakes), message, seconds])


def feedback_lines(message: str, width: int) -> list[str]:
    """Sentences are wrapped. A grid or a line of code, which is indented, is left whole."""
    lines = []
    for line in map(printable, message.splitlines()):
        if line.startswith(" "):
            lines.append(line)
        else:
            lines += textwrap.wrap(line, width - len(INDENT), break_long_words=False)
    return [INDENT + line for line in lines]


def file_of_marks(marks: Sequence[Mark], form: str) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it starts with a byte order mark, which "utf-8-sig"
    writes. Without one, José becomes JosÃ©."""
    rows = [format_mark(mark, form, FILE_WIDTH) for mark in marks]
    if form == "csv":
        return "".join(f"{row}\r\n" for row in [CSV_HEADER, *rows]).encode("utf-8-sig")
    return "".join(f"{row}\n" for row in rows).encode()


def summary_rows(marks: Sequence[Mark]) -> Rows:
    """The class at a glance, since a long run has scrolled the first verdicts away."""
    rows = [["name", "verdict", "time", "mistakes"]]
    for mark in marks:
        time = "-" if mark.seconds is None else duration(mark.seconds)
        rows.append([mark.name, mark.verdict, time, str(len(mark.mistakes))])
    return rows


def tally(marks: Sequence[Mark], total: int, noun: str) -> str:
    """As in "3 files: 1 AC and 2 WA.", or after Ctrl-C, "2 of 3 files: 2 WA."."""
    counts = Counter(mark.verdict for mark in marks)
    verdicts = listing([f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict]])
    if len(marks) < total:
        return f"{len(marks)} of {counted(total, noun)}: {verdicts}."
    return f"{counted(total, noun)}: {verdicts}."
