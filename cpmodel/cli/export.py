"""cpmodel export: write one puzzle's model in a form that another solver reads."""

from argparse import ArgumentParser, Namespace

from cpmodel.cli import options as shared
from cpmodel.cli.exits import Exit
from cpmodel.cli.records import files_read, only_puzzle
from cpmodel.exporting import FORMATS, export
from cpmodel.output.console import say
from cpmodel.system.files import refuse_to_replace, write_whole

EXAMPLES = """\
examples:
  cpmodel export data/puzzle.txt --to lp -o puzzle.lp
  cpmodel export data/puzzle.txt --to minizinc
"""

STANDARD_OUTPUT = "-"  # in place of a file's name


def add_options(parser: ArgumentParser) -> None:
    shared.add_inputs(parser, several=False)
    parser.add_argument(
        "--to", choices=FORMATS, required=True, help="CPLEX LP, MiniZinc or CP-SAT text"
    )
    shared.add_weights(parser)
    parser.add_argument(
        "-o",
        metavar="FILE",
        dest="out",
        default=STANDARD_OUTPUT,
        help="write the model to this file, and not to standard output",
    )


def run(options: Namespace) -> Exit:
    to_file = options.out != STANDARD_OUTPUT
    if to_file:
        inputs = [*files_read([options.input]), options.weights_file]
        refuse_to_replace(options.out, inputs)

    _, puzzle = only_puzzle(options.input, "export", options.weights)
    text = export(puzzle, options.to, options.weights)
    if to_file:
        write_whole(options.out, text.encode())
    else:
        say(text.rstrip("\n"))  # which ends the last line itself
    return Exit.PROVED
