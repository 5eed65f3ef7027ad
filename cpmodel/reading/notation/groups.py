"""The parser that turns a list or an object, in any language, into nested `Group`s of strings.

    {"id": 7, "rows": [[0, 9], [3, 0]]}   →   ["7", [["0", "9"], ["3", "0"]]]
                                              with the names {0: "id", 1: "rows"}

`json` reads JSON. The other languages differ only in what must be ignored, so one tokenizer
serves them all. Python's `ast` would not: it refuses what NumPy prints, which has no commas.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from cpmodel.reading.found import Fault
from cpmodel.reading.notation.brackets import CLOSERS, COMMENT, NEW, OPENERS, STRING
from cpmodel.reading.notation.cells import without_decimals
from cpmodel.reading.notation.fields import WORD
from cpmodel.reading.notation.patterns import pattern

SHORTEST_ROW = 8  # characters, for a row that is a string and has lost a cell
MOST_IN_A_ROW = 40  # items. A longer list or string is no row, even of a larger grid
LONGEST_CODE_WORD = 30  # characters. A longer word after a list may be a puzzle
CLOSER_OF = dict(zip(OPENERS, CLOSERS))

# In `np.array([0, "9"], dtype=int)`, the tokens are ( [ 0 "9" ] and ). Commas match nothing.
TOKEN = pattern(rf"""
    (?P<ignored>
        {COMMENT}
      | {NEW}
      | dtype=[^)]*+ | shape=\([\d, ]*+\)   # what NumPy prints after an array
      | [A-Za-z][\w.<>]*+ (?=[({{])         # a function or a type, before its bracket
      | std::
      | \n                                  # matched only to count the lines
    )
    | {STRING}
    | [\[\](){{}}:=]                        # a bracket, or the sign after a name
    | [^\s,;\[\](){{}}:="']+                # a number, or any other word
""")

# [[[[[[[[[
NINE_OPENERS = pattern(r"(?:[\[(]\s*+){9}")

# Numbers stay as they were written. An object becomes a tuple of pairs, which keeps repeated keys.
JSON = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)


class Group(list[Any]):
    """The items between two brackets: strings and groups, some of which may have names."""

    def __init__(self, line: int) -> None:
        self.line = line  # of its opening bracket
        self.names: dict[int, str] = {}  # by their place in the group

    def members(self) -> Iterator[tuple[str, Any]]:
        """Yield each item with its name, which is "" if it has none."""
        for place, item in enumerate(self):
            yield self.names.get(place, ""), item


def parse_group(text: str, line: int) -> Group:
    """Return the group in a text that starts on this line. Several groups count as one list."""
    if NINE_OPENERS.search(text):
        raise Fault("lists are nested more than 8 deep", line)
    try:
        value = JSON.decode(text)
    except ValueError:
        return parse_code(text, line)
    if "\n" not in text:
        return from_json(value, repeat(line))
    # `json` keeps no line numbers, but it keeps the order in which the brackets open.
    opening_lines = (number for number, token in tokens(text, line) if token in ("[", "{"))
    return from_json(value, opening_lines)


def from_json(value: Any, opening_lines: Iterator[int]) -> Group:
    """Return the group for a list or object from `json`. Each takes one of `opening_lines`."""
    group = Group(next(opening_lines))
    items = value
    if isinstance(value, tuple):  # an object
        group.names = dict(enumerate(name for name, _ in value))
        items = [item for _, item in value]
    for item in items:
        if type(item) is str:
            group.append(item)
        elif isinstance(item, list | tuple):
            group.append(from_json(item, opening_lines))
        else:
            group.append(str(item))  # None, True, False or nan
    return group


def tokens(text: str, line: int) -> Iterator[tuple[int, str]]:
    """Yield each token that matters, with the number of its line."""
    for match in TOKEN.finditer(text):
        token = match[0]
        line += token.count("\n")
        if not match["ignored"]:
            yield line, token


def parse_code(text: str, first_line: int) -> Group:
    """Return the group in a text, in any language but JSON.

    An opening bracket starts a new group, and puts the one around it on a stack. A closing
    bracket takes that one off again, and adds the finished group to it as an item.
    """
    if text.startswith("[|"):
        text = bars_to_brackets(text)
    line = first_line
    outermost = Group(first_line)
    group = outermost  # the one that is being filled
    enclosing: list[tuple[Group, str]] = []  # for each open bracket: the group around it, and it

    for line, token in tokens(text, first_line):
        if token in OPENERS:
            enclosing.append((group, token))
            group = Group(line)
        elif token in CLOSERS and enclosing:
            parent, opener = enclosing.pop()
            if token != CLOSER_OF[opener]:
                raise Fault(f"this {token} closes another kind of bracket", line)
            parent.append(unwrapped(group, token))
            group = parent
        elif token in ":=" and ends_in_word(group):
            turn_word_into_name(group)
        elif enclosing or may_be_puzzle(token):
            group.append(unquoted(token))

    if enclosing:
        cause = "this list is never closed"
        if line > first_line:  # it may have taken in other records
            cause += f", so nothing from here to line {line} is read"
        raise Fault(cause, first_line)
    return only_group_in(outermost)


def bars_to_brackets(text: str) -> str:
    """Rewrite MiniZinc's [| a | b |] as [[a], [b]], with the same line breaks."""
    text = text.replace("[|", "[[")
    text = re.sub(r"\|(\s*+)\]", r"]\1]", text)  # the |] at the end
    return re.sub(r"\|(\s*+)", r"]\1[", text)  # each | between two rows


def unwrapped(group: Group, closer: str) -> Group | str:
    """Return the group's only item if its brackets make no list. Otherwise return the group."""
    if len(group) != 1 or group.names:
        return group
    item: Group | str = group[0]
    if closer == ")":  # np.int64(5) is 5
        return item
    if closer == "}" and isinstance(item, Group):  # C++ doubles the braces of a std::array
        return item
    return group


def ends_in_word(group: Group) -> bool:
    return bool(group) and isinstance(group[-1], str)


def turn_word_into_name(group: Group) -> None:
    """Make the last word the name of the next item, as after `puzzle:` or `puzzle=`."""
    last_place = len(group) - 1
    if last_place not in group.names:  # or else it is a value that has run into the next name
        group.names[last_place] = group.pop()


def may_be_puzzle(token: str) -> bool:
    """Return whether a token outside all brackets could be a puzzle.

    Most such tokens are code, but a stray bracket may leave a puzzle out there.
    """
    return len(token) > LONGEST_CODE_WORD or token.startswith('"')


def unquoted(token: str) -> str:
    if token[0] in "\"'":
        return token.strip(token[0])
    return token


def only_group_in(outermost: Group) -> Group:
    """Return the text's one list or, if it has several, a list of them."""
    if len(outermost) == 1 and isinstance(outermost[0], Group):
        return outermost[0]
    return outermost


def is_grid(group: Group) -> bool:
    """Return whether the group holds nothing larger than a row, and so is one grid at most."""
    if group.names or max(map(len, group), default=0) > MOST_IN_A_ROW:
        return False
    for item in group:
        if isinstance(item, Group) and (item.names or not is_flat(item)):
            return False
    return True


def is_flat(items: Sequence[Any]) -> bool:
    """Return whether the items are cells, and not rows. Even 5.000000e+00 is one cell."""
    for item in items:
        if not isinstance(item, str):
            return False
        if len(item) >= SHORTEST_ROW and without_decimals(item) == item:
            return False
    return True


def row_cells(row: Sequence[Any]) -> list[str]:
    """Return the cells of a row that is a list, or a string such as "0 9 0 …" or "090 800 003"."""
    if isinstance(row, str):
        words = WORD.findall(row)
        if len(words) <= 4:  # whole boxes, or the whole row, with the cells written together
            return list("".join(words))
        row = words
    cells = []
    for cell in map(str, row):
        if len(cell) > 1:
            cell = without_decimals(cell.strip())
        cells.append(cell)
    return cells
