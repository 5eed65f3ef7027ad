"""cpmodel explain: solve each puzzle of the input, and print the reasons for its answer."""

import json
from argparse import ArgumentParser, Namespace

from cpmodel.cli import options as shared
from cpmodel.cli.exits import Exit
from cpmodel.cli.records import count_records, exit_for, for_each, is_typed, read_inputs
from cpmodel.grid import Grid
from cpmodel.output.console import say
from cpmodel.output.progress import Progress
from cpmodel.output.wording import not_cross_checked

EXAMPLES = """\
examples:
  cpmodel explain data/infeasible.txt
  cpmodel explain data/puzzle.txt --format json

exit codes: 0 explained, 2 bad input, 3 out of time, 4 the solvers contradict each other
"""


def add_options(parser: ArgumentParser) -> None:
    shared.add_inputs(parser, several=False)
    shared.add_weights(parser)
    shared.add_time_limit(parser, "each solver, and then for finding the reasons")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")


def run(options: Namespace) -> Exit:
    # Only now, so that --help need not load OR-Tools and rich.
    from cpmodel.explaining.explanation import explain
    from cpmodel.explaining.report import explanation_data, explanation_parts
    from cpmodel.output.terminal import show

    def report(name: str, puzzle: Grid, _: None) -> Exit:
        why = explain(puzzle, options.weights, options.time_limit)
        if options.format == "json":
            say(json.dumps(explanation_data(name, why)))
        else:
            show(*explanation_parts(name, why), "")  # a blank line parts it from the next
        return exit_for(name, why.complete, not_cross_checked(why.result))

    inputs = [options.input]
    wants_bar = not is_typed(inputs)  # it would get in the way of the typing
    progress = Progress("Explaining", lambda: count_records(inputs), wants_bar)
    # for_each lets something come with each record, and here nothing does.
    items = ((record, None) for record in read_inputs(inputs, options.weights))
    return for_each(items, report, options.format, progress)
