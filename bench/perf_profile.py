"""Where the time of `dfs` goes, by the samples that Linux's `perf` takes in each compiled file."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from cpmodel.output.tables import markdown_table

# It solves a set again and again, for so many seconds of CPU time.
LOOP = """
import sys, time, cpmodel
from cpmodel.reading import read_input
puzzles = [record.puzzle for record in read_input(sys.argv[1])]
while time.process_time() < float(sys.argv[2]):
    for puzzle in puzzles:
        cpmodel.solve(puzzle, "dfs")
"""

# The parts of the work, by how the names of their files start. Any other file is Python's.
PARTS = {
    "Prices": ("prices.", "libm.", "libm-"),
    "Propagation": ("board.",),
    "The rest of the search": ("node.", "bound.", "search.", "plain."),
}
PYTHON = "Python: the set-up, the result and its check"

# As in "    43.12%  prices.cpython-311-x86_64-linux-gnu.so".
SHARE = re.compile(r"^ *([\d.]+)% +(\S+)", re.MULTILINE)


def profile(sets: dict[str, Path], scratch: Path, seconds: float) -> dict[str, str]:
    """Return the table of shares for the docs. Without a `perf` that works, say so and skip it."""
    table = [["dfs on", *PARTS, PYTHON]]
    for label, path in sets.items():
        shares = shares_of(path, scratch / "perf.data", seconds)
        if not shares:
            print("The profile keeps its old figures: perf cannot run here.", file=sys.stderr)
            return {}
        table.append([label, *(f"{shares[part]:.0f}%" for part in (*PARTS, PYTHON))])
    return {"profile": markdown_table(table)}


def shares_of(puzzles: Path, samples: Path, seconds: float) -> dict[str, float]:
    """Return each part's percentage of the samples, or nothing if perf cannot take any."""
    loop = [sys.executable, "-c", LOOP, str(puzzles), str(seconds)]
    record = ["perf", "record", "--quiet", "--no-buildid-cache", "--output", str(samples), *loop]
    if not shutil.which("perf") or subprocess.run(record).returncode:
        return {}
    report = ["perf", "report", "--stdio", "--sort", "dso", "--input", str(samples)]
    shares = dict.fromkeys([*PARTS, PYTHON], 0.0)
    for percentage, file in SHARE.findall(subprocess.check_output(report, text=True)):
        shares[part_of(file)] += float(percentage)
    return shares


def part_of(file: str) -> str:
    """Return the part of the work that a compiled file belongs to."""
    for part, starts in PARTS.items():
        if file.startswith(starts):
            return part
    return PYTHON
