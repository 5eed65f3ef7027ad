"""The ways in which people and programs write a puzzle, for the tests to read back.

A form that is added to BARE, WRITERS or COLLECTIONS is tried by every test that loops over them.
"""

import json
import math
from random import Random

import numpy
import pandas
from support import example

import cpmodel
from cpmodel.generating.puzzles import solvable
from cpmodel.grid import to_line, to_rows

PUZZLE = example("puzzle")[0]
OTHER = example("easy")[0]
LINE = to_line(PUZZLE)
ROWS = to_rows(PUZZLE)
NESTED = [list(PUZZLE[start : start + 9]) for start in range(0, 81, 9)]
FULL = cpmodel.solve(PUZZLE, "dfs").solution
SOLUTION = to_line(FULL)
ERROR = "error"
# Its first, middle and last rows are empty, and so could be taken for margins.
GAPPY = (0,) * 9 + PUZZLE[9:36] + (0,) * 9 + PUZZLE[45:72] + (0,) * 9
GRIDS = [solvable(givens, Random(givens)) for givens in (*range(0, 82, 3), 1, 80)]


def table(grid, blank="0"):
    """Nine rows of nine strings."""
    cells = [str(digit or blank) for digit in grid]
    return [cells[start : start + 9] for start in range(0, 81, 9)]


def joined(rows, between, end="\n"):
    return "".join(between.join(row) + end for row in rows)


def framed(rows, bar="|", rule="+-------+-------+-------+"):
    lines = [rule]
    for number, row in enumerate(rows, 1):
        boxes = (" ".join(part) for part in (row[:3], row[3:6], row[6:]))
        lines.append(f"{bar} " + f" {bar} ".join(boxes) + f" {bar}")
        if number % 3 == 0:
            lines.append(rule)
    return "\n".join(lines) + "\n"


def wrapped(rows, width):
    cells = [cell for row in rows for cell in row]
    return joined([cells[start : start + width] for start in range(0, len(cells), width)], " ")


def numbers(rows):
    return [[int(cell) for cell in row] for row in rows]


def braced(rows, between):
    return between.join("  {" + ", ".join(row) + "}" for row in rows)


def markdown(rows):
    head, *body = ("| " + " | ".join(row) + " |\n" for row in rows)
    return head + "|" + ":-:|" * len(rows[0]) + "\n" + "".join(body)


def labelled(rows, between, after_header=""):
    header = between + between.join("123456789") + after_header + "\n"
    return header + joined([[str(n), *row] for n, row in enumerate(rows, 1)], between)


# Each writes rows of cells, with every blank written out, and no count or label.
BARE = {
    "contest": lambda rows: joined(rows, " "),
    "compact": lambda rows: joined(rows, ""),
    "double spaced": lambda rows: joined(rows, "  ", "\n\n"),
    "bands": lambda rows: "\n".join(joined(rows[top : top + 3], " ") for top in (0, 3, 6)),
    "framed": framed,
    "box drawing": lambda rows: framed(rows, "│", "├───────┼───────┼───────┤"),
    "simple sudoku": lambda rows: framed(rows, rule="*-----------*").replace(" ", ""),
    "line": lambda rows: joined(rows, "", ""),
    "line of nine words": lambda rows: joined(rows, "", " "),
    "spaced line": lambda rows: wrapped(rows, 100),
    "one to a line": lambda rows: wrapped(rows, 1),
    "wrapped at 9": lambda rows: wrapped(rows, 9),
    "wrapped at 20": lambda rows: wrapped(rows, 20),
    "csv": lambda rows: joined(rows, ","),
    "csv line": lambda rows: wrapped(rows, 100).replace(" ", ","),
    "trailing commas": lambda rows: joined(rows, ", ", ",\n"),
    "semicolons": lambda rows: joined([[f'"{cell}"' for cell in row] for row in rows], ";"),
    "tsv": lambda rows: joined(rows, "\t"),
    "decimals": lambda rows: joined([[cell + ".0" for cell in row] for row in rows], ","),
    "json": lambda rows: json.dumps(numbers(rows)),
    "indented json": lambda rows: json.dumps(rows, indent=2),
    "flat json": lambda rows: json.dumps([int(cell) or None for row in rows for cell in row]),
    "row strings": lambda rows: repr(["".join(row) for row in rows]),
    "python": lambda rows: (
        "board = (\n" + "".join(f"  {tuple(r)},  # [\n" for r in numbers(rows)) + ")"
    ),
    "c": lambda rows: "int grid[9][9] = {\n" + braced(rows, ",\n") + "\n};\n",
    "c++": lambda rows: "std::vector<std::vector<int>> board{" + braced(rows, ", ") + "};",
    "c++ without =": lambda rows: "int board[9][9]{" + braced(rows, ",") + "};",
    "c++ array": lambda rows: "std::array<Row, 9> b = {{\n" + braced(rows, ", // row\n") + "\n}};",
    "java": lambda rows: "static int[][] board = new int[][] {\n" + braced(rows, ",\n") + "};",
    "java chars": lambda rows: (
        "char[][] board = {" + ",\n".join("{" + repr(row)[1:-1] + "}" for row in rows) + "};"
    ),
    "c#": lambda rows: "var grid = new int[9, 9]\n{\n" + braced(rows, ",\n") + "\n};",
    "c# jagged": lambda rows: (
        "int[][] g = {\n" + braced(rows, ",\n").replace("{", "new int[] {") + "\n};"
    ),
    "minizinc": lambda rows: "start = [|\n" + joined(rows, ", ", " |\n").rstrip() + "];\n",
    "minizinc bands": lambda rows: (
        "s=[|\n" + "\n".join(joined(rows[top : top + 3], ",", "|\n") for top in (0, 3, 6)) + "];"
    ),
    "minizinc line": lambda rows: "start = [| " + joined(rows, ",", "|") + "];",
    "numpy scalars": lambda rows: repr([[numpy.int64(cell) for cell in row] for row in rows]),
    "object": lambda rows: json.dumps({"size": 9, "grid": numbers(rows)}, indent=4),
    "deep object": lambda rows: json.dumps({"ok": True, "data": [{"value": numbers(rows)}]}),
    "object with a string": lambda rows: json.dumps({"puzzle": joined(rows, "", "")}, indent=1),
    "object with a text": lambda rows: json.dumps({"puzzle": joined(rows, " ")}),
    "markdown": lambda rows: markdown([list("ABCDEFGHI"), *rows]),
    "block comment": lambda rows: "/*\n" + joined(rows, " ") + "*/\n",
    "starred comment": lambda rows: "/**\n" + joined([[" *", *r] for r in rows], " ") + " */\n",
    "printed rows": lambda rows: "\n".join(map(str, numbers(rows))),
}

HEADER = list("ABCDEFGHI")
INDEX = list("012345678")

# Each writes a grid. These may have titles, labels, empty cells and other things beside it.
WRITERS = {
    **{name: lambda grid, write=write: write(table(grid)) for name, write in BARE.items()},
    **{f"blank {b}": lambda grid, b=b: framed(table(grid, b)) for b in "._*xX·"},
    "title": lambda grid: "Grid 01\n" + joined(table(grid), "") + "end\n",
    "problem page": lambda grid: f"样例输入 #1\n```\n{to_rows(grid)}```\nSample Output\n2829\n",
    "markdown page": lambda grid: f"### Input\n```\n{to_rows(grid)}```\n### Output\n```\n2829\n```",
    "count": lambda grid: "1\n" + to_rows(grid),
    "comments": lambda grid: "# 5 3 0\n" + to_rows(grid).replace("\n", " # ok\n", 1),
    "sadman": lambda grid: f"[Puzzle]\n{joined(table(grid, '.'), '')}[State]\n{ROWS}",
    "rated line": lambda grid: f"00a1b2c3d4e5 {to_line(grid)}  2.5 # was {LINE}",
    "full width": lambda grid: to_rows(grid).translate(
        {32: 0x3000} | {48 + d: 0xFF10 + d for d in range(10)}
    ),
    "non-breaking": lambda grid: to_rows(grid).replace(" ", "\xa0"),
    "empty cells": lambda grid: joined(table(grid, ""), ","),
    "empty tabs": lambda grid: joined(table(grid, ""), "\t"),
    "titled sheet": lambda grid: "My puzzle,,,,,,,,\n" + joined(table(grid, ""), ","),
    "lettered sheet": lambda grid: joined([HEADER, *table(grid, "")], ";"),
    "pandas": lambda grid: joined(
        [["", *INDEX]]
        + [[i, *(c and c + ".0" for c in row)] for i, row in zip(INDEX, table(grid, ""))],
        ",",
    ),
    "named rows": lambda grid: joined(
        [["row", *HEADER]] + [[f"Row {n}", *row] for n, row in enumerate(table(grid, ""), 1)], "\t"
    ),
    "margins": lambda grid: joined([[""] * 11] + [["", *row, ""] for row in table(grid)], ","),
    "data set": lambda grid: f'id,solution,puzzle,level\n7,{SOLUTION},"{to_line(grid)}",easy\n',
    "numpy": lambda grid: str(numpy.reshape(grid, (9, 9))),
    "numpy floats": lambda grid: repr(numpy.reshape(grid, (9, 9)).astype("float32")),
    "flat numpy": lambda grid: str(numpy.array(grid)),
    "savetxt": lambda grid: joined([[f"{float(c):.18e}" for c in row] for row in table(grid)], " "),
    "printed frame": lambda grid: str(pandas.DataFrame(numbers(table(grid)))),
    "printed lettered frame": lambda grid: str(
        pandas.DataFrame(numbers(table(grid)), index=range(1, 10), columns=HEADER)
    ),
    "printed frame of floats": lambda grid: str(
        pandas.DataFrame([[d or math.nan for d in row] for row in numbers(table(grid))])
    ),
    "printed frame with a named index": lambda grid: str(
        pandas.DataFrame(numbers(table(grid))).rename_axis("row")
    ),
    "object with more in it": lambda grid: json.dumps(
        {"meta": {"ids": list(range(99))}, "board": grid, "fixed": [int(d > 0) for d in grid]}
    ),
    "ampl": lambda grid: "param given : " + labelled(table(grid, "."), " ", " :=") + ";\n",
    "ampl on two lines": lambda grid: "param given:\n" + labelled(table(grid, "."), " ", " :="),
    "labelled": lambda grid: labelled(table(grid, "."), " "),
    "markdown with empty cells": lambda grid: markdown([HEADER, *table(grid, " ")]),
    "labelled markdown": lambda grid: markdown(
        [["", *INDEX]] + [[f"**{i}**", *row] for i, row in zip(INDEX, table(grid, " "))]
    ),
    "quoted fields": lambda grid: f'note,puzzle\n"Hard, #1\n""very""",{to_line(grid)}\n',
    "quoted grid": lambda grid: f'id,puzzle\n1,"{to_rows(grid).strip()}"\n',
    "quoted cells": lambda grid: f'id,puzzle\n1,"{",".join(map(str, grid))}"\n',
    "quoted list": lambda grid: f'id,puzzle\n1,"{numbers(table(grid))}"\n',
    "nested": lambda grid: "[" * 6 + json.dumps(numbers(table(grid))) + "]" * 6,
}

# A file's first line, and how it writes a record, given a puzzle and its solution.
COLLECTIONS = {
    "lines": ("", lambda p, s: to_line(p)),
    "rated lines": ("", lambda p, s: f"a17 {to_line(p)} 2.5"),
    "pairs": ("", lambda p, s: f"{to_line(p)},{to_line(s)}"),
    "data set": ("id,quiz,answer\n", lambda p, s: f'"No. 1, easy",{to_line(p)},{to_line(s)}'),
    "objects": ("", lambda p, s: json.dumps({"puzzle": to_line(p), "solution": to_line(s)})),
    "objects of rows": ("", lambda p, s: json.dumps({"id": 1, "grid": numbers(table(p))})),
    "lists": ("", lambda p, s: json.dumps(numbers(table(p)))),
    "flat lists": ("", lambda p, s: json.dumps(p)),
    "spaced grids": ("", lambda p, s: to_rows(p)),
    "titled grids": ("", lambda p, s: "Grid 1\n" + BARE["framed"](table(p))),
    "sheets": ("", lambda p, s: WRITERS["pandas"](p)),
    "markdown": ("", lambda p, s: WRITERS["markdown with empty cells"](p)),
    "arrays": ("", lambda p, s: WRITERS["c"](p)),
}


def outcomes(read, text):
    """Each record of the text: its puzzle, or just ERROR."""
    return [ERROR if isinstance(found, str) else found for found in read(text)]


def refusal(read, content):
    """The first message for a file in which no puzzle may be found."""
    try:
        found = read(content)
    except cpmodel.InputError as error:
        return str(error)
    assert all(isinstance(error, str) for error in found)
    return found[0]
