"""What the reader's opening page says of its own structure is true."""

import ast
import json
from pathlib import Path

from forms import COLLECTIONS, FULL, GAPPY, LINE, OTHER, PUZZLE, SOLUTION, WRITERS, framed, table

import cpmodel.reading
from cpmodel.reading import shortcuts

FOLDER = Path(cpmodel.reading.__file__).parent
SHARED = ["found", "notation", "text", "shortcuts"]
STEPS = [
    "comments",
    "kinds",
    "joining",
    "data_sets",
    "blocks",
    "row_runs",
    "titles",
    "formats",
    "guesses",
]
ABOVE_THE_STEPS = ["reader", "sources", "values", "weights", "answers", "__init__"]
ORDER = SHARED + STEPS + ABOVE_THE_STEPS


def imported_parts(path):
    """The modules and folders of the reader that a file imports from."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "cpmodel.reading":
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("cpmodel.reading."):
            yield node.module.split(".")[2]


def test_no_step_of_the_reader_calls_a_later_one():
    for path in FOLDER.rglob("*.py"):
        part = path.relative_to(FOLDER).parts[0].removesuffix(".py")
        for imported in imported_parts(path):
            assert ORDER.index(imported) <= ORDER.index(part), path


def test_the_readers_worked_example_gives_the_records_that_it_describes(tmp_path):
    rows = [line for line in framed(table(PUZZLE, ".")).splitlines() if "+" not in line]
    boxes = [3 * (cell // 27) + cell % 9 // 3 + 1 for cell in range(81)]
    lines = ["Grid 01", *rows, "", f'{{"cells": {list(PUZZLE)},', f' "box": {boxes}}}']
    path = tmp_path / "two.txt"
    path.write_text("\n".join(lines))

    grid, cells, box = cpmodel.read_puzzles(path)
    assert grid == cpmodel.Record(f"{path}:2", PUZZLE)
    assert cells == cpmodel.Record(f"{path}:12", PUZZLE)
    assert "repeats too many digits" in box.error


SHORTCUTS = [
    "plain_record",
    "holds_plain_puzzle",
    "is_plain_ruled_line",
    "plain_row",
    "plain_grids",
]


def test_the_readers_short_cuts_give_what_its_rules_give(read, monkeypatch):
    texts = [write(grid) for write in WRITERS.values() for grid in (PUZZLE, GAPPY)]
    texts.append(f"id,quiz,answer\n7, {LINE} ,{SOLUTION}\n8,,{SOLUTION}\n")
    for row in (f"1,{LINE},30", f"#1,{LINE},", f'"a,{LINE},30', f"[1],{LINE},{SOLUTION}"):
        texts.append(f"id,puzzle,clues\n{row}\n{row}\n")
    texts.append(f"{LINE},{SOLUTION}\n7,{LINE},{SOLUTION}\n7,8,{'1' * 81}\n")
    for word in ("7", "null", "solution"):
        texts += [f"{word},{SOLUTION}\n", f"{SOLUTION} {word} 7\n"]
    for top, write in COLLECTIONS.values():
        texts.append(f"{top}{write(PUZZLE, FULL)}\n{write(OTHER, FULL)}\n")
    with_it = [read(text) for text in texts]

    for shortcut in SHORTCUTS:
        monkeypatch.setattr(shortcuts, shortcut, lambda *_: None)
    assert [read(text) for text in texts] == with_it


def test_a_long_list_is_the_same_line_by_line(read, monkeypatch):
    text = json.dumps([list(PUZZLE), list(PUZZLE[1:])] * 100, indent=1) + "\n"
    in_chunks = read(text * 2)

    monkeypatch.setattr(shortcuts, "copy_middle_of_list", lambda lines, text, depth: depth)
    assert read(text * 2) == in_chunks
