"""Explanations hold up, judged by brute force and by the other solver."""

import json
import signal
import time
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from support import (
    DATA,
    REFERENCE,
    any_weights,
    best_of_all,
    completions,
    example,
    needs_reference,
    posix_only,
    puzzles,
    slow,
    start,
)

import cpmodel
from cpmodel import TARGET
from cpmodel.cli import main
from cpmodel.cp.relaxation import relax
from cpmodel.explaining import explanation as explaining
from cpmodel.generating import puzzles as generating
from cpmodel.grid import CELLS, DIGITS, EMPTY, UNITS_OF, given_cells, keep_only, to_line, with_digit

INFEASIBLE = example("infeasible")[0]
SCRAMBLED = "".join(Random(1).choices("123456789", k=81))  # far from any legal grid
TOLERANCE = 1e-6


def optimum(puzzle, weights=TARGET):
    return cpmodel.solve(puzzle, "dfs", weights).score


def without(puzzle, cells):
    return keep_only(puzzle, set(CELLS) - set(cells))


def mistyped(givens, random):
    """A puzzle in which two givens are wrong."""
    puzzle = generating.solvable(givens, random)
    for cell in random.sample(given_cells(puzzle), 2):
        wrong_digits = [digit for digit in DIGITS if digit != puzzle[cell]]
        puzzle = with_digit(puzzle, cell, random.choice(wrong_digits))
    return puzzle


@slow
@settings(max_examples=15)
@given(puzzles(5, 50, generating.infeasible) | puzzles(2, 50, generating.clashing))
def test_a_conflict_is_infeasible_and_minimal(puzzle):
    conflict = cpmodel.explain(puzzle).conflict
    for row, column, digit in conflict:
        assert puzzle[9 * (row - 1) + (column - 1)] == digit
    cells = [member.cell for member in conflict]
    alone = keep_only(puzzle, cells)
    assert optimum(alone) == -1
    for cell in cells:
        assert optimum(without(alone, [cell])) > 0


def best_after_removing(count, puzzle, weights):
    """By trying every way to remove so many givens."""
    ways = combinations(given_cells(puzzle), count)
    return max(optimum(without(puzzle, cells), weights) for cells in ways)


@slow
@settings(max_examples=20)
@given(puzzles(45, 60, mistyped) | puzzles(24, 40, generating.infeasible), any_weights())
def test_a_repair_is_the_smallest_and_then_the_best(puzzle, weights):
    why = cpmodel.explain(puzzle, weights)
    removed = [member.cell for member in why.repair]
    assert why.repaired.puzzle == without(puzzle, removed)
    assert why.repaired.score >= 0
    assert why.repaired.score == best_after_removing(len(removed), puzzle, weights)
    for fewer in range(len(removed)):
        assert best_after_removing(fewer, puzzle, weights) == -1


def bound_from(prices, puzzle, weights):
    """The formula of docs/model.md, written out afresh."""
    price = [*prices.rows, *prices.columns, *prices.boxes]
    bound = sum(map(sum, price))
    for cell in CELLS:
        net_value = {}
        for digit in DIGITS:
            paid = sum(price[unit][digit - 1] for unit in UNITS_OF[cell])
            net_value[digit] = weights[cell] * digit - paid
        if puzzle[cell]:
            bound += net_value[puzzle[cell]]
        else:
            bound += max(net_value.values())
    return bound


def test_the_prices_of_the_example_prove_its_bound():
    assert_prices_prove_the_bound(example("puzzle")[0], TARGET)


@slow
@given(puzzles(0, 45), any_weights() | any_weights([6, 7, 8]))
def test_the_prices_of_any_puzzle_prove_its_bound(puzzle, weights):
    assert_prices_prove_the_bound(puzzle, weights)


def assert_prices_prove_the_bound(puzzle, weights):
    why = cpmodel.explain(puzzle, weights)
    bound = bound_from(why.prices, puzzle, weights)
    assert why.relaxation == pytest.approx(bound, abs=TOLERANCE)
    assert why.price_bound == pytest.approx(bound, abs=TOLERANCE)

    assert sum(why.rings) == why.result.score
    assert why.result.score <= why.relaxation + TOLERANCE
    assert why.relaxation <= why.candidate_bound + TOLERANCE

    assert set(why.fractional).isdisjoint(given_cells(puzzle))
    if not why.fractional:
        assert why.relaxation == pytest.approx(why.result.score, abs=TOLERANCE)


@slow
@given(puzzles(33, 42))
def test_an_optimum_is_called_unique_only_if_brute_force_agrees(puzzle):
    why = cpmodel.explain(puzzle)
    best = best_of_all(puzzle, TARGET)
    optima = [grid for grid in completions(puzzle) if cpmodel.score(grid) == best]
    assert why.unique == (len(optima) == 1)
    if why.unique:
        assert why.second is None
    else:
        assert why.second in optima
        assert why.second != why.result.solution


# No solver of ours can be made to lie, so these put a liar in its place.
@pytest.mark.parametrize(
    ("function", "lie", "claim"),
    [
        ("find_conflict", lambda puzzle, _: given_cells(puzzle), "the conflict is minimal"),
        ("find_conflict", lambda puzzle, _: given_cells(puzzle)[:3], "the conflict is infeasible"),
        ("find_repair", lambda *_: generating.full_grid(Random(0)), "the repair has the score"),
    ],
)
def test_the_search_catches_a_false_explanation(monkeypatch, function, lie, claim):
    monkeypatch.setattr(explaining, function, lie)
    with pytest.raises(cpmodel.CrossCheckError, match=claim):
        cpmodel.explain(INFEASIBLE)


def no_prices(puzzle, weights):
    return relax(puzzle, weights)._replace(prices=((0.0,) * 9,) * 27)


@pytest.mark.parametrize(
    ("function", "lie", "claim"),
    [
        ("relax", lambda *_: None, "the relaxation has a solution"),
        ("relax", no_prices, "the duals give the relaxation's value"),
        ("find_second", lambda puzzle, weights, first, _: first, "a second completion"),
        ("find_second", lambda *_: generating.full_grid(Random(0)), "a second completion"),
    ],
)
def test_arithmetic_catches_a_false_explanation(monkeypatch, function, lie, claim):
    monkeypatch.setattr(explaining, function, lie)
    with pytest.raises(cpmodel.CrossCheckError, match=claim):
        cpmodel.explain(example("puzzle")[0])


@pytest.mark.parametrize("weight", [0, 1, 1000])
def test_under_equal_weights_every_completion_ties(weight):
    (puzzle,) = cpmodel.generate(givens=30)
    assert cpmodel.explain(puzzle, (weight,) * 81).unique is False


def explained_as_json(capsys, puzzle):
    assert main(["explain", "--format=json", to_line(puzzle)]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_for_no_completion_has_the_conflict_and_the_repair(capsys):
    data = explained_as_json(capsys, INFEASIBLE)
    assert data["score"] == -1
    assert len(data["runs"]) == 2
    assert data["repair"] == [{"row": 2, "column": 3, "digit": 8}]
    assert data["repair"][0] in data["conflict"]
    assert "prices" not in data


def test_json_for_a_score_has_the_relaxation_and_the_prices(capsys):
    data = explained_as_json(capsys, EMPTY)
    assert data["relaxation"] == pytest.approx(2906)
    assert "conflict" not in data
    for kind in ("rows", "columns", "boxes"):
        assert [len(unit) for unit in data["prices"][kind]] == [9] * 9


def test_the_report_has_a_section_for_each_reason(capsys):
    for name in ("clash", "infeasible", "puzzle", "easy", "empty"):
        assert main(["explain", str(DATA / f"{name}.txt")]) == 0
    text = " ".join(capsys.readouterr().out.split())
    for part in (
        "These 2 givens cannot hold together: r",
        "Remove r2c3=8",
        "the prices alone prove it",
        "A second optimal completion",
        "the only optimum",
    ):
        assert part in text


def test_with_no_time_explain_gives_no_reasons_and_exit_code_3(capsys):
    assert main(["explain", str(DATA / "puzzle.txt"), "--time-limit=0", "--format=json"]) == 3
    assert json.loads(capsys.readouterr().out)["relaxation"] is None


def test_what_was_found_in_time_is_kept(monkeypatch, capsys):
    def too_slow(*_):
        raise TimeoutError

    monkeypatch.setattr(explaining, "find_repair", too_slow)
    assert main(["explain", to_line(INFEASIBLE)]) == 3
    out = capsys.readouterr().out
    assert "The conflict" in out
    assert "The repair" not in out
    assert "Time ran out" in out


@slow
@posix_only
def test_ctrl_c_ends_explain_with_one_line():
    with start("explain", "--format=json") as process:
        print(
            f"{to_line(INFEASIBLE)}\n" + f"puzzle: {SCRAMBLED}\n" * 100,
            file=process.stdin,
            flush=True,
        )
        process.stdout.readline()  # the first answer: it has started, and has slow ones to come
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    assert errors == "cpmodel: interrupted\n"
    assert process.returncode == 130


@needs_reference
@pytest.mark.parametrize("path", ["noip", "puzzles/traps.txt"])
def test_every_reference_puzzle_is_explained_completely(path):
    for record in cpmodel.read_puzzles(REFERENCE / path):
        assert cpmodel.explain(record.puzzle).complete, record.name
