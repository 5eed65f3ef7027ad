"""Every form that people write a puzzle in reads back as that puzzle, however it was saved."""

import json
import textwrap

import numpy
import pytest
from forms import (
    BARE,
    FULL,
    GAPPY,
    GRIDS,
    LINE,
    OTHER,
    PUZZLE,
    ROWS,
    SOLUTION,
    WRITERS,
    framed,
    joined,
    numbers,
    table,
)
from hypothesis import assume, given
from support import puzzles, slow

import cpmodel
from cpmodel import InputError
from cpmodel.grid import to_line, to_rows


@pytest.mark.parametrize("step", [6, pytest.param(1, marks=slow)])
@pytest.mark.parametrize("form", WRITERS)
def test_any_grid_reads_back(form, step):
    partly_filled = [grid for grid in GRIDS if 0 in grid and any(grid)]
    for grid in [GAPPY, *partly_filled[::step]]:
        assert cpmodel.parse(WRITERS[form](grid)) == grid


@pytest.mark.parametrize("form", [form for form in WRITERS if form != "data set"])
def test_empty_and_full_grids_read_back(form):
    for grid in ((0,) * 81, FULL):
        assert cpmodel.parse(WRITERS[form](grid)) == grid


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    "newline", ["\r\n", pytest.param("\n", marks=slow), pytest.param("\r", marks=slow)]
)
def test_every_form_is_read_in_any_encoding_and_with_any_line_ends(read, encoding, newline):
    for write in WRITERS.values():
        text = write(PUZZLE).rstrip("\n")
        if encoding == "utf-16-be":
            text = "\ufeff" + text  # this codec writes no BOM of its own
        assert read(text.replace("\n", newline).encode(encoding)) == [PUZZLE]


@pytest.mark.parametrize(("title", "encoding"), [("靶形数独 1", "gbk"), ("Rätsel 7", "cp1252")])
def test_a_title_may_be_in_another_encoding(read, title, encoding):
    assert read(f"{title}\n{ROWS}".encode(encoding)) == [PUZZLE]


@given(puzzles(60, 80))
def test_dashes_are_read_as_blanks(grid):
    rows = table(grid, "-")
    assume(["-"] * 9 not in rows)
    for form in ("contest", "compact", "framed", "line", "csv"):
        assert cpmodel.parse(BARE[form](rows)) == grid


TWO = [PUZZLE, OTHER]


@pytest.mark.parametrize(
    "text",
    [
        "".join(map(to_rows, TWO)),
        "2\n" + "\n".join(map(to_rows, TWO)) + "end\n",
        "".join(f"{n}\n{to_rows(grid)}" for n, grid in enumerate(TWO, 1)),
        "".join(f"Case #{n}:\n{framed(table(grid))}" for n, grid in enumerate(TWO)),
        "".join(f"{n}\n{to_line(grid)}\n" for n, grid in enumerate(TWO, 1)),
        "\n".join(BARE["bands"](table(grid)) for grid in TWO),
        "\n".join(joined(table(grid, ""), ",") for grid in TWO),
        ",,,,,,,,\n".join(joined(table(grid), ",") for grid in TWO),
        f"Easy ones, 2026\n{'-' * 60}\n{LINE}\n{framed(table(OTHER))}",
        json.dumps([to_line(grid) for grid in TWO]),
        json.dumps([numbers(table(grid)) for grid in TWO], indent=1),
        "\n".join(json.dumps(grid) for grid in TWO),
        "\n".join(json.dumps({"puzzle": to_line(grid), "solution": SOLUTION}) for grid in TWO),
        str(numpy.reshape(TWO, (2, 9, 9))),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_collection_gives_its_puzzles_in_order(read, text):
    assert read(text) == TWO
    with pytest.raises(InputError, match="a second puzzle"):
        cpmodel.parse(text)


def test_an_indented_state_of_play_is_no_puzzle(read):
    assert read(textwrap.indent(WRITERS["sadman"](OTHER), "    ")) == [OTHER]
