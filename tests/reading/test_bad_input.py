"""What is not a puzzle is refused with its cause, and never with a traceback."""

import json
from random import Random

import pandas
import pytest
from forms import (
    BARE,
    GAPPY,
    GRIDS,
    LINE,
    OTHER,
    PUZZLE,
    ROWS,
    SOLUTION,
    framed,
    joined,
    labelled,
    numbers,
    refusal,
    table,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from support import slow

from cpmodel import InputError
from cpmodel.grid import to_line


@pytest.mark.parametrize("trials", [8, pytest.param(60, marks=slow)])
@pytest.mark.parametrize("form", BARE)
def test_a_cell_more_or_less_is_refused(read, form, trials):
    random = Random(trials)
    for _ in range(trials):
        rows = table(random.choice(GRIDS))
        row, column = divmod(random.randrange(81), 9)
        if random.random() < 1 / 3:
            del rows[row][column]
        else:
            rows[row].insert(column, random.choice("0159"))
        assert refusal(read, BARE[form](rows)), rows


# Random texts are made of these, so that many come close to some form.
ALPHABET = [*"0159. ,;\t\n\n|-[]()\"'#x\0é", "5.0", "null", "1e+80", "Grid", LINE, ROWS, ROWS[:18]]


@slow
@settings(max_examples=600)
@given(st.binary() | st.lists(st.sampled_from(ALPHABET), max_size=60).map("".join))
def test_anything_gives_puzzles_or_our_own_error(read, content):
    try:
        found = read(content)
    except InputError as error:
        found = [str(error)]
    assert found
    for item in found:
        if not isinstance(item, str):
            assert len(item) == 81
            assert set(item) <= set(range(10))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "in: the input is empty"),
        ("Dear reader\n\n", "no puzzle found"),
        (b"PK\x03\x04\x14\0", "save it as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1", "save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        ("1 0 0 4\n" * 4, "4x4"),
        ("1..4.6\n" * 6, "6x6"),
        ("0 12 0 16 3 0 0 0 0 0 0 1 0 0 0 10\n" * 16, "16x16"),
        ("-A--BP-----C--K-\n" * 16, "16x16"),
        ("1,,,,,,,,,,,12,,,,\n" * 16, "16x16"),
        (json.dumps([[0] * 16] * 16), "16x16"),
        ("1A.." * 64, "16x16"),
        ("5 126 3 47 8 2469 1 79 26\n" * 9, "pencil marks"),
        ("1.3.5.7.9" * 81, "pencil marks"),
        (
            "puzzle,solution\n4.3E+78,8.64E+80\n",
            "in:2: a spreadsheet has rounded the puzzle to 4.3E+78",
        ),
        (f"4,30021E+78;{SOLUTION}", "rounded"),
        (ROWS[:36] + "0 0 0 0 10 0 0 0 0\n" + ROWS[54:], "in:3: '10' in row 3"),
        (ROWS[:36] + "0 0 0 0 10 0 0 0\n" + ROWS[54:], "in:3: '10' in row 3"),
        (ROWS[:36] + "0 0 0 0 -1 0 0 0\n" + ROWS[54:], "in:3: '-1' in row 3"),
        (ROWS[:36] + "0 0 0 0 a b 0 0 0\n" + ROWS[54:], "in:3: 'a' in row 3"),
        (ROWS[:36] + "OO3O2O6OO\n" + ROWS[54:], "in:3: 'O' in row 3"),
        (ROWS[18:], "in:1: 8 rows with 72 cells"),
        (ROWS + ROWS[:18], "in:1: 10 rows"),
        ("1\n" + ROWS[2:], "in:1: this line is either a size or a count"),
        (framed(table(PUZZLE, " ")), "A space is not a blank"),
        (",,,,,,,,\n" + joined(table(GAPPY, ""), ","), "cannot tell which 9 of 10 rows"),
        (",,,,,,,,\n" + joined(table(PUZZLE)[:8], ","), "in:1: 8 rows"),
        (joined(table(PUZZLE)[:8], ",") + ",,,,,,,,\n", "in:1: 8 rows"),
        (f"  solution: {SOLUTION}", "no puzzle beside it"),
        (",".join(map(str, range(81))), "'10' in place 11"),
        (f"{LINE} {to_line(OTHER)}", "several puzzles on one line"),
        (f"{LINE[1:]} 5", "80 cells"),
        ("[" * 7 + json.dumps(numbers(table(PUZZLE))) + "]" * 7, "more than 8 deep"),
        (json.dumps(numbers(table(PUZZLE)))[:-1], "never closed"),
        (json.dumps([[d or -1 for d in row] for row in numbers(table(PUZZLE))]), "'-1' in row 1"),
        (joined(table(PUZZLE, "-1"), " "), "'-1' in row 1"),
        (" ".join(str(d or -1) for d in PUZZLE), "'-1' in place 1"),
        ("".join(f"given({c // 9},{c % 9},{d}).\n" for c, d in enumerate(PUZZLE) if d), "facts"),
        ("param given (tr):\n" + labelled(table(PUZZLE), " ", " :="), "transposed"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "too deep"),
        ("[" + json.dumps(PUZZLE)[2:], "80 cells"),
        (f'{{"puzzle": "", ]"solution": "{SOLUTION}"}}', "another kind of bracket"),
        (pandas.DataFrame(numbers(table(PUZZLE))).to_json(), "no puzzle"),
        ('{"name": "no grid", "size": 9}', "no puzzle"),
        (framed(table(PUZZLE, "·")).encode("cp1252"), "saved as UTF-8"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals_name_the_cause(read, content, cause):
    assert cause in refusal(read, content)


def test_a_wrong_count_is_reported(read):
    assert read(f"3\n{ROWS}{ROWS}")[2].startswith("in:1: the count says 3 puzzles")
