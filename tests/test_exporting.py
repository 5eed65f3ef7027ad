"""Other solvers read our files, and reach our answers."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from ortools.sat.python import cp_model
from support import DATA, example, slow

import cpmodel
from cpmodel.cli import main


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=100).stdout


# Each of these runs the solver of its name on a file, and returns the answer that it proves.


def glpsol(path):
    report = path.with_suffix(".txt")
    log = output("glpsol", "--lp", path, "-o", report)
    if re.search("NO (PRIMAL |INTEGER )?FEASIBLE SOLUTION", log):
        return -1
    assert "INTEGER OPTIMAL SOLUTION FOUND" in log
    objective = re.search(r"Obj = (\d+) \(MAX", report.read_text())
    return int(objective[1])


def cbc(path):
    report = path.with_suffix(".txt")
    output("cbc", path, "solve", "solution", report)
    verdict = report.read_text().splitlines()[0]
    if "infeasible" in verdict.lower():
        return -1
    objective = re.fullmatch(r"Optimal - objective value (\S+)", verdict)
    return round(float(objective[1]))


def minizinc(path):
    log = output("minizinc", "--solver", "gecode", path)
    if "UNSATISFIABLE" in log:
        return -1
    # A row of - ends each solution, and a row of = says that the last is optimal.
    objective = re.search(r"score = (\d+)\n-+\n=+\n$", log)
    return int(objective[1])


def cpsat(path):
    model = cp_model.CpModel()
    assert model.proto.parse_text_format(path.read_text())
    solver = cp_model.CpSolver()
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        return -1
    assert status == cp_model.OPTIMAL
    return round(solver.objective_value)


@pytest.mark.parametrize(
    ("reader", "to", "suffix"),
    [
        (glpsol, "lp", "lp"),
        pytest.param(cbc, "lp", "lp", marks=slow),
        pytest.param(minizinc, "minizinc", "mzn", marks=slow),
        (cpsat, "cpsat", "pbtxt"),
    ],
)
@pytest.mark.parametrize(
    ("name", "weights"),
    [
        ("puzzle", cpmodel.TARGET),
        ("infeasible", cpmodel.TARGET),
        ("clash", cpmodel.TARGET),
        ("puzzle", range(0, 810, 10)),
        ("easy", [0] * 81),
    ],
)
def test_another_solver_reads_the_export_and_reaches_our_answer(
    tmp_path, reader, to, suffix, name, weights
):
    if reader is not cpsat and not shutil.which(reader.__name__):
        pytest.skip(f"{reader.__name__} is not installed")
    path = tmp_path / f"model.{suffix}"
    weights_file = tmp_path / "weights"
    weights_file.write_text(" ".join(map(str, weights)))
    options = [f"--to={to}", f"--weights={weights_file}", "-o", str(path)]
    assert main(["export", str(DATA / f"{name}.txt"), *options]) == 0
    assert reader(path) == cpmodel.solve(example(name)[0], "dfs", weights).score


@pytest.mark.parametrize(
    ("to", "name"), [("lp", "x_r1c1_d5"), ("cpsat", "x_r1c1_d5"), ("minizinc", "alldifferent")]
)
def test_an_export_to_standard_output_is_readable(capsys, to, name):
    assert main(["export", str(DATA / "puzzle.txt"), "--to", to]) == 0
    out = capsys.readouterr().out
    assert out == cpmodel.export(example("puzzle")[0], to)
    assert name in out
    assert max(len(line) for line in out.splitlines()) <= 160


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch, capsys):
    def disk_full(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise OSError(28, "No space left on device")

    old_file = tmp_path / "old.lp"
    old_file.write_text("precious")
    monkeypatch.setattr(Path, "write_bytes", disk_full)
    assert main(["export", str(DATA / "puzzle.txt"), "--to=lp", "-o", str(old_file)]) == 2
    assert "old.lp: No space left" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def assert_refused_in_one_line(capsys, *arguments):
    assert main(["export", "--to=lp", *map(str, arguments)]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def test_export_refuses_several_puzzles(capsys):
    assert_refused_in_one_line(capsys, DATA / "collection.txt")


def test_export_does_not_write_over_its_puzzle(tmp_path, capsys):
    puzzle = shutil.copy(DATA / "puzzle.txt", tmp_path)
    assert_refused_in_one_line(capsys, puzzle, "-o", puzzle)
    assert Path(puzzle).read_text() == (DATA / "puzzle.txt").read_text()


def test_export_refuses_a_missing_folder(tmp_path, capsys):
    assert_refused_in_one_line(capsys, DATA / "puzzle.txt", "-o", tmp_path / "nowhere/m.lp")


def test_export_refuses_an_unknown_format():
    with pytest.raises(cpmodel.InputError, match="no format is called 'mps'"):
        cpmodel.export(example("puzzle")[0], "mps")
