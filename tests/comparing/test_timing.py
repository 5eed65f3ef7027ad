"""`compare` runs everybody fairly, checks every answer, and keeps a row for every run."""

import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace

import numpy
import pandas
import pytest
from support import DATA, example, posix_only, slow

import cpmodel
from cpmodel.cli import main
from cpmodel.comparing.measuring import sweep
from cpmodel.comparing.measuring.timed_solvers import EASY
from cpmodel.comparing.results import measurements_of
from cpmodel.grid import to_line
from cpmodel.solving.builtin import CpRunner, DfsRunner

PUZZLE, ANSWER = example("puzzle")
EMPTY = (0,) * 81
NINE_NAMES = [f"puzzle {number}" for number in range(1, 10)]


@pytest.fixture
def calls(monkeypatch):
    """The searches' names as they are run, after the warm-up. Each run is said to take 0.5 s to
    build, and then the next of 1, 2, 4, 8... s."""
    honest_run = DfsRunner.run
    called = []

    def timed_run(runner, puzzle, *rest):
        run = honest_run(runner, puzzle, *rest)
        if puzzle == EASY:
            return run
        search_seconds = 2 ** len(called)
        called.append(runner.name)
        return replace(run, build_seconds=0.5, search_seconds=search_seconds)

    monkeypatch.setattr(DfsRunner, "run", timed_run)
    return called


def test_each_round_has_everybody_once_and_nobody_always_goes_first(calls):
    cpmodel.compare(PUZZLE, "dfs,dfs:bound", repeats=60)
    rounds = Counter(zip(calls[0::2], calls[1::2]))
    assert set(rounds) == {("dfs", "dfs:bound"), ("dfs:bound", "dfs")}
    assert min(rounds.values()) >= 20


def test_every_repeat_has_a_row_with_the_spread(calls):
    comparison = cpmodel.compare(PUZZLE, "dfs")
    assert [row["seconds"] for row in comparison.rows] == [1.5, 2.5, 4.5]
    assert [row["spread_seconds"] for row in comparison.rows] == [3, 3, 3]


def test_a_time_out_is_not_repeated_and_gets_its_answer_from_the_referee(calls):
    easy, _ = example("easy")
    comparison = cpmodel.compare([EMPTY, easy], "dfs:classic", time_limit=0.1)
    assert calls == ["dfs:classic", "dfs", "dfs:classic", "dfs", "dfs:classic", "dfs:classic"]
    assert comparison.rows[0]["answer"] == 2906  # from the referee


@pytest.mark.parametrize("honest_runs", [1, 2], ids=["at first", "on a later repeat"])
def test_a_lone_solver_that_lies_is_caught(monkeypatch, capsys, honest_runs):
    honest_run = CpRunner.run
    runs = []

    def lying_run(*arguments):
        runs.append(honest_run(*arguments))
        if len(runs) <= honest_runs:  # the first is the warm-up
            return runs[-1]
        status = cpmodel.Status.INFEASIBLE
        return replace(runs[-1], status=status, score=-1, solution=None, bound=None)

    monkeypatch.setattr(CpRunner, "run", lying_run)
    assert main(["compare", to_line(PUZZLE), "--solver=cp"]) == 4
    assert "cp says that there is no completion" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("puzzles", "names"),
    [
        (PUZZLE, ["puzzle 1"]),
        (numpy.reshape(PUZZLE, (9, 9)), ["puzzle 1"]),
        (pandas.DataFrame({"puzzle": [to_line(PUZZLE)]}), ["puzzle 1"]),
        ([to_line(PUZZLE)] * 9, NINE_NAMES),
        (numpy.array([PUZZLE] * 9), NINE_NAMES),
        ({"mine": PUZZLE}, ["mine"]),
        (DATA / "puzzle.txt", [str(DATA / "puzzle.txt")]),
        ([cpmodel.Record("same", PUZZLE)] * 2, ["same", "same"]),
    ],
)
def test_compare_takes_puzzles_in_any_container(puzzles, names):
    measured = measurements_of(cpmodel.compare(puzzles, "dfs", repeats=2))
    assert [puzzle.name for puzzle in measured.puzzles] == names
    assert {row.score for row in measured.all_rows()} == {ANSWER}


@pytest.mark.parametrize(
    "bad", [{"puzzles": []}, {"puzzles": None}, {"repeats": 0}, {"repeats": "3"}]
)
def test_compare_refuses_bad_arguments(bad):
    arguments = {"puzzles": [PUZZLE], **bad}
    with pytest.raises(cpmodel.InputError):
        cpmodel.compare(**arguments)


def test_rows_are_dicts_with_the_released_keys_in_order():
    released = """name solver status score bound nodes build_seconds search_seconds seconds verdict
        spread_seconds answer reason cpu_seconds memory_mb puzzle givens repeat"""
    rows = cpmodel.compare(PUZZLE, "dfs").rows
    assert type(rows[0]) is dict
    assert list(rows[0]) == released.split()
    assert [(row["givens"], row["repeat"]) for row in rows] == [(26, 1), (26, 2), (26, 3)]


def test_a_key_that_the_user_adds_to_the_rows_does_no_harm():
    comparison = cpmodel.compare(PUZZLE, "dfs")
    before = repr(comparison)
    comparison.rows[0]["mine"] = 1
    assert repr(comparison) == before


def test_a_search_is_not_charged_for_the_work_around_it(monkeypatch):
    honest_run = DfsRunner.run

    def slow_runner(*arguments):
        sum(range(10**5))
        return honest_run(*arguments)

    monkeypatch.setattr(DfsRunner, "run", slow_runner)
    for row in cpmodel.compare(PUZZLE, "dfs").rows:
        assert 0 < row["cpu_seconds"] <= row["seconds"]


# For each line that it reads, it uses 3 ms of CPU time, which is less than the system's tick.
HELPER = """
import sys, time
for line in sys.stdin:
    end = time.process_time() + 0.003
    while time.process_time() < end: pass
    print(flush=True)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count in ticks")
def test_a_function_is_charged_for_a_child_that_is_still_running():
    helpers = []

    def delegates(puzzle, weights):
        if not helpers:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            helpers.append(subprocess.Popen([sys.executable, "-c", HELPER], **pipes))
        helpers[0].stdin.write(b"\n")
        helpers[0].stdout.readline()
        return ANSWER

    rows = cpmodel.compare(PUZZLE, delegates, repeats=5).rows
    assert all(0.003 <= row["cpu_seconds"] < 0.009 for row in rows)


@posix_only
def test_a_function_is_charged_for_a_child_that_has_ended():
    def delegates(puzzle, weights):
        subprocess.run([sys.executable, "-S", "-c", HELPER], input=b"\n" * 10)
        return ANSWER

    (row,) = cpmodel.compare(PUZZLE, delegates, repeats=1).rows
    assert row["cpu_seconds"] >= 0.03


@slow
def test_a_function_that_sleeps_has_little_cpu_time_and_gets_a_warning():
    def sleeper(puzzle, weights):
        time.sleep(0.2)
        return ANSWER

    comparison = cpmodel.compare(PUZZLE, [sleeper, "dfs"], repeats=1)
    assert comparison.rows[0]["cpu_seconds"] < 0.02
    assert "If it waits for something" in " ".join(repr(comparison).split())


@slow
def test_a_function_that_caches_its_results_is_not_compared():
    memory = {}

    def cached(puzzle, weights):
        if puzzle not in memory:
            memory[puzzle] = cpmodel.solve(puzzle, "dfs:classic").solution
            sum(range(10**6))
        return memory[puzzle]

    assert "cached is not compared" in repr(cpmodel.compare(PUZZLE, [cached, "dfs"], repeats=2))


def test_every_puzzle_of_a_sweep_is_cut_from_a_grid_of_its_own():
    puzzles = [record.puzzle for record in sweep.puzzles([80, 81, 79, 80], count=3)]
    assert [81 - puzzle.count(0) for puzzle in puzzles] == [79] * 3 + [80] * 3 + [81] * 3
    assert len({cpmodel.solve(puzzle, "dfs").solution for puzzle in puzzles}) == 9
