"""The `replay` command, which writes one search as a page or as a picture of its tree."""

from argparse import ArgumentParser, Namespace

from cpmodel.cli import options as shared
from cpmodel.cli.exits import Exit
from cpmodel.cli.records import files_read, only_puzzle
from cpmodel.errors import InputError
from cpmodel.output.console import printable, warn
from cpmodel.output.wording import counted
from cpmodel.replay.page import replay_page
from cpmodel.replay.pictures.tree_picture import tree_svg
from cpmodel.replay.recording import DEFAULT_NODES, MOST_NODES, search_tree
from cpmodel.solving.builtin import DFS_SOLVERS
from cpmodel.system.files import refuse_to_replace, write_whole

EXAMPLES = """\
examples:
  cpmodel replay data/small.txt --solver dfs:ceiling -o replay.html
  cpmodel replay data/puzzle.txt -o tree.svg
"""


def add_options(parser: ArgumentParser) -> None:
    shared.add_inputs(parser, several=False)
    parser.add_argument(
        "--solver",
        metavar="NAME",
        choices=DFS_SOLVERS,
        default="dfs",
        help=f"one of {', '.join(DFS_SOLVERS)} (default: dfs). "
        "The bound of dfs:ceiling can be checked by hand",
    )
    shared.add_weights(parser)
    shared.add_number(
        parser, "--max-nodes", "stop after this many nodes", DEFAULT_NODES, 1, MOST_NODES
    )
    parser.add_argument(
        "-o",
        metavar="FILE",
        dest="out",
        type=shared.checked(output_name),
        required=True,
        help="FILE.html for a page to step through, or FILE.svg for the tree alone",
    )


def output_name(name: str) -> str:
    """Return the name if it ends in .html or .svg, and refuse any other before the search."""
    if not name.lower().endswith((".html", ".htm", ".svg")):
        raise InputError(f"give a name that ends in .html or .svg, not {name!r}")
    return name


def run(options: Namespace) -> Exit:
    inputs = [*files_read([options.input]), options.weights_file]
    refuse_to_replace(options.out, inputs)
    name, puzzle = only_puzzle(options.input, "replay", options.weights)
    tree = search_tree(puzzle, options.solver, options.weights, options.max_nodes)
    if options.out.lower().endswith(".svg"):
        content = tree_svg(tree)
    else:
        content = replay_page(tree, printable(name))
    write_whole(options.out, content.encode())
    if not tree.complete:
        warn(f"the search was stopped after {counted(len(tree.nodes), 'node')}: see --max-nodes")
    return Exit.PROVED  # part of a tree is what was asked for
