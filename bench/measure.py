"""Measure everything in docs/performance.md again, and write the figures and charts there.

python bench/measure.py [--reference DIR] [--quick] [--docs DIR]

The docs mark each place for figures with <!-- name --> and <!-- end -->. Each experiment here
returns Markdown by those names. A place that nothing was measured for is left alone.
"""

import re
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from baseline import against_baseline
from climb import WEIGHTS, climb
from perf_profile import profile
from winners import winners_text

import cpmodel
from cpmodel.comparing.measurements import Measurements
from cpmodel.comparing.measuring import sweep
from cpmodel.comparing.measuring.experiment import Experiment
from cpmodel.comparing.ratios import Ratio
from cpmodel.comparing.report.cautions import failure_line
from cpmodel.comparing.report.charts import comparison_chart
from cpmodel.comparing.report.findings import factor, interval_text, mean_text
from cpmodel.comparing.report.forms import markdown_report, text_report
from cpmodel.comparing.report.table import total_seconds
from cpmodel.comparing.results import measurements_of
from cpmodel.comparing.times import Times
from cpmodel.comparing.versions import versions
from cpmodel.grid import Grid, to_line, to_rows
from cpmodel.judging.programs import Program
from cpmodel.output.charts import render
from cpmodel.output.tables import Rows, markdown_table
from cpmodel.output.wording import duration
from cpmodel.solving.builtin import SOLVERS
from cpmodel.solving.solvers import as_runners, closing_all
from cpmodel.system.files import write_whole
from cpmodel.system.machine import machine

ROOT = Path(__file__).resolve().parent.parent
SLOWEST = ROOT / "bench/slowest.txt"
EVERY_SOLVER = [name for name in SOLVERS if name != "dfs:bound"]  # which is `dfs` again
OWN = cpmodel.Solver(ROOT / "docs/mine.py", name="mine.py")

Sections = dict[str, str]  # Markdown, by the name of its place in the docs

# Such as "<!-- worst -->", some lines, and "<!-- end -->".
SECTION = re.compile(r"<!-- (\w+) -->.*?<!-- end -->", re.DOTALL)

# A child's peak memory starts from its parent's size, so this small process stands between us.
MEASURING_PARENT = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
seconds = time.perf_counter() - started
print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
PEAK_UNITS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


def compared(*arguments: Any, **options: Any) -> Times:
    """Run `cpmodel.compare`, and return its times."""
    return Times(measurements_of(cpmodel.compare(*arguments, **options)))


def slowest(times: Times, solver: str) -> float:
    """Return the solver's time on the puzzle that took it longest."""
    return max(time.seconds for time in times.of(solver))


def ratio_cells(times: Times, slower: str, faster: str) -> list[str]:
    """Return the geometric mean of one solver's times over the other's, and its interval."""
    ratio = Ratio(times.puzzles, faster, slower)
    if ratio.time_outs or ratio.interval() is None:
        return ["-", "-"]
    return [mean_text(ratio), interval_text(ratio)]


def save_charts(times: Times, path: Path) -> None:
    write_whole(path, render(comparison_chart(times), "png"))


def default_sweep(quick: bool) -> Sections:
    """Run what `cpmodel compare` runs when it is given nothing, for the README."""
    puzzles = sweep.puzzles([32, 40], 1) if quick else sweep.puzzles(sweep.GIVENS, sweep.COUNT)
    times = compared(puzzles, sweep.SOLVERS, time_limit=sweep.TIME_LIMIT)
    report = f"```text\n$ cpmodel compare\n{text_report(times.measured)}\n```"
    return {"sweep": report, "winners": winners_text(times)}


def generated(docs: Path, quick: bool) -> Sections:
    """Time every solver, from an empty grid to one that is half full."""
    puzzles = sweep.puzzles([30, 40], 1) if quick else sweep.puzzles(range(0, 41, 4), 5)
    times = compared(puzzles, EVERY_SOLVER, time_limit=1, repeats=1 if quick else 3)
    save_charts(times, docs / "generated.png")
    return {"generated": markdown_report(times.measured, with_details=False)}


def contest_cases(docs: Path, reference: Path, scratch: Path, quick: bool) -> Sections:
    """Time every solver on the contest's cases, and compare pairs that differ in one thing."""
    cases = sorted(reference.glob("noip/[0-9]*.in"))[: 3 if quick else None]
    puzzles = [cpmodel.parse(path.read_text()) for path in cases]
    times = Times(compared_with_published(puzzles, reference / "original/search.cpp", scratch))
    save_charts(times, docs / "contest.png")
    total = {solver: total_seconds(times, solver) for solver in times.measured.names}

    pairs = [["times", "geometric mean", "95% interval", "ratio of the totals"]]
    for slower, faster in (
        ("published", "dfs"),
        ("dfs:classic", "published"),
        ("cp:untuned", "cp:boolean"),
        ("mine.py", "cp:integer"),
    ):
        of_totals = factor(total[slower] / total[faster])
        pairs.append([f"{slower} / {faster}", *ratio_cells(times, slower, faster), of_totals])

    # Alone, `dfs` keeps the caches warm from case to case, as it does in `solve`.
    batch = median(total_seconds(compared(puzzles, "dfs", repeats=1), "dfs") for _ in range(5))
    pairs.append(["published / dfs as a batch", "-", "-", factor(total["published"] / batch)])

    headline = (
        f"On the {len(puzzles)} contest cases, `dfs` takes {duration(total['dfs'])} in all, and "
        f"`cp` takes {duration(total['cp'])}.\nThe published C++ search takes "
        f"{duration(total['published'])}, which is {total['published'] / total['dfs']:,.0f} "
        "times as long as `dfs`."
    )
    report = markdown_report(times.measured, with_details=False)
    return {"contest": f"{report}\n\n{markdown_table(pairs)}", "headline": headline}


def compared_with_published(puzzles: list[Grid], source: Path, scratch: Path) -> Measurements:
    """Time every solver, a user's model, and the C++ search that the project started from."""
    binary = scratch / "published"
    subprocess.run(["c++", "-O2", "-o", binary, source], check=True)
    published = Program("published", (str(binary),))
    with closing_all(as_runners(["dfs", *EVERY_SOLVER, OWN])) as runners:
        experiment = Experiment(runners, [published], cpmodel.TARGET, time_limit=10, repeats=5)
        for puzzle in puzzles:
            rows = experiment.measure(to_line(puzzle), puzzle)
            for row in rows.last.values():
                if row.is_failure:
                    sys.exit(failure_line(row))
    return experiment.measurements()


def hard_sets(reference: Path, quick: bool) -> Sections:
    """Time puzzles that were chosen to be slow, as random ones seldom are."""
    headings = ["set", "puzzles", "cp", "dfs", "cp / dfs", "95% interval"]
    table = [[*headings, "slowest for dfs", "dfs:propagate"]]
    for name in ("sparse", "climbed", "hardest"):
        solvers = ["cp", "dfs"]
        if name == "hardest":  # a plain search does not finish the others
            solvers.append("dfs:propagate")
        puzzles = list(cpmodel.read_puzzles(reference / "puzzles" / f"{name}.txt"))
        times = compared(puzzles[:3] if quick else puzzles, solvers)
        totals = {solver: duration(total_seconds(times, solver)) for solver in solvers}

        cells = [name, str(len(times.puzzles)), totals["cp"], totals["dfs"]]
        cells += ratio_cells(times, "cp", "dfs")
        cells.append(duration(slowest(times, "dfs")))
        cells.append(totals.get("dfs:propagate", "not run"))
        table.append(cells)
    return {"sets": markdown_table(table)}


def other_weights(quick: bool) -> Sections:
    """Time puzzles that each have weights of their own, and so a comparison of their own."""
    all_givens = [24] if quick else range(25)
    table = [["weights", "cp", "slowest for cp", "dfs", "slowest for dfs"]]
    for label, random_weights in WEIGHTS.items():
        comparisons = []
        for givens in all_givens:
            puzzles = cpmodel.generate(givens=givens, seed=givens)
            comparisons.append(compared(puzzles, weights=random_weights(Random(givens))))

        cells = [label]
        for solver in ("cp", "dfs"):
            seconds = [slowest(times, solver) for times in comparisons]
            cells += [duration(sum(seconds)), duration(max(seconds))]
        table.append(cells)
    return {"weights": markdown_table(table)}


def worst_cases(quick: bool) -> Sections:
    """Time the slowest puzzles that are known for `dfs`, and the result of a fresh climb."""
    records = cpmodel.read_puzzles(SLOWEST)
    puzzles = [record.puzzle for record in records if record.puzzle]
    climbing_seconds = 0.2 if quick else 30
    climbed, _ = climb(Random(0), climbing_seconds)

    table = [["puzzle", "answer", "dfs", "cp"]]
    for puzzle in [*puzzles, climbed]:
        times = compared([puzzle], "dfs,cp")
        cells = [duration(slowest(times, solver)) for solver in ("dfs", "cp")]
        table.append([to_line(puzzle), str(times.puzzles[0].answer), *cells])
    return {"worst": markdown_table(table)}


def processes(scratch: Path, quick: bool) -> Sections:
    """Time whole processes on easy puzzles, which show the costs other than the search."""
    count = 10 if quick else 1000
    tries = 1 if quick else 3
    easy = list(cpmodel.generate(givens=45, count=count))
    tables = [process_table(easy, scratch, tries), cost_table(easy * 10, scratch)]
    return {"processes": "\n\n".join(markdown_table(table) for table in tables)}


def process_table(easy: list[Grid], scratch: Path, tries: int) -> Rows:
    """Solve files of several sizes, to show the start-up, and that memory does not grow."""
    lines = "".join(as_line(puzzle) for puzzle in easy)
    files = {1: ROOT / "data/puzzle.txt"}
    for copies in (1, 10, 100):
        path = scratch / f"easy-{copies}.txt"
        path.write_text(lines * copies)
        files[copies * len(easy)] = path

    table = [["puzzles", "options", "whole process", "peak memory"]]
    for count, options in (
        (1, "--solver dfs"),
        (1, "--solver cp"),
        (10 * len(easy), "--solver dfs"),
        (100 * len(easy), "--solver dfs"),
        (len(easy), "--solver cp"),
        (len(easy), "--solver cp --jobs 2"),
    ):
        runs = [whole_process(files[count], options) for _ in range(tries)]
        times, peaks = zip(*runs)
        table.append([f"{count:,}", options, duration(median(times)), f"{median(peaks):.0f} MB"])
    return table


def whole_process(path: Path, options: str) -> tuple[float, float]:
    """Return the seconds and the peak megabytes of one `cpmodel solve`."""
    command = [sys.executable, "-m", "cpmodel", "solve", str(path), *options.split()]
    output = subprocess.check_output([sys.executable, "-c", MEASURING_PARENT, *command])
    seconds, peak = output.split()
    return float(seconds), int(peak) / PEAK_UNITS_PER_MB


def cost_table(puzzles: list[Grid], scratch: Path) -> Rows:
    """Show where the time of a large batch goes: reading, searching, or checking the answer."""
    seconds = {
        "reading lines": reading_seconds(puzzles, as_line, scratch / "lines"),
        "reading grids": reading_seconds(puzzles, to_rows, scratch / "grids"),
    }
    started = perf_counter()
    searching = sum(cpmodel.solve(puzzle, "dfs").runs[0].seconds for puzzle in puzzles)
    seconds["dfs, with its answer checked"] = perf_counter() - started
    seconds["dfs alone"] = searching

    table = [["for each easy puzzle", "microseconds"]]
    for work, all_seconds in seconds.items():
        table.append([work, f"{1e6 * all_seconds / len(puzzles):.0f}"])
    return table


def as_line(puzzle: Grid) -> str:
    return to_line(puzzle) + "\n"


def reading_seconds(puzzles: list[Grid], write: Callable[[Grid], str], path: Path) -> float:
    path.write_text("".join(write(puzzle) for puzzle in puzzles))
    started = perf_counter()
    count = sum(1 for _ in cpmodel.read_puzzles(path))
    seconds = perf_counter() - started
    assert count == len(puzzles)
    return seconds


def rewrite(page: Path, sections: Sections) -> None:
    def renewed(old: re.Match[str]) -> str:
        name = old[1]
        if name not in sections:
            return old[0]
        return f"<!-- {name} -->\n{sections[name]}\n<!-- end -->"

    text = SECTION.sub(renewed, page.read_text("utf-8"))
    write_whole(page, text.encode())


def measure_all(docs: Path, reference: Path | None, quick: bool, scratch: Path) -> Sections:
    setting = f"{machine()}; {versions()}."
    sections = {"machine": setting}
    if reference:
        sections["reference_machine"] = setting
        sections |= contest_cases(docs, reference, scratch, quick)
        sections |= hard_sets(reference, quick)
        sets = {"The contest cases": reference / "noip", "The slowest puzzles known": SLOWEST}
        sections |= profile(sets, scratch, seconds=0.3 if quick else 10)
    if reference and not quick:
        sections |= against_baseline(reference, scratch)
    sections |= default_sweep(quick)
    sections |= generated(docs, quick)
    sections |= other_weights(quick)
    sections |= worst_cases(quick)
    sections |= processes(scratch, quick)
    return sections


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--reference", type=Path, help="the contest cases and other people's sets")
    parser.add_argument("--quick", action="store_true", help="only see that it all runs")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="where to write")
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        sections = measure_all(options.docs, options.reference, options.quick, Path(scratch))
    for page in (options.docs / "performance.md", options.docs.parent / "README.md"):
        rewrite(page, sections)
    print(*sections.values(), sep="\n\n")


if __name__ == "__main__":
    main()
