"""The manual's names, arguments, flags, keys and exit codes keep working.

This file holds just what the manual shows. A change to it needs an upgrade step in CHANGELOG.md.
"""

import hashlib
import json
import signal
import sys
from dataclasses import replace

import pytest
from support import DATA, example, posix_only, start

import cpmodel
from cpmodel.cli import main
from cpmodel.cp import build_model
from cpmodel.solving.builtin import DfsRunner

PUZZLE, INFEASIBLE = example("puzzle")[0], example("infeasible")[0]
FILE, WEIGHTS = DATA / "puzzle.txt", DATA / "diagonals.weights"
RUN_KEYS = "solver status score bound nodes build_seconds search_seconds seconds"
ROW_KEYS = f"name {RUN_KEYS} verdict spread_seconds answer reason cpu_seconds memory_mb"
RESULT_KEYS = "name puzzle status score solution bound runs"
SOLVERS = "both,cp,cp:boolean,cp:integer,cp:reduced,cp:untuned,dfs,dfs:classic,dfs:fewest,"
SOLVERS += "dfs:propagate,dfs:ceiling,dfs:bound"


def has(thing, names):
    return all(hasattr(thing, name) for name in names.split())


def starts_with(keys, names):
    return list(keys)[: len(names.split())] == names.split()


def test_the_public_names_are_those_of_the_manual():
    names = """TARGET UNITS CrossCheckError Diagnosis Explanation Grid InputError Record Result Run
        Status check_model draw draw_trace explain export generate parse read_puzzles read_weights
        score solve Comparison Solver SolverError compare read_comparison search_tree"""
    assert set(names.split()) == set(cpmodel.__all__)
    assert has(cpmodel, names + " __version__")
    assert issubclass(cpmodel.InputError, ValueError)
    assert issubclass(cpmodel.CrossCheckError, RuntimeError)
    assert issubclass(cpmodel.SolverError, cpmodel.CrossCheckError)
    assert set(cpmodel.cp.__all__) == {"TUNED", "build_model", "new_solver"}
    assert cpmodel.cp.new_solver(parameters=cpmodel.cp.TUNED, time_limit=10)
    assert (len(cpmodel.UNITS), len(cpmodel.TARGET)) == (27, 81)
    for word in ("optimal", "infeasible", "feasible", "unknown"):
        assert getattr(cpmodel.Status, word.upper()) == word


def test_solve_and_draw_keep_their_arguments_and_fields(tmp_path):
    log = []
    result = cpmodel.solve(
        puzzle=PUZZLE, solver=SOLVERS, weights=cpmodel.TARGET, time_limit=60, log=log.append
    )
    assert log
    assert result.status.proved
    assert result.cross_checked
    assert len(result.runs) == 11
    assert cpmodel.solve(PUZZLE, ["dfs"], cpmodel.TARGET, None).score == result.score == 2863
    assert cpmodel.score(grid=result.solution, weights=[-1] * 81) == -405
    assert has(result, "puzzle weights status score solution bound runs")
    assert has(result.runs[0], RUN_KEYS + " solution trace")
    assert has(result.runs[0].trace[-1], "seconds score bound")
    for picture in (
        cpmodel.draw(result),
        cpmodel.draw(subject=PUZZLE, solution=result.solution, marked=[0, 40]),
        cpmodel.draw_trace(*result.runs[:2]),
    ):
        picture.save(path=tmp_path / "p.svg")
        assert (tmp_path / "p.svg").read_text("utf-8") == picture.svg == picture._repr_svg_()


def test_reading_keeps_its_arguments_and_a_seed_keeps_its_puzzles():
    (record,) = cpmodel.read_puzzles(path=FILE)
    assert isinstance(record, cpmodel.Record)
    assert (record.name, record.puzzle, record.error) == (str(FILE), PUZZLE, None)
    assert cpmodel.parse(text=FILE.read_text()) == PUZZLE
    assert sum(cpmodel.read_weights(path=WEIGHTS)) == 117
    puzzles = [
        list(cpmodel.generate(kind=kind, givens=givens, count=3, seed=givens))
        for kind in ("solvable", "infeasible")
        for givens in (5, 24, 30, 79)
    ]
    puzzles.append(list(cpmodel.generate()))
    assert hashlib.sha256(repr(puzzles).encode()).hexdigest()[:16] == "b2acf0c73e5f0bac"


def test_the_model_functions_keep_their_arguments_and_fields():
    model, x = build_model(puzzle=PUZZLE, weights=cpmodel.TARGET)
    assert len(x) == 729
    assert model.add(x[0, 7] == 0)
    assert not model.validate()
    why = cpmodel.explain(puzzle=PUZZLE, weights=cpmodel.TARGET, time_limit=None)
    assert has(why, "result complete relaxation candidate_bound rings unique second fractional")
    assert has(why.prices, "rows columns boxes")
    assert round(why.price_bound) == 2863
    why = cpmodel.explain(INFEASIBLE)
    assert has(why.conflict[0], "row column digit cell")
    assert why.repair
    assert why.repaired.score > 0
    for to in ("lp", "minizinc", "cpsat"):
        assert "Target Sudoku" in cpmodel.export(puzzle=PUZZLE, to=to, weights=cpmodel.TARGET)
    diagnosis = cpmodel.check_model(build=lambda puzzle, weights: None, time_limit=20)
    assert (bool(diagnosis), diagnosis.mistake, diagnosis.example) == (False, "wrong form", None)
    assert diagnosis.message in str(diagnosis)


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def command(*words, code=0):
        assert main(list(map(str, words))) == code
        return capsys.readouterr().out

    return command


def test_the_solve_command_keeps_its_flags_and_keys(command):
    flags = ["--solver=dfs", "--weights", WEIGHTS, "--time-limit=9", "--jobs=1", "--log"]
    data = json.loads(command("solve", FILE, *flags, "--format=json"))
    assert starts_with(data, RESULT_KEYS)
    assert starts_with(data["runs"][0], RUN_KEYS)
    for form in ("auto", "text", "score"):
        assert "2863" in command("solve", FILE, "--format", form)
    assert list(
        json.loads(command("solve", FILE, "x", "--format=json", code=2).split("\n")[1])
    ) == [
        "name",
        "error",
    ]
    assert command("solve", FILE, "--time-limit=0", code=3) == "unknown\n"
    assert "DFS" in command("--version")


def test_the_compare_command_keeps_its_flags_and_keys(command, tmp_path):
    flags = [FILE, "--solver=dfs", "--time-limit=9", "--repeats=1"]
    header = command("compare", *flags, "--format=csv", "--weights", WEIGHTS).splitlines()[0]
    assert starts_with(header.split(","), f"name {RUN_KEYS} verdict")
    program = ["--program", f'mine="{sys.executable}" -c print(1)', "--io=a.in"]
    rows = command("compare", *flags, *program, "--format=json", code=1).splitlines()
    solver, mine = map(json.loads, rows)
    assert starts_with(solver, f"name {RUN_KEYS}")
    assert solver.get("verdict") is None
    assert starts_with(mine, f"name {RUN_KEYS} verdict")
    assert mine["verdict"] == "WA"
    assert "| dfs |" in command("compare", *flags, "--format=markdown", "--plot=c.svg")
    assert "2863" in command("compare", *flags, "--format=text")
    assert (tmp_path / "c.svg").exists()


def test_generate_stress_explain_and_export_keep_their_flags_and_keys(command, tmp_path):
    command("generate", "--kind=infeasible", "--givens=40", "--count=2", "--seed=1", "--out=cases")
    assert (tmp_path / "cases/infeasible-40-seed1-002.out").read_text() == "-1\n"
    flags = ["--cases=1", "--seed=1", "--min-givens=70", "--time-limit=9", "--io=a,b", "--out=bad"]
    command("stress", *flags, "--", sys.executable, "-c", "", code=1)
    assert {path.suffix for path in (tmp_path / "bad").iterdir()} == {".in", ".out"}
    flags = ["--weights", WEIGHTS, "--time-limit=60", "--format=json"]
    data = json.loads(command("explain", FILE, *flags))
    assert starts_with(data, RESULT_KEYS + " relaxation prices candidate_bound rings unique second")
    assert list(data["prices"]) == ["rows", "columns", "boxes"]
    data = json.loads(command("explain", DATA / "clash.txt", *flags))
    assert starts_with(data, RESULT_KEYS + " conflict repair repaired_score repaired_solution")
    assert list(data["repair"][0]) == ["row", "column", "digit"]
    assert "2863" in command("explain", FILE, "--format=text")
    for to in ("lp", "minizinc", "cpsat"):
        command("export", FILE, "--to", to, "--weights", WEIGHTS, "-o", to)
        assert (tmp_path / to).stat().st_size


def test_a_contradiction_is_exit_4(command, monkeypatch):
    honest = DfsRunner.run
    monkeypatch.setattr(DfsRunner, "run", lambda *all: replace(honest(*all), score=1))
    command("solve", FILE, code=4)


@posix_only
@pytest.mark.parametrize("code", [130, 141, 143])
def test_a_stopped_command_exits_with_the_code_of_its_signal(code):
    with start("generate", "--count=1000000") as process:
        process.stdout.readline()
        if code == 141:
            process.stdout.close()
        else:
            process.send_signal(signal.Signals(code - 128))
        assert process.wait(30) == code


def test_compare_in_python_keeps_its_arguments_and_rows(tmp_path):
    solver = cpmodel.Solver(function_or_name="cp", name="mine", parameters={"random_seed": 1})
    assert solver == cpmodel.Solver("cp", "mine", {"random_seed": 1})
    comparison = cpmodel.compare(
        puzzles=[PUZZLE], solver=[solver, "dfs"], weights=cpmodel.TARGET, time_limit=10, repeats=1
    )
    assert starts_with(comparison.rows[0], f"{ROW_KEYS} puzzle givens repeat")
    comparison.save(path=tmp_path / "run.json")
    assert cpmodel.read_comparison(path=tmp_path / "run.json").rows == comparison.rows
    assert cpmodel.draw(comparison).svg.startswith("<svg")


def test_a_loaded_comparison_prints_the_rows_that_were_saved(command):
    flags = [FILE, "--solver=dfs", "--repeats=1", "--format=csv"]
    measured = command("compare", *flags, "--save=run.json")
    assert starts_with(measured.splitlines()[0].split(","), ROW_KEYS)
    assert command("compare", "--load=run.json", "--format=csv") == measured


def test_the_search_tree_keeps_its_arguments_and_fields(command, tmp_path):
    tree = cpmodel.search_tree(
        puzzle=PUZZLE, solver="dfs:ceiling", weights=cpmodel.TARGET, max_nodes=5
    )
    assert has(tree, "nodes complete run _repr_html_")
    assert has(tree.nodes[1], "index parent decision candidates cell bound score best outcome")
    assert has(tree.nodes[1].decision, "cell digit holds")
    assert cpmodel.draw(tree).svg != cpmodel.draw(tree.nodes[1]).svg
    command("replay", FILE, "--solver=dfs", "--weights", WEIGHTS, "--max-nodes=5", "-o", "r.html")
    assert (tmp_path / "r.html").stat().st_size


REFERENCE_FILE = """
from ortools.sat.python.cp_model import CpModel

INSTANCES = [(3,), (5,)]
KEEP = "optimum"


def build(total):
    model = CpModel()
    parts = [model.new_int_var(0, total, name) for name in "ab"]
    model.add(sum(parts) == total).with_name("total")
    model.maximize(parts[0])
    return model, parts
"""


def test_checking_keeps_its_arguments_flags_and_keys(command, tmp_path):
    reference = {}
    exec(REFERENCE_FILE, reference)
    build = reference["build"]
    diagnosis = cpmodel.check_model(build, 20, build, reference["INSTANCES"], "optimum")
    assert has(diagnosis, "mistakes findings mistake message example proved seconds")
    assert diagnosis.proved

    (tmp_path / "reference.py").write_text(REFERENCE_FILE)
    (tmp_path / "mine.py").write_text(REFERENCE_FILE.replace("parts", "shares"))
    flags = [
        "mine.py",
        "--reference=reference.py",
        "--time-limit=20",
        "--memory-limit=999",
        "--jobs=1",
    ]
    mark = json.loads(command("check", *flags, "--format=json"))
    assert starts_with(mark, "name verdict mistakes message seconds")
    assert mark["verdict"] == "AC"
    assert command("check", *flags, "--format=csv").startswith(
        "name,verdict,mistakes,message,seconds"
    )
