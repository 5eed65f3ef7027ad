"""A solver of one's own: timed as ours are, judged by ours, and harmless when it misbehaves."""

import json
import signal
import subprocess
import sys
import threading

import pytest
from in_process import run_here
from support import ROOT, eventually, example, posix_only, run, running, slow, start

import cpmodel
from cpmodel import Solver
from cpmodel.solving.solvers import as_runners

PUZZLE, ANSWER = example("puzzle")
INFEASIBLE = example("infeasible")[0]
MINE = ROOT / "docs/mine.py"

SEARCHES = """\
import os, subprocess, sys, time
import cpmodel
def search(puzzle, weights): return cpmodel.solve(puzzle, "dfs", weights).solution
def prints(puzzle, weights): os.write(1, b"noise" * 99999); return search(puzzle, weights)
def bare(puzzle, weights): return cpmodel.solve(puzzle, "dfs", weights).score
def first(puzzle, weights): return search(puzzle, [0] * 81)
def denies(puzzle, weights): return None
def boasts(puzzle, weights): return 3000
def idles(puzzle, weights): return puzzle
def repeats(puzzle, weights): return [given or 1 for given in puzzle]
def chats(puzzle, weights): return "done"
def raises(puzzle, weights): return 1 / 0
def exits(puzzle, weights): sys.exit(0)
def vanishes(puzzle, weights): os._exit(0)
def asks(puzzle, weights): return input()
def hangs(puzzle, weights):
    if puzzle.count(0) > 50:
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with open(__file__ + ".pids", "a") as file: print(os.getpid(), child.pid, file=file)
        time.sleep(600)
    return search(puzzle, weights)
if __name__ == "__main__": sys.exit("a main block is not run")
"""


@pytest.fixture
def searches(tmp_path):
    (tmp_path / "s.py").write_text(SEARCHES)
    return tmp_path / "s.py"


def none_left(searches):
    pids = searches.with_suffix(".py.pids").read_text().split()
    return pids and not any(running(pid=int(pid)) for pid in pids)


@pytest.mark.parametrize(
    ("function", "verdict", "reason"),
    [
        ("search", "AC", None),
        pytest.param("prints", "AC", None, marks=slow),
        ("bare", "AC", None),
        ("first", "WA", f"but the answer is {ANSWER}"),
        pytest.param("denies", "WA", f"it answered -1, but the answer is {ANSWER}", marks=slow),
        pytest.param("boasts", "WA", "it answered 3000", marks=slow),
        ("idles", "WA", "not a completion: r1c1 holds 0"),
        pytest.param("repeats", "WA", "not a completion: row 1 holds 1 twice", marks=slow),
        ("chats", "WA", "it returned 'done'"),
        ("raises", "RE", "s.py:12: ZeroDivisionError"),
        pytest.param("exits", "RE", "s.py:13: it called exit(0)", marks=slow),
        ("vanishes", "RE", "exit code 0"),
        pytest.param("asks", "RE", "s.py:15: EOFError", marks=slow),
    ],
)
def test_a_function_that_misbehaves_costs_only_its_own_row(
    searches, capfd, function, verdict, reason
):
    own, ours = cpmodel.compare(PUZZLE, [f"{searches}:{function}", "dfs"], repeats=1).rows
    assert own["verdict"] == verdict
    if verdict == "AC":
        assert own["status"] == "optimal"
        assert own["reason"] is None
    else:
        assert own["status"] != "optimal"
        assert reason in own["reason"]
    assert ours["score"] == ANSWER
    assert ours["verdict"] is None
    assert capfd.readouterr() == ("", "")


@slow
@posix_only
def test_a_function_that_hangs_is_stopped_and_starts_afresh(searches):
    rows = cpmodel.compare([PUZZLE, example("easy")[0]], f"{searches}:hangs", time_limit=1).rows
    assert [row["verdict"] for row in rows] == ["TLE", "AC", "AC", "AC"]
    eventually(lambda: none_left(searches))


@slow
@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, 9])
@pytest.mark.parametrize("command", [["compare", "--time-limit=500"], ["solve", "--jobs=2"]])
def test_no_worker_outlives_the_command(searches, command, number):
    with start(*command, "data/puzzle.txt", f"--solver={searches}:hangs") as process:
        pids = searches.with_suffix(".py.pids")
        eventually(lambda: pids.exists() and pids.read_text())
        process.send_signal(number)
    eventually(lambda: none_left(searches))


def test_a_file_that_does_not_parse_gets_re_with_its_line(tmp_path):
    (tmp_path / "a+b,c.py").write_text("\ndef build(:\n")
    (row,) = cpmodel.compare(PUZZLE, tmp_path / "a+b,c.py").rows
    assert row["verdict"] == "RE"
    assert "a+b,c.py:2: SyntaxError" in row["reason"]


@pytest.mark.parametrize("function", ["first", "bare", "raises"])
@pytest.mark.parametrize("company", ["", pytest.param(",dfs", marks=slow)])
def test_solve_names_the_function_that_was_wrong(searches, function, company):
    done = run_here("solve", "data/puzzle.txt", f"--solver={searches}:{function}{company}")
    assert (done.returncode, done.stdout) == (1, "error\n")
    assert f"s.py:{function}: " in done.stderr
    assert "report" not in done.stderr


def test_solve_confirms_a_lone_function_and_keeps_its_prints_apart(searches):
    done = run("solve", "data/puzzle.txt", "data/infeasible.txt", f"--solver={searches}:prints")
    assert (done.returncode, done.stdout, done.stderr[:5]) == (0, f"{ANSWER}\n-1\n", "noise")
    result = cpmodel.solve(PUZZLE, searches)
    assert len(result.runs) == 1
    assert result.cross_checked
    assert result.referee.score == ANSWER


def test_in_solve_a_time_out_is_not_an_answer(searches):
    assert cpmodel.solve(PUZZLE, f"{searches}:hangs", time_limit=0.2).status == "unknown"


@slow
def test_a_function_may_come_from_a_script_with_no_main_block(tmp_path):
    (tmp_path / "script.py").write_text(
        "import cpmodel\n"
        "def mine(puzzle, weights):\n"
        "    return LATER[1]\n"
        "LATER = []\n"
        "rows = cpmodel.compare('.' * 81, [mine, lambda *_: 2906, lambda *_: 0], repeats=1).rows\n"
        "print(*((row['solver'], row['verdict']) for row in rows), rows[0]['reason'])\n"
    )
    out = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
    assert out.startswith("('mine', 'RE') ('<lambda>', 'AC') ('<lambda> (3)', 'WA')")
    assert "script.py:3: IndexError" in out


@slow
def test_a_copy_of_a_formulation_searches_as_it_does():
    seeded = [f"{name}+linearization_level=0+random_seed=3" for name in ("cp:integer", MINE)]
    comparison = cpmodel.compare([PUZZLE, INFEASIBLE], ["cp:integer", MINE, *seeded], repeats=1)
    ours, own, ours_seeded, own_seeded = (row["nodes"] for row in comparison.rows[:4])
    assert ours == own != ours_seeded == own_seeded
    assert comparison.rows[1]["build_seconds"] > 0
    assert comparison.rows[5]["verdict"] == "AC"
    assert "tuned parameters, but linearization_level=0" in " ".join(repr(comparison).split())


@slow
@pytest.mark.parametrize(
    ("objective", "verdict"),
    [
        (lambda model, total: model.minimize(-total), "AC"),
        (lambda model, total: model.maximize(total * 0.001), "AC"),
        (lambda model, total: model.minimize(total), "WA"),
        (lambda model, total: model.clear_objective(), "WA"),
        (lambda model, total: model, "WA"),
        (lambda model, total: (model, [[total] * 9] * 9), "WA"),
        (lambda model, total: cpmodel.cp.build_model(PUZZLE), "WA"),
    ],
)
def test_a_model_is_judged_by_its_completion(objective, verdict):
    from cpmodel.cp import formulations

    def build(puzzle, weights):
        model, cells = formulations.integer(puzzle, weights)
        return objective(model, sum(w * cell for w, cell in zip(weights, cells))) or (model, cells)

    assert cpmodel.compare(PUZZLE, build, repeats=1).rows[0]["verdict"] == verdict


def test_a_gap_limit_is_not_a_proof():
    result = cpmodel.solve(example("sparse")[0], "cp:untuned+relative_gap_limit=0.9")
    assert result.status == "feasible"
    assert result.score < result.bound


@pytest.mark.parametrize(
    ("solver", "cause"),
    [
        ("cp+num_worker=2", "did you mean num_workers"),
        ("cp+seed=2", "did you mean random_seed"),
        ("cp+num_workers=two", "a whole number"),
        ("cp+num_workers=-1", "should be in"),
        ("cp+random_seed=99999999999", "cannot take"),
        ("cp+cp_model_presolve=maybe", "true or false"),
        ("cp+search_branching=best", "FIXED_SEARCH"),
        ("cp+num_workers", "as in cp[+]num_workers=8"),
        ("dfs+num_workers=2", "does not use it"),
        ("dfs+untuned", "does not use it"),
        ("cp+untunde", "or cp[+]untuned"),
        (Solver("cp", tuned="no"), "True or False"),
        (Solver(lambda *_: None, tuned=False), "returns no .model, cells."),
        (Solver("cp", parameters={"num_workers": 1.5}), "a whole number"),
        (Solver(lambda *_: None, parameters={"num_workers": 2}), "returns no .model, cells."),
        ([Solver("cp", "a"), Solver("dfs", "a")], "two solvers are called"),
        ("missing.py", "no such file"),
        pytest.param(f"{MINE}:other", "defines no function other", marks=slow),
        (lambda *_, lock=threading.Lock(): None, "cannot be sent"),  # noqa: B008
        (5, "a solver is a name"),
    ],
)
def test_a_solver_that_is_named_wrongly_is_refused_with_the_cause(solver, cause):
    with pytest.raises(cpmodel.InputError, match=cause):
        cpmodel.compare(PUZZLE, solver)


def test_cp_sat_parameters_of_every_type_are_accepted(capfd):
    written = "cp+cp_model_presolve=True+search_branching=lp_search+absolute_gap_limit=0.0"
    others = {"num_search_workers": 2, "subsolvers": ["max_lp"], "log_search_progress": True}
    assert cpmodel.solve(PUZZLE, Solver(written, parameters=others)).score == ANSWER
    assert capfd.readouterr().out == ""


@slow
def test_a_file_that_never_finishes_loading_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr("cpmodel.solving.own.LOADING_SECONDS", 0.5)  # or the test would take 15 s
    (tmp_path / "top.py").write_text("import time; time.sleep(600)")
    with pytest.raises(cpmodel.SolverError, match="TLE: its file never finished loading"):
        cpmodel.solve(PUZZLE, tmp_path / "top.py", time_limit=0.1)


def test_a_users_model_is_solved_as_our_own_is():
    assert nodes(MINE) == nodes("cp:integer")


def nodes(solver):
    (run,) = cpmodel.solve(PUZZLE, solver).runs
    return run.nodes


def test_untuned_is_what_cp_untuned_runs_with():
    assert nodes("cp:boolean+untuned") == nodes("cp:untuned")
    assert nodes(Solver("cp:boolean", tuned=False)) == nodes("cp:untuned")
    assert nodes("cp:boolean") != nodes("cp:untuned")


@slow
def test_a_model_of_ones_own_can_be_untuned():
    assert nodes(f"{MINE}:build+untuned") == nodes("cp:integer+untuned")
    assert nodes(f"{MINE}+untuned") != nodes(MINE)


@pytest.mark.parametrize(
    "solver",
    [
        "cp+untuned+random_seed=3",
        "cp+random_seed=3+untuned",
        Solver("cp+random_seed=3", tuned=False),
        Solver("cp+untuned", parameters={"random_seed": 3}, tuned=False),
    ],
)
def test_parameters_go_over_the_defaults_in_any_order(solver):
    (runner,) = as_runners(solver)
    assert runner.parameters == {"num_workers": 1, "random_seed": 3}
    assert sorted(runner.name.split("+")) == ["cp", "random_seed=3", "untuned"]


@slow
def test_a_file_may_have_untuned_in_its_name(tmp_path):
    (tmp_path / "a+untuned+b.py").write_text(MINE.read_text())
    assert nodes(tmp_path / "a+untuned+b.py") == nodes("cp:integer")


@slow
def test_a_solver_may_be_a_notebook(tmp_path):
    sources = ["%matplotlib inline", "open('missing.txt')", MINE.read_text()]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    (tmp_path / "mine.ipynb").write_text(json.dumps({"nbformat": 4, "cells": cells}))
    assert nodes(tmp_path / "mine.ipynb") == nodes("cp:integer")
