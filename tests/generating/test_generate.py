"""Generated puzzles: repeatable, and what they claim to be."""

import hashlib
import re
import shutil
import subprocess

import pytest
from support import ROOT, example, run, slow

import cpmodel
from cpmodel.cli import main
from cpmodel.generating.contest import FEWEST_GIVENS, PATTERNS
from cpmodel.grid import find_clash, to_line, to_rows


@pytest.mark.parametrize("givens", [0, 1, 17, 30, 80, 81])
def test_a_solvable_puzzle_has_its_givens_and_a_completion(givens):
    for puzzle in cpmodel.generate("solvable", givens, 3, seed=givens):
        assert puzzle.count(0) == 81 - givens
        assert cpmodel.solve(puzzle, "dfs").score > 0


def test_an_infeasible_puzzle_is_made_with_any_possible_number_of_givens():
    for givens in range(5, 80):
        (puzzle,) = cpmodel.generate("infeasible", givens, seed=givens)
        assert puzzle.count(0) == 81 - givens
        assert find_clash(puzzle) is None
        assert cpmodel.solve(puzzle).score == -1


def test_a_seed_always_gives_the_same_puzzles():
    lines = run("generate", "--givens", 26, "--seed", 2, "--count", 5).stdout.split()
    assert lines[0] == to_line(example("puzzle")[0])
    assert len(set(lines)) == 5


@pytest.mark.parametrize("givens", [0, 2, 4, 80, 81])
def test_an_impossible_request_is_refused(capsys, givens):
    assert main(["generate", "--kind=infeasible", f"--givens={givens}"]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "from 5 to 79 givens" in printed.err


def test_cases_for_a_judge_come_with_their_answers(tmp_path):
    folder = tmp_path / "cases"
    assert main(["generate", "--count=3", f"--out={folder}"]) == 0
    files = sorted(folder.iterdir())
    assert [path.suffix for path in files] == [".in", ".out"] * 3
    assert run("solve", "--solver=dfs", files[0]).stdout == files[1].read_text()


def test_cases_for_a_judge_overwrite_nothing(tmp_path):
    last_answer = tmp_path / "solvable-30-seed0-003.out"
    last_answer.write_text("mine")
    assert main(["generate", "--count=3", f"--out={tmp_path}"]) == 2
    assert list(tmp_path.iterdir()) == [last_answer]
    assert last_answer.read_text() == "mine"


def test_a_list_of_givens_is_a_call_for_each(tmp_path):
    with_30 = list(cpmodel.generate(givens=30, count=2, seed=7))
    with_24 = list(cpmodel.generate(givens=24, count=2, seed=7))
    assert list(cpmodel.generate(givens=[30, 24], count=2, seed=7)) == with_30 + with_24

    main(["generate", "--givens=30,24", "--count=2", "--seed=7", f"--out={tmp_path}"])
    in_order_of_name = [record.puzzle for record in cpmodel.read_puzzles(tmp_path)]
    assert in_order_of_name == with_24 + with_30


def test_a_bad_argument_is_refused_before_any_puzzle_is_asked_for():
    with pytest.raises(cpmodel.InputError, match="from 24 to 30 givens"):
        cpmodel.generate("contest", givens=[30, 31])


def test_contest_cases_have_the_contests_mix():
    puzzles = list(cpmodel.generate("contest", count=20, seed=5))
    assert [81 - puzzle.count(0) for puzzle in puzzles] == [30] * 8 + [26] * 8 + [24] * 4
    assert len(set(puzzles)) == 20
    for puzzle in puzzles:
        assert cpmodel.solve(puzzle, "dfs").score > 0


def test_contest_cases_are_those_that_were_released():
    # tests/test_released.py does the same for the other kinds.
    puzzles = [
        *cpmodel.generate("contest", count=7, seed=1),
        *cpmodel.generate("contest", [24, 27, 30], count=3, seed=2),
    ]
    assert hashlib.sha256(repr(puzzles).encode()).hexdigest()[:16] == "e7abfdabf08b875b"


@slow
@pytest.mark.skipif(not shutil.which("c++"), reason="no C++ compiler")
def test_contest_cases_are_as_hard_as_the_contests_and_no_harder(tmp_path):
    counter = tmp_path / "count"
    subprocess.run(["c++", "-O2", "-o", counter, ROOT / "tests/generating/count.cpp"], check=True)
    hardest = {puzzle_of(pattern) for pattern in PATTERNS}
    for puzzle in [*hardest, *cpmodel.generate("contest", [24, 25, 26, 30], count=3)]:
        counted = subprocess.check_output([counter], input=to_rows(puzzle), text=True)
        completions, nodes_in_reading_order = map(int, counted.split())
        fewest, classic = cpmodel.solve(puzzle, "dfs:fewest,dfs:classic").runs
        # The contest's own reach 46,962 completions, and these nodes.
        assert completions <= 47_000
        assert fewest.nodes <= 1_001_006
        assert classic.nodes <= 5_204_439
        if puzzle.count(0) == 81 - FEWEST_GIVENS:
            assert completions > 38_000
            assert nodes_in_reading_order > 280_000_000


def puzzle_of(pattern):
    """A pattern's letters are its blanks."""
    return cpmodel.parse(re.sub("[a-i]", ".", pattern))
