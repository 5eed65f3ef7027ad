"""cpmodel solve: print each puzzle's answer as soon as it is known.

Records are read only as they are needed, so a file of any length fits in memory.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from operator import attrgetter
from typing import NamedTuple

from cpmodel.cli import options as shared
from cpmodel.cli.exits import Exit
from cpmodel.cli.records import count_records, exit_for, for_each, is_typed, read_inputs
from cpmodel.errors import CrossCheckError, InputError
from cpmodel.grid import Grid
from cpmodel.output.console import say, tell
from cpmodel.output.progress import Progress
from cpmodel.output.wording import not_cross_checked
from cpmodel.result import Result
from cpmodel.solving.data import grid_lines, result_data, score_line
from cpmodel.solving.solve import solve_with
from cpmodel.solving.solvers import as_runners, closing_all

EXAMPLES = """\
examples:
  cpmodel solve data/puzzle.txt
  cpmodel solve data/collection.txt --solver dfs --format score
  cpmodel solve data/empty.txt --weights data/diagonals.weights --time-limit 5 --format json

exit codes: 0 proved, 1 a solver of your own was wrong, 2 bad input, 3 out of time,
4 the solvers contradict each other
"""


class Solved(NamedTuple):
    """What is needed to report a result. Under --jobs, a worker sends this back."""

    shown: str | Result  # a line of text is quicker to send, but only we can draw the board
    proved: bool
    caution: str | None


def add_options(parser: ArgumentParser) -> None:
    shared.add_inputs(parser, several=True)
    shared.add_solver(parser, default="both, which means cp,dfs")
    shared.add_weights(parser)
    shared.add_time_limit(parser, "each solver on each puzzle")
    parser.add_argument(
        "--format",
        choices=["auto", "text", "score", "grid", "json"],
        default="auto",
        help="text shows the board (default: auto, meaning text on a terminal and score in a pipe)",
    )
    shared.add_number(
        parser, "--jobs", "how many processes solve at once", default=1, least=1, most=1024
    )
    parser.add_argument("--log", action="store_true", help="show CP-SAT's log on standard error")


def run(options: Namespace) -> Exit:
    form = options.format
    if form == "auto":
        form = "text" if sys.stdout.isatty() else "score"

    log = tell if options.log else None
    weights = options.weights
    time_limit = options.time_limit
    runners = as_runners(options.solver or "both")

    def solve(task: tuple[str, Grid | None]) -> Solved | Exception:
        name, puzzle = task
        if puzzle is None:
            return InputError("there is no puzzle")
        try:
            result = solve_with(runners, puzzle, weights, time_limit, log)
        except (CrossCheckError, InputError) as error:
            return error  # as a value, so that the other puzzles are still solved
        return Solved(in_form(form, name, result), result.status.proved, not_cross_checked(result))

    def report(name: str, puzzle: Grid, answer: Solved | Exception) -> Exit:
        if isinstance(answer, Exception):
            raise answer
        if isinstance(answer.shown, Result):
            show_board(name, answer.shown)
        elif form == "grid" and progress.done:
            say("\n" + answer.shown)  # an empty line between grids
        else:
            say(answer.shown)
        return exit_for(name, answer.proved, answer.caution)

    records = read_inputs(options.inputs, weights)
    task_of = attrgetter("name", "puzzle")  # a tuple is quicker to send to a worker than a record
    if options.jobs == 1:
        answers = ((record, solve(task_of(record))) for record in records)
    else:
        from cpmodel.system.parallel import parallel_map  # slow to import, and seldom wanted

        answers = parallel_map(solve, records, task_of, options.jobs)

    progress = progress_line(options)
    with closing_all(runners), closing(answers):
        return for_each(answers, report, form, progress)


def progress_line(options: Namespace) -> Progress:
    """Return the progress line. It is hidden if a log or somebody's typing needs the terminal."""
    terminal_is_free = not options.log and not is_typed(options.inputs)
    return Progress("Solving", lambda: count_records(options.inputs), shown=terminal_is_free)


def in_form(form: str, name: str, result: Result) -> str | Result:
    """Return the result as text in this format, or unchanged if its board is to be drawn."""
    if form == "score":
        return score_line(result)
    if form == "json":
        return json.dumps(result_data(name, result))
    if form == "grid":
        return grid_lines(result)
    return result


def show_board(name: str, result: Result) -> None:
    """Print a result for a person, with its board."""
    from cpmodel.output.terminal import show  # rich is slow to import
    from cpmodel.solving.report import result_report

    show(*result_report(name, result))
