"""A mask or a side array is not solved as a puzzle. A grid that is no guess is, however wrong."""

import json
from random import Random

import pytest
from forms import ERROR, FULL, LINE, OTHER, PUZZLE, SOLUTION, WRITERS, numbers, outcomes, table

import cpmodel
from cpmodel.generating.puzzles import full_grid
from cpmodel.grid import CELLS, DIGITS, EMPTY, UNITS_OF, keep_only, to_line, with_digit

ONES = (1,) * 81
MASK = tuple(int(digit > 0) for digit in PUZZLE)
SIDE_ARRAYS = {
    "boxes from 1": tuple(UNITS_OF[cell][2] - 17 for cell in CELLS),
    "boxes from 0": tuple(UNITS_OF[cell][2] - 18 for cell in CELLS),
    "colours": tuple(cell % 3 for cell in CELLS),
    "states": tuple(2 * given for given in MASK),
}
ALL_ARRAYS = {**SIDE_ARRAYS, "mask": MASK, "ones": ONES}
NOTATIONS = {"string": to_line, "flat": list, "rows": lambda grid: numbers(table(grid))}


@pytest.fixture(params=NOTATIONS)
def write(request):
    """One of the ways to write a grid as a value in JSON."""
    return NOTATIONS[request.param]


@pytest.mark.parametrize("side", SIDE_ARRAYS.values(), ids=SIDE_ARRAYS)
def test_a_side_array_is_refused_and_its_puzzle_is_read(read, write, side):
    for record in (
        {"cells": write(PUZZLE), "extra": write(side)},
        {"cells": write(PUZZLE), "meta": {"extra": write(side)}},
        {"puzzle": write(PUZZLE), "layers": {"extra": write(side)}, "id": 7},
        {"puzzle": {"cells": write(PUZZLE), "extra": write(side)}},
    ):
        assert outcomes(read, json.dumps(record)) == [PUZZLE, ERROR], record


@pytest.mark.parametrize("side", ALL_ARRAYS.values(), ids=ALL_ARRAYS)
@pytest.mark.parametrize("name", ["puzzle", "cells"])
def test_nothing_stands_in_for_a_lost_puzzle_in_an_object(read, write, side, name):
    for lost in (None, "", [], LINE[:20], list(PUZZLE[:20])):
        text = json.dumps({name: lost, "extra": write(side)})
        assert set(outcomes(read, text)) == {ERROR}, lost


@pytest.mark.parametrize("side", ALL_ARRAYS.values(), ids=ALL_ARRAYS)
@pytest.mark.parametrize(
    "text",
    [
        '{"solution": "SOLUTION", "extra": "SIDE"}',
        '{"puzzle": null, "givens": "SIDE"}',
        "puzzle,extra\n,SIDE\n",
        "puzzle,givens\n,SIDE\n",
        "id,puzzle,extra\n7,N/A,SIDE\n",
        "id,extra,puzzle\n7,SIDE\n",
        "7,,SIDE\n",
        f"{LINE[:50]},SIDE\n",
        'puzzle = None\nextra = "SIDE"\n',
        "extra: SIDE\npuzzle: null\n",
        'extra = "SIDE"\nsolution = "SOLUTION"\n',
    ],
)
def test_nothing_stands_in_for_a_lost_puzzle_on_a_line(read, text, side):
    text = text.replace("SIDE", to_line(side)).replace("SOLUTION", SOLUTION)
    assert outcomes(read, text) == [ERROR]


@pytest.mark.parametrize("side", ALL_ARRAYS.values(), ids=ALL_ARRAYS)
@pytest.mark.parametrize(
    ("form", "name"), [("python", "board"), ("c", "grid"), ("c++", "board"), ("minizinc", "start")]
)
def test_a_side_array_in_a_second_variable_is_refused(read, form, name, side):
    puzzle = WRITERS[form](PUZZLE)
    extra = WRITERS[form](side).replace(name, "extra")
    assert outcomes(read, f"{puzzle}\n{extra}") == [PUZZLE, ERROR]
    assert outcomes(read, f"{extra}\n{puzzle}") == [ERROR, PUZZLE]


def test_the_refusal_names_the_line_of_the_array_and_a_way_out(read):
    text = f'{{"cells": {list(PUZZLE)},\n "box": {list(SIDE_ARRAYS["boxes from 1"])}}}'
    _, error = read(text)
    assert error.startswith("in:2: this grid repeats too many digits")
    assert "name it `puzzle`" in error


# That one form has other grids beside this one.
@pytest.mark.parametrize("form", [form for form in WRITERS if form != "object with more in it"])
def test_a_grid_that_stands_alone_is_read_however_it_clashes(form):
    for grid in (ONES, MASK):
        assert cpmodel.parse(WRITERS[form](grid)) == grid


@pytest.mark.parametrize("grid", [ONES, MASK])
def test_a_grid_is_alone_among_ids_and_code(read, write, grid):
    assert read(json.dumps({"id": 7, "date": "2009-11-21", "cells": write(grid)})) == [grid]
    assert read(json.dumps([write(grid)])) == [grid]
    assert read(f"# mine\nTitle\nmine = {write(grid)!r}\nprint(mine)\n") == [grid]
    assert read(f"id,data\n7,{to_line(grid)}\n") == [grid]


@pytest.mark.parametrize("side", ALL_ARRAYS.values(), ids=ALL_ARRAYS)
@pytest.mark.parametrize("title", ["", "Mask\n", "Mask of the puzzle\n", "Region grid:\n"])
def test_a_side_array_in_a_collection_is_refused(read, side, title):
    for form in ("contest", "csv", "line", "json"):
        puzzle = f"Puzzle\n{WRITERS[form](PUZZLE)}\n\n"
        extra = f"{title}{WRITERS[form](side)}\n\n"
        assert outcomes(read, puzzle + extra) == [PUZZLE, ERROR], form
        assert outcomes(read, extra + puzzle) == [ERROR, PUZZLE], form


@pytest.mark.parametrize("side", ALL_ARRAYS.values(), ids=ALL_ARRAYS)
def test_a_side_array_in_a_list_is_refused(read, write, side):
    pair = [write(PUZZLE), write(side)]
    assert outcomes(read, json.dumps(pair)) == [PUZZLE, ERROR]
    assert outcomes(read, json.dumps({"data": [pair, pair]})) == [PUZZLE, ERROR] * 2


@pytest.mark.parametrize("title", ["Grid 02", "Puzzle:", "[Puzzle]", "int board[9][9] ="])
def test_a_grid_under_a_puzzles_title_is_read_however_it_clashes(read, title):
    for form in ("contest", "line", "json"):
        assert read(f"{LINE}\n{title}\n{WRITERS[form](ONES)}\n") == [PUZZLE, ONES]


@pytest.mark.parametrize("wrong_givens", [1, 2, 4])
@pytest.mark.parametrize("form", ["line", "contest", "json"])
def test_a_mistyped_puzzle_in_a_collection_is_still_a_puzzle(read, form, wrong_givens):
    random = Random(wrong_givens)
    grids = []
    for _ in range(20):
        grid = PUZZLE
        for cell in random.sample(CELLS, wrong_givens):
            grid = with_digit(grid, cell, random.choice(DIGITS))
        grids.append(grid)
    assert read("\n\n".join(map(WRITERS[form], grids))) == grids


def test_a_mistyped_puzzle_beside_a_named_one_is_not_left_out(read):
    mistyped = with_digit(OTHER, 1, OTHER[0])
    assert read(json.dumps({"grid": LINE, "hard": to_line(mistyped)})) == [PUZZLE, mistyped]


@pytest.mark.parametrize("grid", [ONES, SIDE_ARRAYS["states"]])
def test_a_grid_that_is_named_as_the_puzzle_is_read_however_it_clashes(read, write, grid):
    assert read(json.dumps({"puzzle": write(grid), "solution": None})) == [grid]
    assert read(json.dumps({"a": {"quiz": write(grid)}, "b": {"quiz": write(grid)}})) == [grid] * 2
    assert read(f"grid1 = {write(grid)!r}\ngrid2 = {write(grid)!r}\n") == [grid] * 2
    assert read(f"puzzle,solution\n{to_line(grid)},\n") == [grid]


def as_a_guess(grid):
    return json.dumps({"cells": to_line(grid), "solution": to_line(FULL)})


def test_a_guess_with_any_one_wrong_given_is_still_a_puzzle():
    random = Random(0)
    puzzle = keep_only(full_grid(random), random.sample(CELLS, 75))
    for cell in CELLS:
        for digit in DIGITS:
            mistyped = with_digit(puzzle, cell, digit)
            assert cpmodel.parse(as_a_guess(mistyped)) == mistyped


def test_a_guess_with_more_than_three_repeats_is_refused(read):
    # The 5 in r1c1 repeats one in its row, one in its column and one in its box.
    three_repeats = EMPTY
    for cell in (0, 8, 72, 10):
        three_repeats = with_digit(three_repeats, cell, 5)
    assert read(as_a_guess(three_repeats)) == [three_repeats]

    four_repeats = with_digit(three_repeats, 4, 5)
    assert outcomes(read, as_a_guess(four_repeats)) == [ERROR]
