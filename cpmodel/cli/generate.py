"""cpmodel generate: print random puzzles, one on a line, or save them as cases for a judge."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from cpmodel.cli import options as shared
from cpmodel.cli.exits import Exit
from cpmodel.errors import InputError
from cpmodel.generating.puzzles import DEFAULT_GIVENS, KINDS, generate, plan
from cpmodel.grid import Grid, to_line
from cpmodel.judging.cases import is_taken, save_case
from cpmodel.output.console import printable, say
from cpmodel.output.progress import Progress
from cpmodel.output.wording import counted
from cpmodel.solving.solve import solve

EXAMPLES = """\
examples:
  cpmodel generate --givens 24 --count 5 --seed 7
  cpmodel generate --kind infeasible --count 3 --out cases
  cpmodel generate --kind contest --givens 30,26,24 --count 4 --out pack
"""


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--kind",
        choices=KINDS,
        default="solvable",
        help="solvable (the default); infeasible, although no two givens clash; "
        "or contest, which is as hard as the cases of NOIP 2009",
    )
    parser.add_argument(
        "--givens",
        metavar="N,...",
        type=shared.several(shared.whole_number(0, 81)),
        help="the number of givens; with several numbers, --count puzzles are made for each "
        f"(default: {DEFAULT_GIVENS}, or for contest, a mix)",
    )
    shared.add_number(parser, "--count", "the number of puzzles", default=1, least=1)
    shared.add_seed(parser)
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=shared.checked(shared.folder),
        help="save each puzzle as NAME.in and NAME.out in this folder, and do not print it",
    )


def run(options: Namespace) -> Exit:
    puzzles = generate(options.kind, options.givens, options.count, options.seed)
    all_series = plan(options.kind, options.givens, options.count)
    total = len(all_series) * options.count
    if options.out is None:
        print_lines(puzzles, total)
    else:
        refuse_taken_names(options.out, case_names(options))
        save_cases(options.out, zip(case_names(options), puzzles), total)
    return Exit.PROVED


def print_lines(puzzles: Iterable[Grid], total: int) -> None:
    with Progress("Generating", lambda: total) as progress:
        for puzzle in puzzles:
            say(to_line(puzzle))
            progress.done += 1


def case_names(options: Namespace) -> Iterator[str]:
    """Yield each case's name, such as "solvable-30-seed0-001", which says how it was made."""
    for series in plan(options.kind, options.givens, options.count):
        for number, givens in enumerate(series, start=1):
            yield f"{options.kind}-{givens}-seed{options.seed}-{number:03}"


def refuse_taken_names(folder: Path, names: Iterable[str]) -> None:
    """Raise InputError if any of the cases already exists.

    All are checked before any is written, so that a refusal leaves the folder as it was.
    """
    if not folder.exists():
        return
    for name in names:
        if is_taken(folder, name):
            taken = f"{folder / name}.in or .out already exists"
            raise InputError(f"{taken}, so nothing was written: choose another --seed or --out")


def save_cases(folder: Path, named_puzzles: Iterable[tuple[str, Grid]], total: int) -> None:
    with Progress("Generating", lambda: total) as progress:
        for name, puzzle in named_puzzles:
            answer = solve(puzzle).score  # by both solvers, since a judge will trust it
            save_case(folder, name, puzzle, answer)
            progress.done += 1
    say(printable(f"Wrote {counted(total, 'case')} in {folder}"))
