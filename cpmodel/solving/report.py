"""A result for a person at a terminal: the board, the answer, and how it was checked."""

import os
import re

from rich.console import RenderableType
from rich.text import Text

from cpmodel.grid import to_line
from cpmodel.output.board import board, key
from cpmodel.output.console import printable
from cpmodel.output.wording import (
    clash_sentence,
    counted,
    duration,
    headline,
    listing,
    not_cross_checked,
)
from cpmodel.result import Result, Run, Status

# A file's name that needs no quotes in any shell, and cannot be taken for a flag.
PLAIN_PATH = re.compile(r"[\w./][\w./-]*")


def result_report(name: str, result: Result) -> list[RenderableType]:
    """Return the parts of the report on one result, from top to bottom."""
    clash, clashing_cells = clash_sentence(result.puzzle)
    parts: list[RenderableType] = [
        Text(printable(name), "bold"),
        board(result.puzzle, result.solution, clashing_cells),
        key(result.weights),
        "",
        Text(headline(result), "bold"),
    ]
    if clash:
        parts.append(clash)

    name_width = max(len(run.solver) for run in result.runs)
    for run in result.runs:
        parts.append(f"  {printable(run.solver):{name_width}}  {run_summary(run)}")
    parts.append(printable(agreement(result)))

    if result.status == Status.INFEASIBLE:
        is_plain_file = PLAIN_PATH.fullmatch(name) and os.path.isfile(name)
        source = name if is_plain_file else to_line(result.puzzle)
        parts.append(f"To see why, and how to repair it: python -m cpmodel explain {source}")
    parts.append("")
    return parts


def run_summary(run: Run) -> str:
    """Return one run's line, as in "optimal     2863   0.55 ms  33 nodes"."""
    score = "" if run.score is None else run.score
    summary = f"{run.status:10} {score:>5}  {duration(run.seconds):>8}"
    if run.nodes:
        summary += f"  {counted(run.nodes, 'node')}"
    return summary


def agreement(result: Result) -> str:
    """Return a sentence on how far the answer was checked."""
    if result.referee:
        return "An untimed dfs confirms it."
    if result.cross_checked:
        provers = [run.solver for run in result.runs if run.status.proved]
        return f"{listing(provers)} agree."
    if len(result.runs) == 1:
        return "One solver alone: not cross-checked."
    if not_cross_checked(result):
        return "Not fully cross-checked, but the solvers do not contradict each other."
    return "The solvers do not contradict each other. For a proof, give a longer --time-limit."
