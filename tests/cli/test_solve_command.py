"""`cpmodel solve`, end to end."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest
from in_process import run_here
from support import COMMAND, DATA, ROOT, eventually, example, posix_only, run, running, slow, start

import cpmodel
from cpmodel.grid import to_line, to_rows
from cpmodel.legality import is_completion

PUZZLE, ANSWER = example("puzzle")
LINE = to_line(PUZZLE)
EMPTY = "." * 81
COLLECTION = (DATA / "collection.txt").read_text()
ANSWERS = (DATA / "collection.out").read_text()


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["data/puzzle.txt"], ""),
        ([LINE], ""),
        ([LINE.replace(".", "-")], ""),
        (["--", LINE], ""),
        ([], to_rows(PUZZLE)),
        (["-"], LINE),
    ],
)
def test_solve_takes_a_file_an_argument_or_standard_input(arguments, stdin):
    done = run("solve", "--solver", "dfs", *arguments, stdin=stdin)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{ANSWER}\n", "")


def test_the_examples_have_the_answers_beside_them():
    done = run_here("solve", "data")
    answers = "".join(path.read_text() for path in sorted(DATA.glob("*.out")))
    assert (done.returncode, done.stdout, done.stderr) == (0, answers, "")


def test_solve_as_json_has_the_documented_keys():
    done = run_here("solve", "data/puzzle.txt", "--format", "json", "data/clash.txt", "missing.txt")
    solved, clash, missing = map(json.loads, done.stdout.splitlines())
    assert set(solved) == {"name", "puzzle", "solution", "status", "score", "bound", "runs"}
    assert solved["name"] == "data/puzzle.txt"
    assert solved["puzzle"] == LINE
    assert solved["status"] == "optimal"
    assert solved["score"] == solved["bound"] == ANSWER
    assert re.fullmatch(LINE, solved["solution"])
    assert [r["solver"] for r in solved["runs"]] == ["cp", "dfs"]
    times = {"build_seconds", "search_seconds", "seconds"}
    assert set(solved["runs"][0]) == {"solver", "status", "score", "bound", "nodes", *times}
    assert clash["status"] == "infeasible"
    assert clash["score"] == -1
    assert clash["solution"] is None
    assert clash["bound"] is None
    assert missing == {"name": "missing.txt", "error": "missing.txt: No such file or directory"}


def test_a_repeated_solver_option_adds_to_the_list_and_keeps_the_cross_check():
    done = run_here("solve", LINE, "--solver=cp", "--solver=dfs:fewest,dfs", "--format=text")
    assert "cp, dfs:fewest and dfs agree." in done.stdout


def test_solve_takes_other_weights_and_shows_the_log():
    done = run_here("solve", EMPTY, "--weights", "data/diagonals.weights", "--log")
    assert done.stdout == "685\n"
    assert "CP-SAT" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["missing.txt"], "", "missing.txt: No such file"),
        ([], "", "<stdin>: the input is empty"),
        ([LINE[:80]], "", "80 cells"),
        ([], "\n" + to_rows(PUZZLE).replace("0", "10", 1), "<stdin>:2: '10' in row 1"),
        ([LINE, "--time-limit", "-1"], "", "--time-limit: a time limit is 0 or more"),
        ([LINE, "--time-limit", "nan"], "", "--time-limit: a time limit is 0 or more"),
        ([LINE, "--solver", "magic"], "", "no solver is called 'magic'"),
        ([LINE, "--weights", "data/puzzle.out"], "", "data/puzzle.out:1: the weight of r1c1"),
        ([LINE, "--jobs", "0"], "", "--jobs: give a whole number"),
    ],
)
def test_bad_input_gets_one_line(arguments, stdin, message):
    done = run_here("solve", *arguments) if arguments else run("solve", stdin=stdin)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert done.stdout in ("", "error\n")


def test_solve_that_runs_out_of_time_says_unknown():
    endless = ["solve", EMPTY, "--solver", "dfs:fewest", "--time-limit", "0.1"]
    done = run_here(*endless)
    assert (done.returncode, done.stdout) == (3, "unknown\n")
    partial = json.loads(run_here(*endless, "--format", "json").stdout)
    assert (partial["status"], partial["bound"], len(partial["solution"])) == ("feasible", None, 81)
    assert "not proved" in run_here(*endless, "--format", "text").stdout
    assert run_here(*endless, "missing.txt").returncode == 2


def test_the_grid_format_prints_a_completion_or_the_answer():
    done = run_here("solve", "data/puzzle.txt", "data/clash.txt", "--format=grid", "--solver=dfs")
    grid, infeasible = done.stdout.split("\n\n")
    assert re.fullmatch(r"([1-9]( [1-9]){8}\n){9}", grid + "\n")
    assert infeasible == "-1\n"
    assert is_completion(cpmodel.parse(grid), PUZZLE)
    assert cpmodel.score(cpmodel.parse(grid)) == ANSWER
    late = run_here("solve", EMPTY, "--solver=dfs:fewest", "--time-limit=0.1", "--format=grid")
    assert (late.returncode, late.stdout) == (3, "unknown\n")


@pytest.mark.parametrize("word", ["data/puzzle.txt", "data", "missing.txt", LINE])
def test_a_puzzle_in_place_of_a_command_gets_a_hint(word):
    done = run_here(word)
    assert done.returncode == 2
    assert f"cpmodel solve {word}" in done.stderr


@slow
def test_version_and_help_are_printed():
    assert re.fullmatch(
        r"cpmodel \S+, OR-Tools 9\.15.*DFS (compiled|interpreted).*\n", run("--version").stdout
    )
    assert "cpmodel solve data/puzzle.txt" in run("solve", "--help").stdout
    assert run().returncode == run("slove").returncode == 2


@slow
def test_the_board_is_readable_without_colour_or_unicode():
    text = run(
        "solve",
        "data/puzzle.txt",
        "data/clash.txt",
        "--format=text",
        env={"PYTHONIOENCODING": "ascii"},
    ).stdout
    assert text.isascii()
    assert "\\" not in text
    assert "\x1b" not in text
    assert re.findall(r"\[(\d)\]", text)[:26] == list(LINE.replace(".", ""))
    assert f"Score {ANSWER}, proved optimal." in text
    assert "cp and dfs agree." in text
    assert re.search(r"The givens r\dc\d and r\dc\d clash", text)
    assert len(re.findall(r"\*\d\*", text)) == 2
    assert "explain data/clash.txt" in text
    assert "from the centre out: 10 9 8 7 6" in text


@posix_only
def test_a_files_name_stays_text_on_the_terminal(tmp_path):
    path = tmp_path / "[red]:smile:\x1b[2J.txt"
    path.write_text(f"{LINE}\n{LINE[:-1]}\x1b\n")
    done = run_here("solve", path, "--format=text", "--solver=dfs")
    assert "[red]:smile:\\x1b[2J.txt:1" in done.stdout
    assert "\\x1b[2J.txt:2: '\\x1b'" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=slow)])
def test_a_bad_record_keeps_its_place(jobs):
    done = run("solve", "--solver=dfs", "--jobs", jobs, stdin=(COLLECTION + LINE[1:] + "\n") * 60)
    assert (done.returncode, done.stdout) == (2, (ANSWERS + "error\n") * 60)
    assert done.stderr.startswith("cpmodel: <stdin>:11: 80 cells")


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=slow)])
def test_an_answer_comes_before_the_input_ends(jobs):
    with start("solve", "--solver=dfs", "--jobs", jobs) as process:
        for _ in range(3):
            print(LINE, file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{ANSWER}\n"
    assert process.returncode == 0


@slow
@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_quietly(tmp_path, jobs):
    (tmp_path / "many.txt").write_text(COLLECTION * 5000)
    with start("solve", tmp_path / "many.txt", "--solver=dfs", "--jobs", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@slow
@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("solver", ["cp:untuned", "dfs:classic"])
def test_ctrl_c_stops_solve_and_all_its_workers(solver, jobs):
    with start(
        "solve", "data/clash.txt", EMPTY, EMPTY, "--solver", solver, "--jobs", jobs
    ) as process:
        assert process.stdout.readline() == "-1\n"
        time.sleep(0.2)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=30) == ("", "cpmodel: interrupted\n")
    assert process.returncode == 130
    eventually(lambda: not running(group=process.pid))


@slow
@posix_only
def test_workers_do_not_outlive_a_killed_parent():
    with start("solve", "data/clash.txt", EMPTY, "--solver=dfs:classic", "--jobs=2") as process:
        process.stdout.readline()
        process.kill()
    eventually(lambda: not running(group=process.pid))


@slow
@posix_only
@pytest.mark.parametrize("solver", ["cp:untuned", "dfs:classic"])
def test_python_goes_on_working_after_ctrl_c(solver):
    program = f"""
import os, signal, threading, cpmodel
for delay in (0.15, 0.5):  # the first comes while OR-Tools is being imported
    try:
        threading.Timer(delay, os.kill, (os.getpid(), signal.SIGINT)).start()
        cpmodel.solve({EMPTY!r}, {solver!r})
    except KeyboardInterrupt:
        print(cpmodel.solve({LINE!r}).score)
"""
    out = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True, timeout=60)
    assert out.split() == [str(ANSWER)] * 2


class Terminal:
    """The command on a terminal of its own."""

    def __init__(self, *arguments, **env):
        self.screen, far_end = os.openpty()
        ends = dict.fromkeys(["stdin", "stdout", "stderr"], far_end)
        env = {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **env}
        self.process = subprocess.Popen([*COMMAND, *arguments], cwd=ROOT, env=env, **ends)
        os.close(far_end)
        self.seen = b""

    def wait_for(self, text):
        while text.encode() not in self.seen:
            self.seen += os.read(self.screen, 65536)  # raises if the command ends first

    def close(self):
        code = self.process.wait(30)
        os.close(self.screen)
        return code


@posix_only
@pytest.mark.parametrize("no_color", ["", pytest.param("1", marks=slow)])
def test_a_puzzle_can_be_typed_on_a_terminal(no_color):
    terminal = Terminal("solve", "--solver=dfs", NO_COLOR=no_color)
    terminal.wait_for("Type or paste a puzzle")
    os.write(terminal.screen, to_rows(PUZZLE).encode())
    terminal.wait_for(f"Score {ANSWER}")
    terminal.wait_for("another puzzle. Ctrl-D ends.")
    os.write(terminal.screen, b"\x04")
    terminal.wait_for("not cross-checked")
    assert terminal.close() == 0
    assert len(set(re.findall(rb"48;5;\d+", terminal.seen))) == (0 if no_color else 5)


@slow
@posix_only
def test_long_work_shows_progress_on_a_terminal():
    terminal = Terminal(
        "solve", "data/clash.txt", "data/empty.txt", "--solver=dfs:classic", "--format=score"
    )
    terminal.wait_for("[############............] 1/2")
    terminal.process.terminate()
    assert terminal.close() == 143
