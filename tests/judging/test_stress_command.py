"""`cpmodel stress`, against programs with known faults."""

import re
import shutil
import signal
import subprocess
import sys

import pytest
from in_process import run_here
from support import (
    REFERENCE,
    ROOT,
    eventually,
    needs_reference,
    posix_only,
    run,
    running,
    slow,
    start,
)

import cpmodel
from cpmodel.grid import find_clash

CONTESTANT = [sys.executable, ROOT / "tests/contestant.py"]
KINDS = ["contest", "infeasible", "full", "clashing"]
ALL_ACCEPTED = dict.fromkeys(KINDS, "AC")
ONE_QUICK_CASE = ("--kinds=full", "--cases=1")


def stress(tmp_path, *fault, options=ONE_QUICK_CASE):
    """The time limit is ample, unless the options give another."""
    out = tmp_path / "out"
    return run_here("stress", "--out", out, "--time-limit=30", *options, "--", *CONTESTANT, *fault)


def saved_puzzle(tmp_path):
    """The one case that was saved, whose answer file must be right."""
    (case,) = (tmp_path / "out").glob("*.in")
    puzzle = cpmodel.parse(case.read_text())
    assert int(case.with_suffix(".out").read_text()) == cpmodel.solve(puzzle).score
    return puzzle


def verdicts(done):
    """Each kind's, from the table."""
    return dict(re.findall(rf"(?m)^({'|'.join(KINDS)}) +([A-Z]+)", done.stdout))


def last_line(done):
    return done.stdout.splitlines()[-1]


def test_a_correct_program_passes_the_stress_test(tmp_path):
    done = stress(tmp_path, "none", options=["--cases=5"])
    assert done.returncode == 0
    assert last_line(done).startswith("AC on 5 cases.")
    assert verdicts(done) == ALL_ACCEPTED
    assert not (tmp_path / "out").exists()


def test_a_failure_ends_only_its_kind_and_is_shrunk(tmp_path):
    done = stress(tmp_path, "crashes", options=["--cases=4"])
    assert done.returncode == 1
    assert "RE: it ended with exit code 1, saying 'no move left'. The right" in done.stdout
    assert "no such case" not in done.stdout
    assert verdicts(done) == ALL_ACCEPTED | {"infeasible": "RE"}
    assert last_line(done) == "Failed on infeasible cases."
    assert saved_puzzle(tmp_path).count(0) <= 3


@slow
def test_a_failure_that_the_contest_would_miss_is_called_so(tmp_path):
    done = stress(tmp_path, "trusts the givens", options=["--cases=4"])
    assert done.returncode == 1
    assert "The contest has no such case" in done.stdout
    assert verdicts(done) == ALL_ACCEPTED | {"clashing": "WA"}
    assert last_line(done) == "Failed on clashing cases. It passed every kind that the contest has."
    assert saved_puzzle(tmp_path).count(0) <= 3


@slow
@pytest.mark.parametrize("narrower", ["--kinds=contest,clashing", "--min-givens=60"])
def test_the_contest_is_not_called_passed_unless_all_of_it_was_tried(tmp_path, narrower):
    done = stress(tmp_path, "trusts the givens", options=["--cases=4", narrower])
    assert last_line(done) == "Failed on clashing cases."


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("chatty", "WA: it wrote 'The answer is 2"),
        pytest.param("separator", "\\x1c', which is not one whole number", marks=slow),
        pytest.param("floods", "RE: it flooded its output", marks=slow),
        pytest.param("files", "--io sudoku.in,sudoku.out", marks=slow),
    ],
)
def test_stress_names_the_fault_in_a_programs_output(tmp_path, fault, message):
    done = stress(tmp_path, fault)
    assert done.returncode == 1
    assert message in done.stdout
    assert ("--io" in done.stdout) == (fault == "files")


def test_with_io_a_program_may_use_the_streams_instead(tmp_path):
    done = stress(tmp_path, "none", options=["--cases=1", "--io=a.in,a.out"])
    assert done.returncode == 0
    assert "not the files of --io" in done.stdout


@slow
def test_with_io_a_relative_path_in_the_command_still_works(tmp_path):
    shutil.copy(ROOT / "tests/contestant.py", tmp_path)
    options = ["--cases=3", "--time-limit=30", "--io", "sudoku.in,sudoku.out"]
    done = run_here(
        "stress", *options, "--", sys.executable, "contestant.py", "files", cwd=tmp_path
    )
    assert done.returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["contestant.py"]


@posix_only
@pytest.mark.parametrize(
    ("shell", "script", "cause"),
    [
        ([], b"#!/bin/sh\r\necho 1\r\n", "CRLF"),
        (["sh"], b"read a\r\necho 1\r\n", "CRLF"),
        ([], b"int main() {}\n", "cannot be run: Exec format error"),
    ],
)
def test_a_script_that_cannot_run_is_refused_with_the_cause(tmp_path, shell, script, cause):
    path = tmp_path / "script"
    path.write_bytes(script)
    path.chmod(0o755)
    done = run_here("stress", "--", *shell, path)
    assert done.returncode == 2
    (complaint,) = done.stderr.splitlines()
    assert cause in complaint


@slow
def test_a_failure_does_not_replace_an_earlier_one(tmp_path):
    stress(tmp_path, "chatty")
    stress(tmp_path, "chatty")
    assert len(list((tmp_path / "out").iterdir())) == 4


@slow
@posix_only
@pytest.mark.parametrize(("fault", "verdict"), [("hangs", "TLE"), ("leaves a child", "AC")])
def test_stress_leaves_no_child_of_the_program_running(tmp_path, fault, verdict):
    pid_file = tmp_path / "pid"
    done = stress(tmp_path, fault, pid_file, options=["--time-limit=1", *ONE_QUICK_CASE])
    assert verdicts(done) == {"full": verdict}
    eventually(lambda: not running(pid=int(pid_file.read_text())))


@slow
@posix_only
@pytest.mark.parametrize(
    ("name", "exit_code"),
    [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129), ("SIGQUIT", 131), ("SIGKILL", -9)],
)
def test_a_signal_stops_the_program_too(tmp_path, monkeypatch, name, exit_code):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # SIGKILL leaves the temporary folders behind
    pid_file = tmp_path / "pid"
    with start("stress", "--time-limit=500", "--", *CONTESTANT, "hangs", pid_file) as process:
        eventually(lambda: pid_file.exists() and pid_file.read_text())
        process.send_signal(signal.Signals[name])
        assert process.wait(30) == exit_code
    eventually(lambda: not running(pid=int(pid_file.read_text())))


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--", "no-such-program"],
        ["--io", "../x", "--", "ls"],
        ["--kinds=hard", "--", "ls"],
        ["--kinds=infeasible", "--min-givens=80", "--", "ls"],
    ],
)
def test_bad_usage_of_stress_gets_one_line(arguments):
    done = run_here("stress", *arguments)
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1


@needs_reference
@pytest.mark.skipif(not shutil.which("c++"), reason="no C++ compiler")
def test_the_published_search_is_wrong_on_clashing_givens(tmp_path):
    program = tmp_path / "search"
    subprocess.run(["c++", "-O2", "-o", program, REFERENCE / "original/search.cpp"], check=True)
    done = run("stress", "--out", tmp_path / "out", "--", program)
    assert done.returncode == 1
    assert verdicts(done) == ALL_ACCEPTED | {"clashing": "WA"}
    assert last_line(done).endswith("It passed every kind that the contest has.")
    assert find_clash(saved_puzzle(tmp_path))
