"""Solutions, ids, banners and code stand beside puzzles, and none of them passes for one."""

import json

import pytest
from forms import (
    BARE,
    ERROR,
    FULL,
    HEADER,
    INDEX,
    LINE,
    NESTED,
    OTHER,
    PUZZLE,
    ROWS,
    SOLUTION,
    braced,
    joined,
    labelled,
    markdown,
    numbers,
    outcomes,
    table,
)
from support import slow

import cpmodel
from cpmodel.grid import to_line, to_rows

SECOND = to_line(OTHER)
SECOND_SOLUTION = to_line(cpmodel.solve(OTHER, "dfs").solution)
NESTED_SOLUTION = numbers(table(FULL))
BRACED = "{\n" + braced(table(PUZZLE), ",\n") + "\n};"
BRACED_SOLUTION = "{\n" + braced(table(FULL), ",\n") + "\n};"


@pytest.mark.parametrize("indent", [None, pytest.param(2, marks=slow)])
@pytest.mark.parametrize("solution", [SOLUTION, NESTED_SOLUTION, list(FULL)], ids=len)
@pytest.mark.parametrize(
    "record",
    [
        lambda p, s: {"puzzle": p, "solution": s},
        lambda p, s: {"answer": s, "id": "#7", "question": p},
        lambda p, s: {"data": {"grids": [{"value": p, "solvedBoard": s}]}},
        lambda p, s: {"puzzle": {"grid": p}, "solution": {"grid": s}},
        lambda p, s: {"start": p, "end": s},
        lambda p, s: [p, s],
        lambda p, s: [s, p],
    ],
)
def test_a_solution_in_json_is_never_the_puzzle(read, record, solution, indent):
    for puzzle in (LINE, NESTED, list(PUZZLE)):
        assert read(json.dumps(record(puzzle, solution), indent=indent)) == [PUZZLE]
    for lost in ("", None, [], LINE[1:], LINE[:20], NESTED[1:], LINE.replace(".", " ")):
        assert outcomes(read, json.dumps(record(lost, solution), indent=indent)) == [ERROR], lost
        records = [record(LINE, solution), record(lost, solution), record(NESTED, solution)]
        for text in (json.dumps(records, indent=indent), "\n".join(map(json.dumps, records))):
            assert outcomes(read, text) == [PUZZLE, ERROR, PUZZLE], lost


@pytest.mark.parametrize("between", [",", ";", "\t"])
@pytest.mark.parametrize("lost", ["", "NaN", "4.3E+78", LINE[:50], LINE.replace(".", " ")], ids=len)
@pytest.mark.parametrize(
    "header", [None, ("question", "answer"), ("Start", "Solved grid"), ("puzzle", "result")]
)
def test_a_solution_in_a_data_set_is_never_the_puzzle(read, between, lost, header):
    rows = [(lost, SOLUTION), (SECOND, SECOND_SOLUTION), (lost, SOLUTION)]
    if header:
        rows.insert(0, header)
    assert outcomes(read, joined(rows, between)) == [ERROR, OTHER, ERROR]

    solution_first = [("7", *reversed(row), "x") for row in rows]
    assert outcomes(read, joined(solution_first, between))[1:] == [OTHER, ERROR]


@pytest.mark.parametrize("cell", ["", "oops", LINE[1:], "4.3E+78", "#VALUE!"])
@pytest.mark.parametrize("header", ["quizzes,solutions\n", ""])
def test_a_solution_never_passes_for_a_lost_puzzle(read, header, cell):
    good = f"{LINE},{SOLUTION}\n"
    first, error, other, last = read(f"{header}{good}{cell},{SOLUTION}\n{cell},x\n{good}")
    assert first == last == PUZZLE
    assert isinstance(error, str)
    assert isinstance(other, str)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (json.dumps({"solution": SOLUTION}), [ERROR]),
        (json.dumps({"puzzle": SOLUTION, "solution": SOLUTION}), [FULL]),
        (json.dumps({"puzzles": [LINE, SECOND], "solutions": [SOLUTION] * 2}), [PUZZLE, OTHER]),
        (json.dumps([LINE, SECOND_SOLUTION]), [PUZZLE, cpmodel.parse(SECOND_SOLUTION)]),
        (f"puzzle = {NESTED}\nsolution = {NESTED_SOLUTION}\n", [PUZZLE]),
        (f"solution = {NESTED_SOLUTION}\npuzzle = {NESTED}\n", [ERROR, PUZZLE]),
        (f"puzzle: {LINE}\nsolution: {SOLUTION}\n", [PUZZLE]),
        (f"Solution: {SOLUTION}\n", [ERROR]),
        (f"Input: board = {NESTED}\nOutput: {NESTED_SOLUTION}\n", [PUZZLE]),
        (f"int puzzle[9][9] =\n{BRACED}\nint solution[9][9] =\n{BRACED_SOLUTION}", [PUZZLE]),
        (f"int solution[9][9] =\n{BRACED_SOLUTION}", [ERROR]),
        (f"int main()\n{{\n  int a[9][9] = {BRACED}\n  solve(a);\n  return 0;\n}}", [PUZZLE]),
        (f"class A {{\n void f() {{\n  int[][] a = {BRACED}\n }}\n}}", [PUZZLE]),
        (json.dumps({"easy": LINE, "no solution": SECOND}), [PUZZLE, OTHER]),
        (json.dumps({"puzzle_with_unique_solution": LINE}), [PUZZLE]),
        (f"id,to_be_solved,solved\n1,{LINE},{SOLUTION}\n", [PUZZLE]),
        (json.dumps({"solved": [{"puzzle": LINE, "solution": SOLUTION}]}), [PUZZLE]),
        (json.dumps({"grid": LINE, "hard": SECOND}), [PUZZLE, OTHER]),
        (json.dumps({"grid": LINE, "so far": SOLUTION[:40] + LINE[40:]}), [PUZZLE]),
        (json.dumps({"cells": PUZZLE, "given": [int(d > 0) for d in PUZZLE]}), [PUZZLE]),
        (json.dumps({"output": SOLUTION}), [ERROR]),
        (json.dumps({"output": LINE}), [PUZZLE]),
        (f"id,clues,grid\n1,,{SOLUTION}\n2,81,{SOLUTION}\n", [ERROR, FULL]),
        (f"sudoku,result\n{SOLUTION}\n", [ERROR]),
        (f'puzzle,source\n{LINE},"\n{SECOND},"\n', [PUZZLE, OTHER]),
        (f"#1 easy,{LINE}\n#2 hard,{SECOND}\n", [PUZZLE, OTHER]),
        (f"{LINE} {SOLUTION}\n\n{to_rows(OTHER)}", [PUZZLE, OTHER]),
        (f"id,puzzle\n#1,{LINE}\n# a comment\n#2,{SECOND}\n#3,\n", [PUZZLE, OTHER, ERROR]),
        (f"id\tpuzzle\n# 1\t{LINE}\n", [PUZZLE]),
        (f"grid,clues\n{SOLUTION},{LINE}\n", [PUZZLE]),
        (f"#,puzzle\n1,{LINE}\n", [PUZZLE]),
        (f"#1,{LINE}\n#2,{SECOND}\n", [PUZZLE, OTHER]),
        (f"solution,name,puzzle\n{SOLUTION},Daily #1,{LINE}\n", [PUZZLE]),
        (f"{SOLUTION},Daily #1,{LINE}\n", [PUZZLE]),
        (f"{LINE}\n#{SECOND}\n# {SECOND}\n", [PUZZLE]),
        (json.dumps({"# 1": LINE, "# 2": "", "# 3 ]": SECOND}, indent=0), [PUZZLE, ERROR, OTHER]),
        (f'name,puzzle\n"a\n# b\n\n[c",{LINE}\n"d,e",{SECOND}\n', [PUZZLE, OTHER]),
        (markdown([("id", "puzzle"), ("1", LINE), ("2", SECOND)]), [PUZZLE, OTHER]),
        *((f"{mark * 81}\nTitle\n{mark * 81}\n{ROWS}{mark * 81}", [PUZZLE]) for mark in "*-_="),
        (f"{LINE}\n{'-' * 81}\n{SECOND}\n", [PUZZLE, OTHER]),
        (f"{'-' * 81}\n{LINE.replace('.', '-')}\n", [(0,) * 81, PUZZLE]),
        (BARE["line of nine words"](table(PUZZLE)) + f"\n\n{ROWS}", [PUZZLE, PUZZLE]),
        ("?" + BARE["line of nine words"](table(PUZZLE)) + f"\nNext\n{ROWS}", [ERROR, PUZZLE]),
        (f"{str(NESTED)[:-2]}\n{SECOND}\n", [ERROR, OTHER]),
        ("*" * 81, [(0,) * 81]),
        (f"{LINE[:20]}\n{LINE[:30]}?\n12345\n{LINE}\n", [ERROR, ERROR, ERROR, PUZZLE]),
        (f"{LINE}\n{LINE[:9]}\n{LINE[:10]}\n{LINE}\n", [PUZZLE, ERROR, ERROR, PUZZLE]),
        (joined([INDEX, *table(PUZZLE)], ",") * 9, [PUZZLE] * 9),
        (joined([HEADER, *table(PUZZLE)], " ") * 9, [PUZZLE] * 9),
        (labelled(table(PUZZLE), " ") * 9, [PUZZLE] * 9),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_what_stands_beside_a_puzzle_is_not_taken_for_one(read, text, expected):
    assert outcomes(read, text) == expected
