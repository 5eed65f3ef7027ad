"""Generated puzzles: repeatable, and what they claim to be."""

import pytest
from support import example, run

import cpmodel
from cpmodel.grid import find_clash, to_line


@pytest.mark.parametrize("givens", [0, 1, 17, 30, 80, 81])
def test_solvable(givens):
    for puzzle in cpmodel.generate("solvable", givens, 3, seed=givens):
        assert puzzle.count(0) == 81 - givens
        assert cpmodel.solve(puzzle, "dfs").score > 0


def test_infeasible_with_any_possible_number_of_givens():
    for givens in range(5, 80):
        (puzzle,) = cpmodel.generate("infeasible", givens, seed=givens)
        assert (puzzle.count(0), find_clash(puzzle)) == (81 - givens, None)
        assert cpmodel.solve(puzzle).score == -1


def test_a_seed_always_gives_the_same_puzzles():
    lines = run("generate", "--givens", 26, "--seed", 2, "--count", 5).stdout.split()
    assert lines[0] == to_line(example("puzzle")[0])
    assert len(set(lines)) == 5


@pytest.mark.parametrize("givens", [0, 2, 4, 80, 81])
def test_an_impossible_request_is_refused(givens):
    done = run("generate", "--kind", "infeasible", "--givens", givens)
    assert (done.returncode, done.stdout) == (2, "")
    assert "from 5 to 79 givens" in done.stderr


def test_cases_for_a_judge_overwrite_nothing(tmp_path):
    command = ["generate", "--count", 3, "--out", tmp_path / "cases"]
    assert run(*command).returncode == 0
    first, *others = sorted((tmp_path / "cases").iterdir())
    assert [path.suffix for path in (first, *others)] == [".in", ".out"] * 3
    assert run("solve", first).stdout == others[0].read_text()
    first.unlink()
    others[0].unlink()
    others[-1].write_text("mine")
    assert run(*command).returncode == 2
    assert not first.exists() and others[-1].read_text() == "mine"
