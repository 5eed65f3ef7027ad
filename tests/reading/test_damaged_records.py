"""A damaged record keeps its place as an error, and costs its neighbours nothing."""

import json
from random import Random

import pytest
from forms import COLLECTIONS, ERROR, LINE, PUZZLE, ROWS, WRITERS, numbers, outcomes, table
from support import slow

from cpmodel.generating.puzzles import full_grid
from cpmodel.grid import keep_only


@pytest.mark.parametrize(
    "damaged",
    [
        LINE[1:],
        LINE + "0",
        LINE[:40],
        LINE[:20],
        "12345",
        "#N/A",
        "NaN",
        '""',
        LINE.replace(".", "o"),
        f"id7 {LINE[:50]}ab{LINE[52:]}",
    ],
)
def test_a_damaged_line_is_never_a_title(read, damaged):
    first, *errors, last = read(f"{LINE}\n{damaged}\n{damaged}\n{LINE}\n")
    assert first == last == PUZZLE
    assert [error[:5] for error in errors] == ["in:2:", "in:3:"]


@pytest.mark.parametrize("between", ["\n", "Next\n", "#2\n"])
@pytest.mark.parametrize("damaged", [ROWS[18:], ROWS[:72], ROWS + ROWS[:18], ROWS[2:]])
def test_a_damaged_grid_spares_its_neighbours(read, between, damaged):
    first, error, last = read(between.join([ROWS, damaged, ROWS]))
    assert first == last == PUZZLE
    assert error.startswith("in:11:")


@pytest.mark.parametrize("cell", ["", "N/A", "#VALUE!"])
def test_a_data_set_may_lose_its_first_puzzle(read, cell):
    error, puzzle = read(f"id,puzzle\n1,{cell}\n2,{LINE}\n")
    assert error.startswith("in:2:")
    assert puzzle == PUZZLE


@pytest.mark.parametrize("lost", ["", "N/A", "oops", "?", "#VALUE!"])
@pytest.mark.parametrize("between", [",", ";", "\t", ", "])
@pytest.mark.parametrize("row", ["{id},{puzzle}", "{puzzle},{id}", "p{id},{puzzle},easy"])
def test_every_row_under_an_unknown_header_is_a_record(read, row, between, lost):
    header = row.format(id="key", puzzle="data")
    for places in ([0], [1], [3], [0, 1], [2, 3]):
        cells = [lost if place in places else LINE for place in range(4)]
        rows = [row.format(id=number, puzzle=cell) for number, cell in enumerate(cells, 1)]
        text = "\n".join([header, *rows]).replace(",", between)
        assert outcomes(read, text) == [PUZZLE if cell == LINE else ERROR for cell in cells], text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,N/A\n2,P\n3,oops\n", "EPE"),
        ("1,\n2,P\n", "EP"),
        ("1 P\n2 N/A\n3 P\n", "PEP"),
        (",data\n0,\n1,P\n", "EP"),
        ("name,data\nann,P\n\nbob,lost\n\ncy,P\n", "PEP"),
        ("id,data\n1,P\n2\n3,P\nend\n", "PEP"),
        ("| id | data |\n|---|---|\n| a | |\n| b | P |\n", "EP"),
        ("id,data\n" + "1,oops\n" * 150 + "2,P\n", "E" * 150 + "P"),
        ("id,data\n1,P\nid,data\n2,P\n", "PP"),
        ("id,data\n1,P\n\nname,puzzle,level\nann,P,easy\n", "PP"),
        ("My own,\n,\nid,data\n1,P\n,\n", "P"),
        ("Easy ones, 2026\nP,2.5\n\nHard ones, 2026\nP,3.5\n", "PP"),
        ("Year,2026\nid,puzzle\n1,P\n", "P"),
        ("1,P\nHard ones\n2,P\n", "PP"),
        ("Author,Bob\n\nid,data\n1,P\n", "P"),
        ("id,data\n#1,\n#2,P\n", "EP"),
        ('String a = "P";\nreturn 0;\n', "P"),
        ('def main(a, b):\n    solve("P", 9)\n', "P"),
        ('{"id": 1, "cells": "P"}\nHard, new\n{"id": 2, "cells": "P"}\n', "PP"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_lost_rows_of_a_table_are_told_from_its_titles(read, text, expected):
    records = [PUZZLE if letter == "P" else ERROR for letter in expected]
    assert outcomes(read, text.replace("P", LINE)) == records


@pytest.mark.parametrize(
    "cut",
    [
        "b =",
        "const hard = ",
        "b = np.arr",
        'b = "..3',
        "int b[9][",
        "int b[9][9]",
        "static int[][] b = new int[]",
        "b = array2d(1..9, 1..9,",
    ],
)
@pytest.mark.parametrize("form", ["python", "c", "c++ without =", "minizinc"])
def test_a_declaration_cut_before_its_list_keeps_its_place(read, form, cut):
    whole = WRITERS[form](PUZZLE)
    assert outcomes(read, f"{whole}\n{cut}\n{whole}") == [PUZZLE, ERROR, PUZZLE]
    assert outcomes(read, f"{cut}\n\n{whole}\n{cut}") == [ERROR, PUZZLE, ERROR]


@pytest.mark.parametrize(
    "title", ["b =", "== Easy ==", "size = n", "int x =\n  f();", "int seen[9][9];"]
)
def test_a_title_or_a_declaration_above_its_list_is_no_error(read, title):
    assert read(f"{title}\n{WRITERS['json'](PUZZLE)}\n") == [PUZZLE]


def test_a_numbered_title_with_no_grid_under_it_keeps_its_place(read):
    text = f"Sudoku 1\nGrid 01\n{ROWS}Grid 02\n\nGrid 03\nGrid of the day\n{ROWS}Grid 04\n"
    assert outcomes(read, text) == [PUZZLE, ERROR, PUZZLE, ERROR]


def test_a_list_that_is_never_closed_names_the_lines_that_it_takes_in(read):
    [error] = read(f"[[0, 9,\n {LINE}\n {LINE}\n")
    assert error == "in:1: this list is never closed, so nothing from here to line 3 is read"


def test_a_list_cut_short_spares_the_lines_after_it(read):
    good = json.dumps(numbers(table(PUZZLE))) + "\n"
    found = read(good + good[:100] + "\n" + good * 3)
    assert found == [PUZZLE, "in:2: this list is never closed", PUZZLE, PUZZLE, PUZZLE]


def damaged(text, random):
    """Cut short, or with some characters lost, added or changed."""
    at = random.randrange(len(text) // 4, len(text.rstrip()))
    lost = random.choice([0, 1, 1, 5, 20, len(text)])
    added = random.choice(["", "", *'07.?a ,"[]{}#'])
    changed = (text[:at] + added + text[at + lost :]).rstrip()
    if text.endswith("\n"):
        return changed + "\n"
    return changed


@pytest.mark.parametrize("trials", [25, pytest.param(400, marks=slow)])
@pytest.mark.parametrize("form", COLLECTIONS)
def test_damage_to_one_record_never_changes_or_drops_another(read, form, trials):
    top, write = COLLECTIONS[form]
    random = Random(trials)
    solutions = [full_grid(random) for _ in range(5)]
    grids = [keep_only(full, random.sample(range(81), 30)) for full in solutions]
    for _ in range(trials):
        records = list(map(write, grids, solutions))
        place = random.randrange(5)
        records[place] = damaged(records[place], random)
        text = top + "\n".join(records) + "\n"
        found = read(text)

        # The damaged record may have become several, so count the later ones from the end.
        after = len(found) - len(grids[place + 1 :])
        assert found[:place] + found[after:] == grids[:place] + grids[place + 1 :], text
        assert after > place, text
        assert not set(found) & set(solutions), text


DECLARATIONS = ["c", "c++", "c++ without =", "c++ array", "java", "java chars", "c# jagged"]


@pytest.mark.parametrize("between", ["\n", pytest.param("\n\n", marks=slow)])
@pytest.mark.parametrize("form", DECLARATIONS)
def test_a_declaration_cut_anywhere_in_its_braces_keeps_its_place(read, form, between):
    whole = WRITERS[form](PUZZLE).rstrip()
    first_brace = whole.index("{")
    for end in range(first_brace + 1, first_brace + 80):  # into its third row
        text = between.join([whole, whole[:end], whole])
        assert outcomes(read, text) == [PUZZLE, ERROR, PUZZLE], whole[:end]


@pytest.mark.parametrize("cut", ["board = [[No", "let board = [[nul", "board = [[np.", "[n"])
def test_a_list_cut_in_its_first_word_keeps_its_place(read, cut):
    assert outcomes(read, f"{LINE}\n{cut}\n{LINE}\n") == [PUZZLE, ERROR, PUZZLE]


@pytest.mark.parametrize(
    "start",
    [
        "int main() {",
        "void solve(int board[9][9]) {",
        "public class Sudoku {",
        "struct Rows : std::vector<int> {",
        "template <class T> struct Sudoku {",
    ],
)
def test_the_brace_of_a_class_or_a_function_is_no_cut_list(read, start):
    assert read(f"{start}\n{WRITERS['c++ without ='](PUZZLE)}\n}}\n") == [PUZZLE]
