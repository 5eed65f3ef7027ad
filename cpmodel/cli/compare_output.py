"""What `cpmodel compare` prints and writes.

JSON and CSV rows, and any failures, are printed as each puzzle is finished. The report, the saved
file and the charts need all the puzzles, so they come at the end, or after Ctrl-C.
"""

import json
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from cpmodel.cli.exits import Exit
from cpmodel.comparing.measurements import Measurements, PuzzleRows, Row, SolverInfo, exported_row
from cpmodel.comparing.report.cautions import cautions, failure_line
from cpmodel.comparing.report.forms import markdown_report, text_report
from cpmodel.comparing.saving import save_measurements
from cpmodel.comparing.times import Times
from cpmodel.output.console import say, warn
from cpmodel.output.tables import csv_line
from cpmodel.output.terminal import drawable, line_width
from cpmodel.system.files import is_replaced, partial_name, write_whole

# The columns of JSON and CSV, where one row stands for a solver's repeats on a puzzle.
COLUMNS = [key for key in Row._fields if key not in ("puzzle", "repeat")]


def print_header(form: str) -> None:
    """Print the names of the columns, if the format is CSV."""
    if form == "csv":
        say(csv_line(COLUMNS))


def report_puzzle(
    solvers: list[SolverInfo], puzzle: PuzzleRows, filed_answer: str | None, form: str
) -> Exit:
    """Print one puzzle's rows and failures. `filed_answer` is from its .out file."""
    for solver in solvers:
        print_row(solver, exported_row(puzzle.repeats[solver.name]), form)

    faults = [failure_line(row) for row in puzzle.last.values() if row.is_failure]
    has_both_answers = filed_answer is not None and puzzle.answer is not None
    if has_both_answers and filed_answer != str(puzzle.answer):
        faults.append(
            f"{puzzle.name}: its .out file says {str(filed_answer)[:40]!r}, "
            f"but the answer is {puzzle.answer}"
        )
    for fault in faults:
        warn(fault)
    if faults:
        return Exit.WRONG_ANSWER
    return Exit.PROVED


def print_row(solver: SolverInfo, row: Row, form: str) -> None:
    """Print one solver's row, if the format is CSV or JSON."""
    values = {column: getattr(row, column) for column in COLUMNS}
    if form == "csv":
        say(csv_line(values.values()))
    elif form == "json":
        if solver.is_ours:
            del values["verdict"]
        say(json.dumps(values))


def conclude(measured: Measurements, options: Namespace) -> None:
    """Save the measurements, print the report and draw the chart, as the options ask."""
    if not measured.puzzles:
        return
    try:
        if options.save:
            save_measurements(measured, path_to_write(options.save, measured))
    finally:  # the measurements must reach the user one way or the other
        print_report(measured, options.format)
    if options.plot:
        save_chart(measured, path_to_write(options.plot, measured), options.chart or "both")


def path_to_write(wanted: Path, measured: Measurements) -> Path:
    """Return where an output goes. A partial run replaces no file, and takes a free name."""
    if not (measured.setup.partial and wanted.exists() and is_replaced(wanted)):
        return wanted
    path = partial_name(wanted)
    with suppress(OSError):  # the terminal may have closed, and the file must still be written
        warn(f"the run is partial, so {wanted} is left as it was: writing {path}")
    return path


def print_report(measured: Measurements, form: str) -> None:
    """Print the report. For JSON and CSV, print only its warnings, on standard error."""
    if form == "text":
        say(text_report(measured, line_width(), rule=drawable("─")))
    elif form == "markdown":
        say(markdown_report(measured))
    else:
        for caution in cautions(Times(measured)):
            warn(caution)


def save_chart(measured: Measurements, path: Path, chart: str) -> None:
    """Draw the chart, in the format that the end of the path names."""
    from cpmodel.comparing.report.charts import comparison_chart
    from cpmodel.output.charts import render

    kind = path.name[-3:].lower()
    write_whole(path, render(comparison_chart(Times(measured), chart), kind))
