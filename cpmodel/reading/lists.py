"""Lists, as JSON, Python and NumPy write them, and as a program passes them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from cpmodel.grid import Grid
from cpmodel.reading.cells import Found, Piece, Row, from_rows, whole
from cpmodel.reading.oneline import read_field
from cpmodel.reading.text import LIMIT, Fault, Lines, plain

DEPTH = 8
NOTHING = ("null", "None", "nan", "NaN")

# Perhaps "board = " or "array(", then brackets, and then a first cell or the end of the line.
START = re.compile(
    r"""(?:[^\[(={"',;]{1,40}[=:])?\s*(?:(?:np\.|numpy\.)?array(?=\())?"""
    r"""(?P<list>[\[(])[\s\[(]*+(?:$|\]|["']|\#|array\(|(?:-?\d+\.?\d*|null|None|nan|NaN)(?:,|\s+\w))"""
)
TOKEN = re.compile(
    r"""[\[\]()\n]|"[^"\n]*"|'[^'\n]*'|\#.*|dtype=[^)]*|shape=\(.*?\)|[^\s,;\[\]()]+"""
)


class Nested(list[Any]):
    """A list, and the line where it opens."""

    def __init__(self, line: int) -> None:
        self.line = line


def read_lists(text: str, lines: Lines) -> Iterator[Piece]:
    """What the list that starts with this text holds, reading more lines if it goes on."""
    start = lines.number
    text = gather(text, lines)
    if unclosed(text) > 0 and len(text) > 100 * text.count("\n"):
        # Long lines are a list each, so one that was cut short need not take the rest with it.
        for number, line in enumerate(text.split("\n"), start):
            yield from read_gathered(line, number)
    else:
        yield from read_gathered(text, start)


def read_gathered(text: str, start: int) -> Iterator[Piece]:
    try:
        lists = parse_lists(text, start)
    except Fault as fault:
        yield start, fault
        return
    for item in lists:
        if len(item) <= 16 and not any(map(is_row, item)):
            yield Row(item.line, as_row(item))  # as a program prints a grid, a row at a time
        else:
            yield from read_list(item, start)


def gather(text: str, lines: Lines) -> str:
    """The text of the list that starts here. A long one takes the rest of the file in one read,
    since line by line it would take seconds to reach the limit."""
    start, parts, depth = lines.number, [text + "\n"], unclosed(text)
    size = len(text)
    while depth > 0 and size <= LIMIT:
        wanted = LIMIT + 1 - size
        part = lines.text.readline(wanted) if len(parts) < 1000 else lines.text.read(wanted)
        if not part:
            break
        lines.number += 1
        parts.append(part)
        size, depth = size + len(part), depth + unclosed(part)
    if size > LIMIT:
        raise Fault("the list is longer than the limit of 16 MiB", start)
    return plain("".join(parts))


def unclosed(text: str) -> int:
    return text.count("[") + text.count("(") - text.count("]") - text.count(")")


def parse_lists(text: str, line: int) -> Nested:
    """A list of the lists in the text, whose cells are strings."""
    stack = [Nested(line)]
    for match in TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in "[(":
            if len(stack) > DEPTH:
                raise Fault(f"lists are nested more than {DEPTH} deep", line)
            stack.append(Nested(line))
            stack[-2].append(stack[-1])
        elif token in "])" and len(stack) > 1:
            stack.pop()
        elif not token.startswith(("#", "dtype=", "shape=", "array")):
            if len(stack) == 1 or token[0] == "{":
                raise Fault(f"{token[:20]!r} is not a list: give lists of cells, or of rows", line)
            stack[-1].append(token[1:-1] if token[0] == token[-1] in "\"'" and token[1:] else token)
    if len(stack) > 1:
        raise Fault("this list is never closed", stack[1].line)
    return stack[0]


def read_list(item: Nested | str, line: int) -> Iterator[Found]:
    """The puzzle that the item is, or those that it holds."""
    if isinstance(item, Nested):
        line = item.line
        if any(map(is_more_than_a_row, item)):
            for inner in item:
                yield from read_list(inner, line)
            return
    try:
        yield line, read_field(item, line) if isinstance(item, str) else from_values(item, line)
    except Fault as fault:
        yield line, fault


def is_more_than_a_row(item: Nested | str) -> bool:
    return len(item) > 40 or (isinstance(item, Nested) and any(map(is_row, item)))


def from_values(values: Iterable[Any], line: int | None = None) -> Grid:
    """81 cells or nine rows, as numbers or strings, with None or NaN for a blank."""
    items = list(islice(values, 1000))
    if not any(map(is_row, items)):
        flat, items = items, [items]
        if len(flat) == 81:
            items = [flat[start : start + 9] for start in range(0, 81, 9)]
    return from_rows([as_row(item) for item in items], [getattr(i, "line", line) for i in items])


def is_row(item: object) -> bool:
    if isinstance(item, str):
        return len(item) >= 8 and whole(item) == item  # 5.000000e+00 is long, but one cell
    return isinstance(item, Iterable)


def as_row(item: Any) -> list[str]:
    if isinstance(item, str):
        item = item.split() if len(item.split()) > 4 else "".join(item.split())
    cells = (str(cell).strip() for cell in (item if isinstance(item, Iterable) else [item]))
    return [
        cell if len(cell) == 1 else "0" if cell in NOTHING else whole(cell)
        for cell in islice(cells, 1000)
    ]
