"""Splitting the text of a file or a cell into its top-level statements.

The text may hold lines that only IPython understands: *magics* such as `%pip install ortools`, and
shell lines such as `!ls`. Those are blanked, and never removed, so that every other line keeps the
number that its author sees. A statement with a syntax error is kept, and fails when it is run.
"""

import ast
import re
import symtable
import textwrap
from itertools import pairwise
from typing import NamedTuple

# A cell that starts with %% is in another language, as with %%bash, unless it starts with these.
PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")

IPYTHON_LINE = re.compile(
    r"""
      [%!?]                         # %matplotlib inline    !ls    ?print
    | [\w\s,.]+ = \s* [%!]          # files = !ls
    | [\w.]+ \?+ \s* $              # model.add?
    | (pip|conda|cd|ls) \s+ [^=\s]  # pip install ortools, since IPython lets the % be left out
    """,
    re.VERBOSE,
)
TIMED = "%time "  # the rest of such a line is Python, and may define a name

# "x = 1" may start a top-level statement, but "    x = 1", "# x", ")" and "else:" cannot.
MAY_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
# As in: if __name__ == "__main__":
MAIN_BLOCK = re.compile(r"if\W+__name__\W+__main__")
MOST_SYNTAX_ERRORS = 20  # after so many, the rest of the text counts as one statement


class Statement(NamedTuple):
    """One top-level statement, with the comments and blank lines that follow it."""

    file: str  # the name of its file or cell
    line: int  # the number of its first line
    text: str

    def defines(self, name: str) -> bool:
        """Return whether the statement gives the name a value, judging without running it.

        An import does not count. Nor does a method of that name, or a main block.
        """
        if name not in self.text or MAIN_BLOCK.match(self.text):
            return False
        try:  # the compiler's own table of names, so that a def under an `if` or `try` counts too
            return symtable.symtable(self.text, self.file, "exec").lookup(name).is_assigned()
        except KeyError:
            return False
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # It cannot be parsed, so go by a line such as "def build(" or "build =".
            return bool(re.search(rf"(?m)^( *def +{name}\b|{name} *=)", self.text))


def split_statements(file: str, source: str) -> list[Statement]:
    """Return the top-level statements of a file's or a cell's text, in order."""
    words = source.split(maxsplit=1)
    if words and words[0].startswith("%%") and words[0] not in PYTHON_CELL_MAGICS:
        return []
    source = re.sub(r"\r\n?", "\n", source)
    lines = textwrap.dedent(source).split("\n")  # IPython lets a whole cell be indented

    statements = take_out_errors(file, lines)
    starts = statement_starts(lines)
    for start, end in pairwise([*starts, len(lines)]):
        statements.append(Statement(file, start + 1, "\n".join(lines[start:end])))
    return sorted(statements)


def take_out_errors(file: str, lines: list[str]) -> list[Statement]:
    """Blank lines until the rest can be parsed, and return the statements with syntax errors.

    Python's own parser says where to look. No pattern could: `% 2` or `!= 0` may well start a
    line inside brackets, or inside a string.
    """
    broken: list[Statement] = []
    while (index := first_bad_line(lines)) is not None:
        if IPYTHON_LINE.match(lines[index].lstrip()):
            blank_ipython_line(lines, index)
            continue
        start, end = statement_around(lines, index)
        if len(broken) >= MOST_SYNTAX_ERRORS:
            end = len(lines)
        broken.append(Statement(file, start + 1, "\n".join(lines[start:end])))
        lines[start:end] = [""] * (end - start)
    return broken


def first_bad_line(lines: list[str]) -> int | None:
    """Return the index of the line at which Python finds a syntax error, if it finds one."""
    try:
        ast.parse("\n".join(lines))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        number: int = getattr(error, "lineno", None) or 1  # a null character has no line
        return min(number, len(lines)) - 1
    return None


def statement_around(lines: list[str], index: int) -> tuple[int, int]:
    """Return the start and the end of the top-level statement that has a syntax error."""
    start = index
    while start > 0:
        if MAY_START.match(lines[start]) and first_bad_line(lines[:start]) is None:
            break
        start -= 1
    end = start + 1
    while end < len(lines) and not MAY_START.match(lines[end]):
        end += 1
    return start, end


def blank_ipython_line(lines: list[str], index: int) -> None:
    """Put `pass` in the line's place, since the line may be all that an `if` holds."""
    line = lines[index]
    command = line.lstrip()
    indent = line.removesuffix(command)
    if command.startswith(TIMED):
        lines[index] = indent + command.removeprefix(TIMED).lstrip()
        return
    lines[index] = indent + "pass"
    while line.endswith("\\") and index + 1 < len(lines):  # a long command goes on below
        index += 1
        line = lines[index]
        lines[index] = ""


def statement_starts(lines: list[str]) -> list[int]:
    """Return the index of each statement's first line. Statements that share a line are one."""
    starts = []
    last_line = 0
    for node in ast.parse("\n".join(lines)).body:
        decorators = getattr(node, "decorator_list", None)
        first = decorators[0] if decorators else node
        if first.lineno > last_line:
            starts.append(first.lineno - 1)
        last_line = node.end_lineno or node.lineno
    return starts
