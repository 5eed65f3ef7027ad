"""A solution after its puzzle is left out, and a puzzle with weights of its own is refused."""

import json
from random import Random

import pytest
from forms import ERROR, FULL, LINE, NESTED, OTHER, PUZZLE, ROWS, SOLUTION, WRITERS, outcomes
from support import run, start

import cpmodel
from cpmodel.cli import main
from cpmodel.grid import CELLS, keep_only, to_line, to_rows

OTHER_FULL = cpmodel.solve(OTHER, "dfs").solution


def with_givens(count):
    return keep_only(FULL, Random(0).sample(CELLS, count))


LAYOUTS = {
    "lines": lambda grids: "\n".join(map(to_line, grids)),
    "grids": lambda grids: "\n".join(map(to_rows, grids)),
    "touching grids": lambda grids: "".join(map(to_rows, grids)),
    "sheets": lambda grids: "\n".join(map(WRITERS["csv"], grids)),
    "one list": json.dumps,
    "variables": lambda grids: "\n".join(f"a{n} = {list(g)}" for n, g in enumerate(grids)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_full_grid_is_a_solution_only_after_a_puzzle_that_it_completes(read, layout):
    for grids, puzzles in [
        ([PUZZLE, FULL, OTHER, OTHER_FULL] * 15, [PUZZLE, OTHER] * 15),
        ([with_givens(17), FULL], [with_givens(17)]),
        ([with_givens(16), FULL], [with_givens(16), FULL]),
        ([FULL, with_givens(16)], [FULL, with_givens(16)]),
        ([PUZZLE, OTHER_FULL], [PUZZLE, OTHER_FULL]),
        ([PUZZLE, OTHER, FULL], [PUZZLE, OTHER, FULL]),
        ([PUZZLE, FULL, FULL], [PUZZLE, FULL]),
    ]:
        assert read(LAYOUTS[layout](grids)) == puzzles


def test_a_full_grid_that_is_named_as_a_puzzle_is_one(read):
    assert read(f"id,puzzle\n1,{LINE}\n2,{SOLUTION}\n") == [PUZZLE, FULL]
    assert read(f"Grid 01\n{ROWS}Grid 02\n{to_rows(FULL)}") == [PUZZLE, FULL]


def test_a_grid_under_the_title_solution_is_not_solved_as_a_further_puzzle(read):
    solution = f"Solution\n{to_rows(FULL)}"
    assert read(to_rows(with_givens(5)) + solution) == [with_givens(5)]
    assert outcomes(read, to_rows(OTHER) + solution) == [OTHER, ERROR]
    assert read(solution) == [FULL]


def test_standard_error_says_once_how_many_solutions_were_left_out(tmp_path):
    (tmp_path / "a").write_text(f"{LINE}\n{SOLUTION}\n" * 2)
    done = run("solve", "--solver=dfs", tmp_path / "a", "-", stdin=f"[{NESTED}, {list(FULL)}]")
    assert (done.returncode, done.stdout.split()) == (0, ["2863"] * 3)
    [note] = done.stderr.splitlines()
    assert note.startswith("cpmodel: 3 full grids were taken for the solutions")


def test_each_piped_line_is_answered_before_the_next_is_sent():
    with start("solve", "--solver=dfs") as process:
        print("id,data", file=process.stdin)
        for line in (f"1,{LINE}", f"2,{LINE}", json.dumps({"a": NESTED}), f"hard: {LINE}"):
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline() == "2863\n"


def test_a_first_piped_line_of_81_numbers_is_answered_at_once():
    with start("solve", "--solver=dfs") as process:
        print(*PUZZLE, file=process.stdin, flush=True)
        assert process.stdout.readline() == "2863\n"


def rows_of(weights):
    return [list(weights[top : top + 9]) for top in range(0, 81, 9)]


def spaced(weights):
    return " ".join(map(str, weights))


WITH_WEIGHTS = {
    "object": lambda w: json.dumps({"puzzle": NESTED, "weights": rows_of(w)}),
    "unnamed puzzle": lambda w: json.dumps({"cellWeights": w, "cells": LINE}, indent=1),
    "floats": lambda w: json.dumps({"puzzle": LINE, "weight_matrix": list(map(float, w))}),
    "with a solution": lambda w: json.dumps({"grid": LINE, "solution": SOLUTION, "weights": w}),
    "settings": lambda w: json.dumps({"puzzle": LINE, "settings": {"weights": w}}),
    "over a list": lambda w: json.dumps({"weights": w, "puzzles": [LINE]}),
    "column": lambda w: f"puzzle,weights\n{LINE},{spaced(w)}\n",
    "quoted column": lambda w: f'id,weights,data\n1,"{list(w)}",{LINE}\n',
    "unquoted column": lambda w: f"puzzle,weights\n{LINE},{','.join(map(str, w))}\n",
    "variable below": lambda w: f"puzzle = {NESTED}\nn = 9\nweights = {rows_of(w)}\n",
    "variable above": lambda w: f"int weight[81] = {list(w)};\nint a[81] = {list(PUZZLE)};\n",
    "titles": lambda w: f"Puzzle\n{ROWS}\nWeights\n{to_rows(w)}",
}


@pytest.mark.parametrize("form", WITH_WEIGHTS)
def test_a_puzzle_with_weights_of_its_own_is_refused_unless_they_are_the_targets(read, form):
    assert read(WITH_WEIGHTS[form](cpmodel.TARGET)) == [PUZZLE]
    for weights in ((1,) * 81, tuple(range(81)), (*cpmodel.TARGET[1:], 7)):
        for record in read(WITH_WEIGHTS[form](weights)):
            assert "--weights" in record


def test_only_the_record_with_weights_of_its_own_is_refused(read):
    records = [{"puzzle": LINE, "weights": weights} for weights in (None, [1] * 81, 3)]
    for text in (json.dumps(records), "\n".join(map(json.dumps, records))):
        assert outcomes(read, text) == [PUZZLE, ERROR, PUZZLE]


@pytest.mark.parametrize("title", ["Weighted Sudoku", "A puzzle with weights"])
def test_a_title_that_only_mentions_weights_changes_nothing(read, title):
    assert read(f"{title}\n{ROWS}") == [PUZZLE]


def test_a_puzzles_own_weights_are_accepted_when_the_command_uses_them(tmp_path):
    path = tmp_path / "own.json"
    path.write_text(WITH_WEIGHTS["object"]((1,) * 81))
    assert main(["export", str(path), "--to=lp", "--weights", str(path)]) == 0
    assert main(["export", str(path), "--to=lp"]) == 2
