"""cpmodel check: find the hand-ins, read the reference, and show each mark as it comes."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from cpmodel.cli import options as shared
from cpmodel.cli.exits import Exit
from cpmodel.errors import InputError, Verdict
from cpmodel.marking.finding.handins import find_handins, is_loose
from cpmodel.marking.marking import mark_all, scratch_folder
from cpmodel.marking.marks import (
    CSV_HEADER,
    REFERENCE_AT_FAULT,
    Mark,
    format_mark,
    summary_rows,
    tally,
)
from cpmodel.marking.marks_file import refuse_to_lose_marks, write_marks
from cpmodel.marking.scheme import MarkingScheme
from cpmodel.output.console import say, warn
from cpmodel.output.progress import Progress
from cpmodel.output.tables import terminal_table
from cpmodel.output.terminal import line_width, show
from cpmodel.output.wording import listing
from cpmodel.system.files import is_replaced, partial_name, refuse_to_replace, refuse_unwritable

EXAMPLES = """\
examples:
  cpmodel check docs/mine.py
  cpmodel check docs/assignment/submissions --reference docs/assignment/reference.py
  cpmodel check download --reference reference.py --jobs 4 -o marks.csv

This runs the students' code. It guards against accidents, but not against malice.

exit codes: 0 every verdict is AC, 1 some other verdict, 2 bad input or a fault of the reference
"""

FORM_BY_SUFFIX = {".csv": "csv", ".json": "json", ".jsonl": "json"}
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods")  # a spreadsheet would refuse text under such a name


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="FILE_OR_FOLDER",
        nargs="+",
        help="one hand-in (a Python file, notebook or zip), or a class's folder of hand-ins",
    )
    parser.add_argument(
        "--reference",
        metavar="FILE",
        help="a Python file or notebook with the trusted build() and its INSTANCES "
        "(default: Target Sudoku)",
    )
    shared.add_time_limit(parser, "each call of build, and each solve of a model", default=20)
    memory_help = "the memory that each hand-in may use (default: %(default)s)"
    parser.add_argument(
        "--memory-limit", metavar="MB", type=shared.whole_number(1), default=2048, help=memory_help
    )
    shared.add_number(parser, "--jobs", "hand-ins to check at once", default=1, least=1)
    parser.add_argument("--format", choices=["text", "json", "csv"], default="text")
    parser.add_argument(
        "-o",
        metavar="FILE",
        dest="out",
        default="-",
        help="also write the marks to this file. A name that ends in .csv or .json chooses "
        "the format, and otherwise --format does",
    )


def run(options: Namespace) -> Exit:
    """Mark the hand-ins. All refusals come before the first mark, since a class takes minutes."""
    if options.reference is not None:
        os.stat(options.reference)  # so that a mistyped name is reported as that
    handins, left_out = find_handins(options.paths, options.reference)
    out = options.out
    form = FORM_BY_SUFFIX.get(Path(out).suffix.lower(), options.format)
    if out != "-":
        check_output(out, handins, options.reference)
        refuse_to_lose_marks(out, handins, form)
    for path in left_out:
        warn(f"{path}: left out. A hand-in is a .py, .ipynb or .zip file, or a folder of code")

    marks: list[Mark] = []
    try:
        mark_and_show(handins, options, marks)
        if out != "-":
            refuse_to_lose_marks(out, handins, form)  # it may have been edited meanwhile
            write_marks(out, marks, form)
    except BaseException:  # Ctrl-C, above all
        if marks and out != "-" and is_replaced(out):
            name = partial_name(out)
            write_marks(str(name), marks, form)
            warn(f"the marks so far are in {name}")
        raise
    finally:
        if options.format == "text" and marks and len(handins) > 1:
            show_summary(marks, handins)
    return exit_for_marks(marks)


def exit_for_marks(marks: Sequence[Mark]) -> Exit:
    unmarked = [mark.name for mark in marks if REFERENCE_AT_FAULT in mark.mistakes]
    if unmarked:
        warn(f"a fault of the reference left {listing(unmarked)} unchecked")
        return Exit.BAD_INPUT
    if all(mark.verdict == Verdict.AC for mark in marks):
        return Exit.PROVED
    return Exit.WRONG_ANSWER


def check_output(out: str, handins: Sequence[str], reference: str | None) -> None:
    """Refuse a bad name for the marks now, and not once there is nowhere to put them."""
    if Path(out).suffix.lower() in WORKBOOK_SUFFIXES:
        raise InputError(f"{out}: for a spreadsheet, give a name that ends in .csv")
    refuse_unwritable(out)
    refuse_to_replace(out, [reference or os.devnull, *handins])
    target = Path(os.path.realpath(out))
    for handin in handins:
        if target.is_relative_to(os.path.realpath(handin)):
            raise InputError(f"{out}: writing it would change a hand-in, {handin}")


def mark_and_show(handins: Sequence[str], options: Namespace, marks: list[Mark]) -> None:
    """Print each mark, and add it to `marks`, so that the caller has it even after Ctrl-C."""
    with Progress("Checking", lambda: len(handins)) as progress, scratch_folder() as scratch:

        def count_one() -> None:
            progress.done += 1

        scheme = MarkingScheme(options.reference, options.time_limit, options.memory_limit, scratch)
        with closing(mark_all(handins, scheme, options.jobs, count_one)) as in_order:
            for mark in in_order:
                if options.format == "csv" and not marks:
                    say(CSV_HEADER)
                marks.append(mark)
                say(format_mark(mark, options.format, line_width()))


def show_summary(marks: Sequence[Mark], handins: Sequence[str]) -> None:
    noun = "file" if all(map(is_loose, handins)) else "hand-in"
    show(*terminal_table(summary_rows(marks)))
    say(tally(marks, len(handins), noun))
