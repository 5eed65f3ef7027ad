"""`cpmodel compare`: its formats, outside programs, saved files and bad usage."""

import csv
import json
import os
import re
import shlex
import signal
import sys

import pytest
from in_process import run_here
from simulated import measurements, on_one_line, steady
from support import DATA, ROOT, example, needs_compiled, posix_only, run, slow, start

import cpmodel
from cpmodel.cli import main
from cpmodel.comparing.measuring.experiment import Experiment
from cpmodel.comparing.results import as_comparison
from cpmodel.grid import to_line
from cpmodel.solving.builtin import CpRunner, DfsRunner

PUZZLE, ANSWER = example("puzzle")
LINE = to_line(PUZZLE)
OTHER_WEIGHTS = f"--weights={DATA}/diagonals.weights"


def program(label, fault):
    command = shlex.join([sys.executable, str(ROOT / "tests/contestant.py"), fault])
    return f"--program={label}={command}"


@pytest.fixture
def no_solving(monkeypatch):
    for runner in (CpRunner, DfsRunner):
        monkeypatch.setattr(runner, "run", lambda *_: pytest.fail("a solver was run"))


@pytest.fixture
def saved(tmp_path):
    """A file with four solvers, of which one has a comma in its name."""
    times = {"cp": steady(1), "dfs": steady(2), "a, b": steady(4), "c": steady(8)}
    as_comparison(measurements(times)).save(tmp_path / "run.json")
    return f"--load={tmp_path / 'run.json'}"


def test_a_file_of_puzzles_sets_cp_against_dfs(capsys):
    assert main(["compare", str(DATA / "collection.txt"), "--repeats=1"]) == 0
    out, err = capsys.readouterr()
    assert err == ""
    assert re.match(r"cp +CP-SAT.*\ndfs +branch and bound.*\n\npuzzle", out)
    assert out.count("collection.txt:") >= 10
    assert "CPU time. A cell is one run. The limit is 10 s." in out


def test_many_puzzles_from_a_pipe_are_grouped_by_givens():
    done = run("compare", "--solver=dfs", stdin=f"{LINE}\n" * 13)
    assert "<stdin>" not in done.stdout
    assert re.search(r"\n26 +13 ", done.stdout)


def test_givens_makes_a_sweep_of_cp_against_both_searches(tmp_path):
    assert main(["compare", "--givens=50,40", "--count=2", f"--save={tmp_path}/run.json"]) == 0
    comparison = cpmodel.read_comparison(tmp_path / "run.json")
    assert [solver.name for solver in comparison.solvers] == ["cp", "dfs:classic", "dfs"]
    assert [row["givens"] for row in comparison.rows[::9]] == [40, 40, 50, 50]
    assert comparison.time_limit == 1
    assert not comparison.partial


def test_a_sweep_takes_the_solvers_and_the_limit_that_are_given(capsys):
    main(["compare", "--givens=50", "--solver=dfs:fewest", "--solver=dfs", "--time-limit=7"])
    out = on_one_line(capsys.readouterr().out)
    assert "puzzle givens answer dfs:fewest dfs " in out
    assert "sweep-50-5" in out
    assert "The limit is 7 s." in out


@slow
@posix_only
@needs_compiled
def test_with_no_input_on_a_terminal_a_sweep_shows_the_lead_changing():
    keyboard, terminal = os.openpty()
    with start("compare", stdin=terminal) as process:
        out, _ = process.communicate(timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert process.returncode == 0
    assert "The lead changes between" in on_one_line(out)
    assert len(out.splitlines()) <= 40


def test_csv_and_json_have_the_released_columns_and_then_the_givens(capsys):
    columns = """name solver status score bound nodes build_seconds search_seconds seconds verdict
        spread_seconds answer reason cpu_seconds memory_mb givens"""
    main(["compare", LINE, "--solver=dfs", "--format=csv"])
    (row,) = csv.DictReader(capsys.readouterr().out.splitlines())
    assert list(row) == columns.split()
    assert row["givens"] == "26"

    main(["compare", LINE, "--solver=dfs", "--format=json"])
    row = json.loads(capsys.readouterr().out)
    assert list(row) == columns.replace("verdict", "").split()
    assert row["givens"] == 26


@slow
@pytest.mark.parametrize("form", ["text", "json", "csv", "markdown"])
def test_a_loaded_comparison_reports_as_it_did(tmp_path, capsys, form):
    path = tmp_path / "run.json"
    options = [LINE, "--solver=dfs,cp+random_seed=3", program("bad", "chatty")]
    assert main(["compare", *options, f"--format={form}", f"--save={path}"]) == 1
    first = capsys.readouterr()
    assert main(["compare", f"--load={path}", f"--format={form}"]) == 1
    assert capsys.readouterr() == first


@pytest.mark.parametrize(
    ("solver", "names"),
    [("c, dfs,c", ["c", "dfs"]), ("both", ["cp", "dfs"]), ("a, b", ["a, b"])],
)
def test_load_with_solver_reports_only_the_named_solvers(saved, solver, names, capsys, no_solving):
    assert main(["compare", saved, f"--solver={solver}", "--format=json"]) == 0
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [row["solver"] for row in rows] == names


def test_the_report_is_about_the_solvers_that_were_picked(saved, capsys):
    main(["compare", saved, "--solver=c,dfs"])
    assert "dfs is 4.0 times as fast as c." in capsys.readouterr().out


def test_load_names_its_solvers_if_another_is_asked_for(saved, capsys):
    assert main(["compare", saved, "--solver=dfs,mine"]) == 2
    assert "no solver called 'mine': it has cp, dfs, a, b and c" in capsys.readouterr().err


@slow
def test_compare_gives_each_outside_program_its_verdict():
    inputs = ["data/puzzle.txt", "data/infeasible.txt", "missing"]
    programs = [program("good", "none"), program("bad", "crashes")]
    done = run("compare", *inputs, "--solver=dfs", "--format=json", "--repeats=1", *programs)
    *rows, missing = map(json.loads, done.stdout.splitlines())
    assert [row.get("verdict") for row in rows] == [None, "AC", "AC", None, "AC", "RE"]
    assert [row["status"] for row in rows[3:]] == ["infeasible", "infeasible", "unknown"]
    assert rows[1]["name"] == "data/puzzle.txt"
    assert rows[1]["solver"] == "good"
    assert rows[1]["score"] == ANSWER
    assert set(missing) == {"name", "error"}
    assert done.returncode == 1
    assert "data/infeasible.txt: bad: RE" in done.stderr


@posix_only
@pytest.mark.parametrize(
    ("printed", "fault"),
    [("7", "it answered 7"), ("x", "it wrote 'x', which is not one whole number")],
)
def test_a_wrong_program_is_told_the_answer(printed, fault, capsys):
    assert main(["compare", LINE, "--solver=dfs", f"--program=p=echo {printed}"]) == 1
    assert f"p: WA: {fault}, but the answer is {ANSWER}\n" in capsys.readouterr().err


@posix_only
def test_a_programs_start_up_is_measured_and_shown_once(tmp_path, capsys):
    slow_to_start = f"--program=p=sh -c 'sleep 0.05; echo {ANSWER}'"
    main(["compare", LINE, "--solver=dfs", slow_to_start, f"--save={tmp_path}/run.json"])
    report = on_one_line(capsys.readouterr().out)
    _, solver = cpmodel.read_comparison(tmp_path / "run.json").solvers
    assert solver.start_cpu_seconds < 0.05 <= solver.start_seconds
    assert report.count("ms of start-up") == 1
    assert "A time with * is mostly start-up." in report
    assert "times as fast as" in report
    assert "--io" not in report  # it reads nothing, but it is right


@posix_only
@slow
def test_a_program_that_waits_for_a_file_gets_the_hint():
    waiting = "--program=p=sh -c 'until test -e sudoku.in; do :; done'"
    done = run("compare", "data/easy.txt", "--solver=dfs", "--time-limit=0.1", waiting)
    assert "--io sudoku.in,sudoku.out" in on_one_line(done.stdout)


@slow
def test_time_outs_are_not_failures():
    options = ["--solver=dfs:classic", "--time-limit=0.01", program("p", "none")]
    done = run("compare", "data/empty.txt", *options)
    assert done.returncode == 0
    assert "timed out on 1 of 1 puzzle and" in done.stdout


@pytest.mark.parametrize(("filed", "code"), [(f"{ANSWER}\r\n", 0), ("2800", 1), ("", 1)])
def test_answer_files_are_checked_under_the_target_weights_alone(tmp_path, filed, code):
    (tmp_path / "1.in").write_text(LINE)
    (tmp_path / "1.out").write_text(filed)
    assert main(["compare", str(tmp_path), "--solver=dfs"]) == code
    assert main(["compare", str(tmp_path), "--solver=dfs", OTHER_WEIGHTS]) == 0


@posix_only
def test_a_puzzles_name_stays_text_in_every_format(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    name = "=1+1|<b>[x],\x1b"
    (tmp_path / name).write_text(LINE)

    def shown(form):
        main(["compare", name, "--solver=dfs", "--format", form])
        return capsys.readouterr().out

    (row,) = csv.DictReader(shown("csv").splitlines())
    assert row["name"] == "'=1+1|<b>[x],\\x1b"
    assert row["score"] == str(ANSWER)
    assert r"| =1+1\|\<b\>\[x\],\\x1b | 26 |" in shown("markdown")
    assert "=1+1|<b>[x],\\x1b" in shown("text")


@pytest.mark.parametrize(
    ("kind", "magic"),
    [
        ("png", b"PNG"),
        pytest.param("svg", b"<svg", marks=slow),
        pytest.param("pdf", b"%PDF", marks=slow),
    ],
)
def test_plot_writes_the_format_that_the_name_ends_in(tmp_path, kind, magic):
    assert main(["compare", LINE, "--solver=dfs", f"--plot={tmp_path}/c.{kind}"]) == 0
    assert magic in (tmp_path / f"c.{kind}").read_bytes()[:300]


def test_chart_picks_one_panel(saved, tmp_path):
    assert main(["compare", saved, f"--plot={tmp_path}/c.svg", "--chart=givens"]) == 0
    svg = (tmp_path / "c.svg").read_text(encoding="utf-8")
    assert "Time against givens" in svg
    assert "Puzzles solved" not in svg


def test_without_matplotlib_nothing_is_solved(monkeypatch, capsys, no_solving, tmp_path):
    monkeypatch.delitem(sys.modules, "cpmodel.output.charts", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    assert main(["compare", LINE, f"--plot={tmp_path}/c.png"]) == 2
    assert "[plot]" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options",
    [
        ["--plot=c.gif"],
        ["--plot=nowhere/c.png"],
        ["--chart=cactus"],
        ["--chart=pie", "--plot=c.svg"],
        ["--program=nolabel"],
        ["--program=p=no-such-program"],
        ["--program=p='unclosed"],
        ["--io=a.in"],
        ["--repeats=0"],
        ["--givens=30"],
        ["--count=2"],
        ["--save=nowhere/r.json"],
        ["--save=c.svg", "--plot=c.svg"],
        ["--load=r.json"],
        ["--memory-limit=9"],
        ["--solver=cp+num_worker=2"],
        [program("dfs", "none")],
        [program("p", "none"), OTHER_WEIGHTS],
    ],
)
def test_bad_usage_of_compare_gets_one_line(options, no_solving, capsys):
    assert main(["compare", LINE, *options]) == 2
    assert capsys.readouterr().err.count("\n") == 1


@slow
@posix_only
@pytest.mark.parametrize(("stop", "code"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_ends_a_comparison_with_a_report_of_what_was_measured(stop, code):
    inputs = ["data/easy.txt", "missing", "data/empty.txt"]
    with start("compare", *inputs, "--solver=dfs:classic", "--time-limit=500") as process:
        assert "missing" in process.stderr.readline()
        process.send_signal(signal.Signals[stop])
        out, _ = process.communicate(timeout=30)
    assert process.returncode == code
    assert "data/easy.txt" in out
    assert "This comparison is partial: it was stopped after 1 puzzle." in out


@pytest.fixture
def stopped_run(monkeypatch, tmp_path):
    """Run a sweep that gets Ctrl-C at its third puzzle."""
    measure = Experiment.measure

    def measure_two(experiment, *arguments):
        if len(experiment.puzzles) == 2:
            raise KeyboardInterrupt
        return measure(experiment, *arguments)

    monkeypatch.setattr(Experiment, "measure", measure_two)
    monkeypatch.chdir(tmp_path)
    return lambda *options: main(["compare", "--givens=50", "--solver=dfs", *options])


@pytest.mark.parametrize("form", ["text", "markdown", "csv"])
def test_a_stopped_run_is_saved_and_says_so_when_it_is_loaded(stopped_run, capsys, form):
    assert stopped_run("--save=run.json") == 130
    capsys.readouterr()
    assert main(["compare", "--load=run.json", f"--format={form}"]) == 0
    assert "partial: it was stopped after 2 puzzles" in "".join(capsys.readouterr())
    assert "partial" in repr(cpmodel.read_comparison("run.json"))


def test_a_stopped_run_replaces_no_file(stopped_run, tmp_path, capsys):
    for name in ("run.json", "chart.svg"):
        (tmp_path / name).write_text("finished")
    stopped_run("--save=run.json", "--plot=chart.svg", "--chart=cactus")
    assert "writing run.partial.json" in capsys.readouterr().err
    stopped_run("--save=run.json")
    main(["compare", "--load=run.partial.json", "--save=run.json"])

    assert (tmp_path / "run.json").read_text() == (tmp_path / "chart.svg").read_text() == "finished"
    partial = ["chart.partial.svg", "run.partial-2.json", "run.partial-3.json", "run.partial.json"]
    assert sorted(path.name for path in tmp_path.glob("*partial*")) == partial


def test_a_puzzle_with_its_own_weights_is_accepted_only_under_those_weights(tmp_path):
    path = tmp_path / "own.json"
    (puzzle,) = cpmodel.generate(givens=50)
    path.write_text(json.dumps({"puzzle": puzzle, "weights": [1] * 81}))
    for command in (["solve"], ["compare"], ["replay", "-o", tmp_path / "tree.svg"]):
        arguments = [*command, path, "--solver=dfs"]
        assert run_here(*arguments, "--weights", path).returncode == 0
        assert run_here(*arguments).returncode == 2
    assert cpmodel.compare(path, "dfs", weights=[1] * 81).rows[0]["score"] == 405
