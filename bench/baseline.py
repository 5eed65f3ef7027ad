"""Time this tree against the last release, with the two installed side by side.

    python bench/baseline.py REFERENCE

A shared machine's speed drifts. So the two versions take turns at each piece of work, and we report
the median of the turns' ratios, which a slow spell hardly moves.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import cpmodel
from cpmodel.grid import CELLS, Grid, to_line, to_rows
from cpmodel.output.tables import markdown_table
from cpmodel.output.wording import duration

ROOT = Path(__file__).resolve().parent.parent
BASELINE = "6c02a9a"  # a commit

FEWEST_TURNS = 5
MOST_SECONDS = 60.0  # slow work takes fewer turns
LEAST_SECONDS = 5.0  # quick work takes more turns, until it has had so long

# What a student runs in a notebook, with nothing of the checker loaded yet.
FIRST_CHECK = """
import runpy, sys, time, cpmodel
build = runpy.run_path(sys.argv[1])["build"]
started = time.process_time()
assert cpmodel.check_model(build)
print(time.process_time() - started)
"""

# A build that spends its time in pandas. It prints the least CPU time of a call inside the checker,
# which records each constraint's line, over the least of a plain call.
RECORDING = """
import time, pandas, cpmodel
from ortools.sat.python.cp_model import CpModel

times = []

def build(size):
    started = time.process_time()
    vans = pandas.DataFrame({"cost": range(size), "room": range(size)})
    model = CpModel()
    hire = [model.new_bool_var("") for _ in range(4)]
    for number, van in vans.iterrows():
        model.add(int(van["room"]) * hire[number % 4] <= int(vans.loc[number, "cost"]))
    times.append(time.process_time() - started)
    return model, hire

plain = []
for _ in range(10):
    cpmodel.check_model(build, reference=build, instances=[(300,)])
    build(300)
    plain.append(times.pop())
print(min(times) / min(plain))
"""

Timer = Callable[[Path], float]  # seconds, for the package that is installed in a folder


class Installations(NamedTuple):
    released: Path
    current: Path
    interpreted: Path  # the current one without its compiled modules


def install(source: Path) -> Path:
    target = source.with_name(f"{source.name}-installed")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--no-deps", "--target", target, source], check=True)
    return target


def install_all(scratch: Path) -> Installations:
    archive = scratch / "baseline.tar"
    subprocess.run(["git", "archive", "-o", archive, BASELINE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, scratch / "released")
    released = install(scratch / "released")

    built_files = shutil.ignore_patterns(".*", "*.so", "*.c", "build", "*.egg-info")
    current = install(shutil.copytree(ROOT, scratch / "current", ignore=built_files))
    interpreted = shutil.copytree(current, scratch / "interpreted", ignore=built_files)
    return Installations(released, current, interpreted)


def python_output(folder: Path, arguments: Iterable[object]) -> bytes:
    """Run Python with the package that is in the folder, and return what it prints."""
    environment = dict(os.environ)
    environment.pop("PYTHONUNBUFFERED", None)
    command = [sys.executable, *map(str, arguments)]
    with (folder / "output").open("w+b") as file:
        subprocess.run(command, cwd=folder, env=environment, stdout=file, check=True)
        file.seek(0)
        return file.read()


def solver_time(*arguments: object) -> Timer:
    """Return a timer that reads the solver's own clock, for building and searching."""

    def timer(folder: Path) -> float:
        output = python_output(folder, ["-m", "cpmodel", "solve", *arguments, "--format", "json"])
        results = map(json.loads, output.splitlines())
        return float(sum(result["runs"][0]["seconds"] for result in results))

    return timer


def command_time(*arguments: object) -> Timer:
    """Return a timer for a whole command, by the clock."""

    def timer(folder: Path) -> float:
        started = perf_counter()
        python_output(folder, ["-m", "cpmodel", *arguments])
        return perf_counter() - started

    return timer


def command_cpu_time(*arguments: object) -> Timer:
    """Return a timer for the CPU time of a command and its workers."""

    def used_so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def timer(folder: Path) -> float:
        before = used_so_far()
        python_output(folder, ["-m", "cpmodel", *arguments])
        return used_so_far() - before

    return timer


def first_check_cpu_time(folder: Path) -> float:
    return float(python_output(folder, ["-c", FIRST_CHECK, ROOT / "docs/mine.py"]))


def by_turns(first: Callable[[], float], second: Callable[[], float]) -> list[str]:
    """Return the median time of each, and the median of their ratios, as cells of a table."""
    first_times: list[float] = []
    second_times: list[float] = []
    started = perf_counter()
    spent = 0.0
    while spent < LEAST_SECONDS or (len(first_times) < FEWEST_TURNS and spent < MOST_SECONDS):
        first_times.append(first())
        second_times.append(second())
        spent = perf_counter() - started
    ratio = median(one / other for one, other in zip(first_times, second_times))
    return [duration(median(first_times)), duration(median(second_times)), f"{ratio:.2f}"]


def write_lines(path: Path, puzzles: Iterable[Grid]) -> Path:
    path.write_text("".join(to_line(puzzle) + "\n" for puzzle in puzzles))
    return path


def write_multiplication_table(path: Path) -> Path:
    """Write the weights under which the DFS is at its slowest."""
    weights = [(cell // 9 + 1) * (cell % 9 + 1) for cell in CELLS]
    path.write_text(" ".join(map(str, weights)))
    return path


def write_class(folder: Path) -> Path:
    """Write twenty copies of the example's right model, each in a student's folder."""
    for number in range(20):
        student = folder / f"student {number}"
        student.mkdir(parents=True)
        shutil.copy(ROOT / "docs/assignment/submissions/big_m.py", student)
    return folder


def recording_row(folders: Iterable[Path]) -> list[str]:
    """Return how many times slower a build with pandas is while the checker records its lines."""
    factors = [float(python_output(folder, ["-c", RECORDING])) for folder in folders]
    cells = [f"{factor:.2f} times" for factor in factors]
    return ["CPU: a build with pandas, recorded over plain", *cells, ""]


def slow_case(reference: Path, name: str) -> list[object]:
    return [reference / f"slow/{name}.txt", "--weights", reference / f"slow/{name}.weights"]


def against_baseline(reference: Path, scratch: Path) -> dict[str, str]:
    """Measure both versions, and return the section of docs/performance.md."""
    reference = reference.resolve()
    cases = [cpmodel.parse(path.read_text()) for path in reference.glob("noip/[0-9]*.in")]
    contest = write_lines(scratch / "contest.txt", cases * 5)
    few_givens = [next(cpmodel.generate(givens=givens, seed=givens)) for givens in range(20)]
    sparse = write_lines(scratch / "sparse.txt", few_givens)
    table = write_multiplication_table(scratch / "table.weights")
    easy_puzzles = list(cpmodel.generate(givens=45, count=1000))
    easy = write_lines(scratch / "easy.txt", easy_puzzles * 40)
    grids = scratch / "grids.txt"
    grids.write_text("\n".join(map(to_rows, easy_puzzles * 10)))
    puzzle = ROOT / "data/puzzle.txt"

    dfs = ["--solver", "dfs"]
    on_contest = solver_time(contest, *dfs)
    one_job = command_time("solve", easy, *dfs)
    two_jobs = command_time("solve", easy, *dfs, "--jobs", 2)
    work = {
        "cp: the contest cases, five times": solver_time(contest, "--solver", "cp"),
        "dfs: the contest cases, five times": on_contest,
        "dfs: sparse": solver_time(reference / "puzzles/sparse.txt", *dfs),
        "dfs: slow/lopsided": solver_time(*slow_case(reference, "lopsided"), *dfs),
        "dfs: slow/products": solver_time(*slow_case(reference, "products"), *dfs),
        "dfs: 20 puzzles, weights row × column": solver_time(sparse, "--weights", table, *dfs),
        "process: 40,000 easy puzzles, dfs": one_job,
        "process: 10,000 easy puzzles as grids, dfs": command_time("solve", grids, *dfs),
        "process: one puzzle, dfs": command_time("solve", puzzle, *dfs),
        "process: one puzzle, both": command_time("solve", puzzle),
        "process: explain slow/products": command_time(
            "explain", *slow_case(reference, "products")
        ),
        "CPU: a first check_model of mine.py": first_check_cpu_time,
        "CPU: the command check mine.py": command_cpu_time("check", ROOT / "docs/mine.py"),
    }

    released, current, interpreted = install_all(scratch)
    download = write_class(scratch / "class")
    for name, tree in {BASELINE: scratch / "released", "today": ROOT}.items():
        example = tree / "docs/assignment/reference.py"
        marking = command_time("check", download, "--reference", example)
        work[f"process: check 20 hand-ins, the example of {name}"] = marking
    versions = [["work", BASELINE, "now", "ratio"]]
    for name, timer in work.items():
        versions.append([name, *by_turns(partial(timer, released), partial(timer, current))])
    versions.append(recording_row([released, current]))

    jobs = by_turns(partial(one_job, current), partial(two_jobs, current))
    compiling = by_turns(partial(on_contest, interpreted), partial(on_contest, current))
    ways = [
        ["work, done two ways", "first", "second", "ratio"],
        ["40,000 easy puzzles: one job, and two", *jobs],
        ["the contest cases, five times: dfs interpreted, and compiled", *compiling],
    ]
    return {"baseline": f"{markdown_table(versions)}\n\n{markdown_table(ways)}"}


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(against_baseline(Path(sys.argv[1]), Path(folder))["baseline"])
