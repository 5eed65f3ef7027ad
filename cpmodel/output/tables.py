"""Tables for a terminal, Markdown and a spreadsheet. In each, text stays text."""

import csv
import io
import re
from collections.abc import Iterable

from rich.cells import cell_len, chop_cells

from cpmodel.output.console import printable
from cpmodel.output.terminal import drawable, line_width

Rows = list[list[str]]  # the first is the header, and each starts with its name

GAP = "  "
NAME_ROOM = 13  # the least that the first column gets; a name that needs more has a line to itself

# Markdown acts on these anywhere, and on an underscore that is not inside a word: my_cp is safe.
MARKDOWN_MARK = re.compile(
    r"""
      [\\`*|<>\[\]&~$]
    | (?<![^\W_]) _     # no letter or digit before it
    | _ (?![^\W_])      # or none after it
    """,
    re.VERBOSE,
)
FORMULA_STARTS = ("=", "+", "-", "@")


def terminal_table(rows: Rows) -> list[str]:
    """Return the lines of a table that fits the terminal."""
    return table_lines(rows, line_width(), rule=drawable("─"))


def table_lines(rows: Rows, width: int, rule: str) -> list[str]:
    """Return the lines of a table that fits the width.

    Columns that do not fit continue in a table below, which repeats the names.
    """
    shown = [[printable(cell) for cell in row] for row in rows]
    shown[0] = [shortened(heading, width // 2) for heading in shown[0]]
    widths = [max(map(cell_len, column)) for column in zip(*shown)]

    lines = []
    for columns in split_columns(widths, width):
        lines += part_lines(shown, columns, widths, width, rule)
        lines.append("")
    return lines


def split_columns(widths: list[int], width: int) -> list[list[int]]:
    """Return the columns of each part of the table, except column 0, which every part has."""

    def needed(columns: list[int]) -> int:
        return sum(len(GAP) + widths[column] for column in columns)

    columns = list(range(1, len(widths)))
    room = width - min(widths[0], NAME_ROOM)
    if needed(columns) > room:  # it is split anyway, so spare the names
        room = width - min(widths[0], width // 3)

    parts = [columns[:1]]
    for column in columns[1:]:
        if needed([*parts[-1], column]) > room:
            parts.append([])
        parts[-1].append(column)
    return parts


def part_lines(
    rows: Rows, columns: list[int], widths: list[int], width: int, rule: str
) -> list[str]:
    """Return the lines of one part: the names aligned left, and these columns aligned right."""
    columns_width = sum(len(GAP) + widths[column] for column in columns)
    name_room = min(widths[0], max(NAME_ROOM, width - columns_width))

    lines = []
    for row in rows:
        name = row[0]
        if cell_len(name) > name_room:
            lines += chop_cells(name, width)
            name = ""
        line = name + padding(name, name_room)
        for column in columns:
            line += GAP + padding(row[column], widths[column]) + row[column]
        lines.append(line.rstrip())
        if row is rows[0]:
            lines.append(rule * (name_room + columns_width))
    return lines


def padding(text: str, room: int) -> str:
    """Return the spaces that fill the room. On screen, a character such as 李 takes two columns."""
    return " " * (room - cell_len(text))


def shortened(text: str, width: int) -> str:
    """Cut the text to the width by removing its middle, since names tend to differ at the ends."""
    short = text
    kept = len(text) // 2  # at each end
    while cell_len(short) > width:
        short = f"{text[:kept]}...{text[-kept:]}"
        kept -= 1
    return short


def markdown_table(rows: Rows) -> str:
    """Return the table as Markdown, with all but the first column aligned right."""
    header, *body = rows
    alignments = ["---"] + ["---:"] * (len(header) - 1)
    lines = []
    for row in (header, alignments, *body):
        cells = " | ".join(markdown_text(cell) for cell in row)
        lines.append(f"| {cells} |")
    return "\n".join(lines)


def markdown_text(text: str) -> str:
    """Escape the text, so that Markdown shows it as it is."""
    return MARKDOWN_MARK.sub(lambda mark: "\\" + mark[0], printable(text))


def csv_line(values: Iterable[object]) -> str:
    """Return the values as one line of CSV, with no line end."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(spreadsheet_value, values))
    return line.getvalue()


def spreadsheet_value(value: object) -> object:
    """Put a quote mark before text that starts like a formula, or a spreadsheet would run it."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    if text.lstrip().startswith(FORMULA_STARTS):
        return "'" + text
    return text
