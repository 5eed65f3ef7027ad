"""Labels are not taken for cells, and a lost row does not shift the grids after it."""

from random import Random

import pytest
from forms import ERROR, FULL, OTHER, PUZZLE, ROWS, WRITERS, joined, outcomes, refusal, table
from support import run

from cpmodel.generating.puzzles import solvable
from cpmodel.grid import given_cells, keep_only, to_rows


@pytest.fixture(scope="module", params=range(8))
def puzzle(request):
    """It has 27 givens, so that as triples it is 81 numbers."""
    return solvable(27, Random(request.param))


@pytest.mark.parametrize("between", [" ", ",", "\t"])
def test_triples_are_not_taken_for_cells(read, puzzle, between):
    triples = []
    for cell in given_cells(puzzle):
        row, column = divmod(cell, 9)
        triples.append([str(row + 1), str(column + 1), str(puzzle[cell])])
    for count in (27, 18, 20):
        [error] = read(joined(triples[:count], between))
        assert "triples" in error


@pytest.mark.parametrize("between", [" ", ",", "\t"])
@pytest.mark.parametrize("labels", ["012345678", "123456789"])
def test_labels_do_not_make_up_for_a_lost_row_or_column(read, puzzle, between, labels):
    rows = table(puzzle)
    [error] = read(joined([labels, *rows[1:]], between))
    assert "row 1 is either labels" in error
    [error] = read(joined([[label, *row[1:]] for label, row in zip(labels, rows)], between))
    assert "column 1 is either labels" in error


@pytest.mark.parametrize("size", ["9", "9 9", "3 3"])
def test_a_size_does_not_make_up_for_lost_cells(read, puzzle, size):
    without_first_cells = to_rows(puzzle)[len(size) + 1 :]
    assert outcomes(read, f"{size}\n{without_first_cells}") == [ERROR]


def test_givens_that_look_like_labels_are_givens_if_they_do_not_clash(read):
    relabel = {digit: place for place, digit in enumerate(FULL[:9], 1)}
    puzzle = keep_only(tuple(map(relabel.get, FULL)), [*range(9), *range(9, 81, 4)])
    for form in ("contest", "csv", "pandas", "labelled"):
        assert read(WRITERS[form](puzzle) * 3) == [puzzle] * 3


def test_a_lost_row_does_not_shift_the_grids_after_it(read):
    assert "26 rows" in refusal(read, ROWS + ROWS[18:] + ROWS)
    assert "not whole grids" in read(ROWS[18:] + ROWS * 60)[-1]


@pytest.mark.parametrize("form", ["contest", "csv", "bands"])
@pytest.mark.parametrize("lost", [0, 449, 450, 1000])
def test_a_lost_row_in_a_long_run_gives_no_wrong_answer(read, form, lost):
    grids = (WRITERS[form](grid) for grid in [PUZZLE, OTHER] * 60)
    between = "\n" if form == "bands" else ""
    lines = between.join(grids).splitlines(keepends=True)
    assert read("".join(lines)) == [PUZZLE, OTHER] * 60

    places_of_rows = [place for place, line in enumerate(lines) if line.strip()]
    del lines[places_of_rows[lost]]
    assert outcomes(read, "".join(lines) + f"Next\n{ROWS}") == [ERROR, PUZZLE]


@pytest.mark.parametrize("header", ["ABCDEFGHI", "012345678", "123456789"])
@pytest.mark.parametrize("pairs", [2, 25, 60])
def test_one_header_over_a_run_does_not_make_up_for_a_lost_row(read, header, pairs):
    grids = [PUZZLE, OTHER] * pairs
    rows = [header, *(row for grid in grids for row in table(grid))]
    assert read(joined(rows, ",")) == grids
    assert outcomes(read, joined(rows[:22] + rows[23:], ",")) == [ERROR]


def test_a_run_may_start_with_the_givens_1_to_9(read):
    grids = [(*range(1, 10), *[0] * 72)] * 60
    assert read("".join(map(to_rows, grids))) == grids


@pytest.mark.parametrize("lost", [0, 1079])
def test_a_piped_run_with_a_lost_row_gets_one_error_and_no_answer(lost):
    rows = (ROWS * 120).splitlines(keepends=True)
    del rows[lost]
    done = run("solve", "--solver=dfs", stdin="".join(rows) + f"Next\n{ROWS}")
    assert done.stdout.split() == ["error", "2863"]
    assert "<stdin>:1: the rows from here to line 1079 are not whole grids" in done.stderr


def test_a_row_too_many_does_not_hide_a_lost_one(read):
    rows = ((ROWS + to_rows(OTHER)) * 3).splitlines(keepends=True)
    shifted = rows[:3] + rows[4:] + rows[-1:]
    assert ERROR in outcomes(read, "".join(shifted))
