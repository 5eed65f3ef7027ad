"""cpmodel solve"""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from cpmodel.cli import options as shared
from cpmodel.cli.exits import Exit, gravest
from cpmodel.errors import InputError
from cpmodel.lab.batch import Answer, solve_all
from cpmodel.result import Result
from cpmodel.views.console import Progress, printable, say, tell, warn
from cpmodel.views.data import result_data, score_line
from cpmodel.views.wording import not_cross_checked

EXAMPLES = """\
examples:
  cpmodel solve data/puzzle.txt
  cpmodel solve data/collection.txt --solver dfs --format score
  cpmodel solve data/empty.txt --weights data/diagonals.weights --time-limit 5 --format json

exit codes: 0 proved, 2 bad input, 3 out of time, 4 the solvers contradict each other
"""


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", metavar="INPUT", nargs="*", help=shared.INPUT_HELP)
    shared.add_solver(parser)
    shared.add_weights(parser)
    shared.add_time_limit(parser, "each solver on each puzzle")
    parser.add_argument(
        "--format",
        choices=["auto", "text", "score", "json"],
        default="auto",
        help="auto (the default) is text, the board, on a terminal, and score into a pipe",
    )
    parser.add_argument(
        "--jobs",
        metavar="N",
        type=shared.whole_number(1, 1024),
        default=1,
        help="solve in N processes",
    )
    parser.add_argument("--log", action="store_true", help="show CP-SAT's log on standard error")


def run(options: Namespace) -> Exit:
    inputs = options.inputs or ["-"]
    form = options.format
    if form == "auto":
        form = "text" if sys.stdout.isatty() else "score"
    records, log = shared.read_inputs(inputs), tell if options.log else None
    answers = solve_all(
        records, options.solver, options.weights, options.time_limit, options.jobs, log
    )
    shown = not options.log and not shared.is_typed(inputs)
    causes = set()
    with (
        closing(answers),
        Progress("Solving", lambda: shared.count_records(inputs), shown) as progress,
    ):
        try:
            for answer in answers:
                causes.add(report(answer, form))
                progress.done += 1
        except InputError as error:
            warn(str(error))
            causes.add(Exit.BAD_INPUT)
    return gravest(causes)


def report(answer: Answer, form: str) -> Exit:
    record, result = answer
    if not isinstance(result, Result):
        if form == "score":
            say("error")
        elif form == "json":
            say(json.dumps({"name": record.name, "error": record.error or str(result)}))
        if record.error:
            warn(record.error)
            return Exit.BAD_INPUT
        tell(f"cpmodel: {printable(record.name)}: {result}")
        return Exit.CONTRADICTION

    if form == "text":
        from cpmodel.views.answer import show_result  # rich is slow to import

        show_result(record.name, result)
    else:
        say(score_line(result) if form == "score" else json.dumps(result_data(record.name, result)))
    if caution := not_cross_checked(result):
        warn(f"{record.name}: {caution}")
    return Exit.PROVED if result.status.proved else Exit.UNPROVED
