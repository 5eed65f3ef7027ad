"""Writing the file of marks, so that no marks are lost.

A file is replaced only if this run writes all of its rows and columns again. So one late hand-in
cannot wipe out the class, nor can a second run wipe out a column that the teacher added.
"""

import csv
import json
import os
import re
from collections.abc import Iterator, Sequence
from typing import TextIO

from cpmodel.errors import InputError
from cpmodel.marking.marks import COLUMNS, CSV_HEADER, INDENT, Mark, format_mark
from cpmodel.output.console import printable
from cpmodel.output.tables import spreadsheet_value
from cpmodel.system.files import is_replaced, write_whole

FILE_WIDTH = 80  # of text in a file, which should not depend on the terminal

# As in "AC  class/Ana", which starts a row of text.
HEADING = re.compile(r"(?:AC |WA |RE |TLE|MLE) (.*)")


def write_marks(path: str, marks: Sequence[Mark], form: str) -> None:
    """Write the marks as text, JSON or CSV.

    Excel reads CSV as UTF-8 only if it starts with a byte order mark, which "utf-8-sig" writes.
    """
    rows = [format_mark(mark, form, FILE_WIDTH) for mark in marks]
    if form == "csv":
        content = "".join(f"{row}\r\n" for row in [CSV_HEADER, *rows]).encode("utf-8-sig")
    else:
        content = "".join(f"{row}\n" for row in rows).encode()
    write_whole(path, content)


def refuse_to_lose_marks(path: str, handins: Sequence[str], form: str) -> None:
    """Raise InputError if the file cannot be replaced, or holds what this run would not write."""
    if not (is_replaced(path) and os.path.exists(path)):
        return
    try:
        with open(path, "r+", encoding="utf-8-sig", errors="replace", newline="") as file:
            loss = first_loss(read_rows(file, form), handins)
    except PermissionError:
        raise InputError(f"{path}: it is read-only, or open in a program such as Excel") from None
    except (ValueError, TypeError, csv.Error):
        loss = "text that is not marks"
    if loss:
        raise InputError(f"{path}: it has {loss}, which this run would lose. Give another name")


def read_rows(file: TextIO, form: str) -> Iterator[dict[str, object]]:
    """Yield each row of a file of marks, by column. Raises ValueError if it is no such file."""
    if form == "csv":
        table = csv.DictReader(file, restkey="")
        yield from table
        if not set(table.fieldnames or []) <= set(COLUMNS):  # a file that is only a header
            raise ValueError
        return
    for line in file:
        if not line.strip():
            continue
        if form == "json":
            yield dict(json.loads(line))
        elif heading := HEADING.match(line.rstrip("\r\n")):
            yield {"name": heading[1]}
        elif not line.startswith(INDENT):
            raise ValueError


def first_loss(rows: Iterator[dict[str, object]], handins: Sequence[str]) -> str | None:
    """Name a row or a column that the marks of these hand-ins would not have, if there is one."""
    names = set()
    for handin in handins:
        for spelling in (handin, printable(handin), spreadsheet_value(handin)):
            names.add(os.path.abspath(str(spelling)))
    for row in rows:
        for column in row:
            if column not in COLUMNS:
                return f"a column {column[:40]!r}"
        if os.path.abspath(str(row.get("name"))) not in names:
            return f"a row for {row.get('name')!r}"
    return None
