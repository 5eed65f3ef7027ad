"""cpmodel check: find the hand-ins, read the reference, and show each mark as it comes."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from cpmodel.cli import options as shared
from cpmodel.cli.exits import Exit
from cpmodel.errors import InputError, Verdict
from cpmodel.marking.examining import MarkingScheme
from cpmodel.marking.handins import HandIn, find_handins
from cpmodel.marking.marking import mark_all
from cpmodel.marking.marks import (
    CSV_HEADER,
    REFERENCE_AT_FAULT,
    Mark,
    file_of_marks,
    format_mark,
    summary_rows,
    tally,
)
from cpmodel.marking.reference_file import read_reference
from cpmodel.output.console import say, warn
from cpmodel.output.progress import Progress
from cpmodel.output.tables import terminal_table
from cpmodel.output.terminal import line_width, show
from cpmodel.output.wording import listing
from cpmodel.system.files import refuse_to_replace, refuse_unwritable, write_whole

EXAMPLES = """\
examples:
  cpmodel check docs/mine.py
  cpmodel check docs/assignment/submissions --reference docs/assignment/reference.py
  cpmodel check download --reference reference.py --jobs 4 -o marks.csv

This runs the files' code, with all your rights. It is no sandbox.

exit codes: 0 every verdict is AC, 1 some other verdict, 2 bad input or a fault of the reference
"""

FORM_BY_SUFFIX = {".csv": "csv", ".json": "json", ".jsonl": "json"}
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods")  # a spreadsheet would refuse text under such a name


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="FILE_OR_FOLDER",
        nargs="+",
        help="a Python file or notebook that defines build, a folder of them, "
        "or a folder with a folder for each student",
    )
    parser.add_argument(
        "--reference",
        metavar="FILE",
        help="a Python file or notebook that defines build, and may define INSTANCES, KEEP and "
        "meaning (default: Target Sudoku)",
    )
    shared.add_time_limit(parser, "each call of build, and each question to a model", default=20)
    shared.add_number(parser, "--jobs", "hand-ins to check at once", default=1, least=1)
    parser.add_argument("--format", choices=["text", "json", "csv"], default="text")
    parser.add_argument(
        "-o",
        metavar="FILE",
        dest="out",
        default="-",
        help="also write the marks there, whole or not at all: as CSV or JSON if its name ends "
        "so, and otherwise in the --format",
    )


def run(options: Namespace) -> Exit:
    """Whatever can be refused is refused before the first mark, since a class takes minutes. The
    file is written only at the end: part of a class would pass for the whole of it."""
    if options.reference is not None:
        os.stat(options.reference)  # so that a mistyped name is reported as that
    handins, warnings = find_handins(options.paths, options.reference)
    if options.out != "-":
        check_output(options.out, handins, options.reference)
    for warning in warnings:
        warn(warning)

    marks: list[Mark] = []
    try:
        mark_and_show(handins, options, marks)
    finally:  # after Ctrl-C too
        if options.format == "text" and marks and len(handins) > 1:
            show_summary(marks, handins)

    if options.out != "-":
        form = FORM_BY_SUFFIX.get(Path(options.out).suffix.lower(), options.format)
        write_whole(options.out, file_of_marks(marks, form))
    return exit_for_marks(marks)


def exit_for_marks(marks: Sequence[Mark]) -> Exit:
    unmarked = [mark.name for mark in marks if REFERENCE_AT_FAULT in mark.mistakes]
    if unmarked:
        warn(f"a fault of the reference left {listing(unmarked)} unchecked")
        return Exit.BAD_INPUT
    if all(mark.verdict == Verdict.AC for mark in marks):
        return Exit.PROVED
    return Exit.WRONG_ANSWER


def check_output(out: str, handins: Sequence[HandIn], reference: str | None) -> None:
    """Refuse a bad name for the marks now, and not once there is nowhere to put them."""
    if Path(out).suffix.lower() in WORKBOOK_SUFFIXES:
        raise InputError(f"{out}: for a spreadsheet, give a name that ends in .csv")
    refuse_unwritable(out)
    refuse_to_replace(out, [reference or os.devnull, *(handin.path for handin in handins)])
    target = Path(os.path.realpath(out))
    for handin in handins:
        if handin.is_folder and target.is_relative_to(os.path.realpath(handin.path)):
            raise InputError(f"{out}: writing it would change a hand-in, {handin.path}")


def mark_and_show(handins: Sequence[HandIn], options: Namespace, marks: list[Mark]) -> None:
    """It adds to `marks` as it goes, so that the caller has them even after Ctrl-C."""
    with Progress("Checking", lambda: len(handins)) as progress:

        def count_one() -> None:
            progress.done += 1

        scheme = read_scheme(options.reference, options.time_limit)
        if options.format == "csv":
            say(CSV_HEADER)
        with closing(mark_all(handins, scheme, options.jobs, count_one)) as in_order:
            for mark in in_order:
                marks.append(mark)
                say(format_mark(mark, options.format, line_width()))


def read_scheme(reference: str | None, seconds: float) -> MarkingScheme:
    if reference is None:
        return MarkingScheme(None, None, seconds)
    problem = read_reference(reference, seconds)
    for warning in problem.warnings:
        warn(warning)
    return MarkingScheme(reference, problem.content, seconds)


def show_summary(marks: Sequence[Mark], handins: Sequence[HandIn]) -> None:
    noun = "hand-in" if any(handin.is_folder for handin in handins) else "file"
    show(*terminal_table(summary_rows(marks)))
    say(tally(marks, len(handins), noun))
