"""The command line. Each command is a module with EXAMPLES, `add_options` and `run`."""

import io
import os
import re
import signal
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module
from typing import NoReturn

from cpmodel.cli.exits import Exit
from cpmodel.errors import CrossCheckError, InputError
from cpmodel.views.console import say, tell, warn

COMMANDS = {
    "solve": "Find the highest score, with a proof, or -1.",
    "compare": "Time solvers, and programs of your own, on the same puzzles.",
    "generate": "Make random puzzles, the same ones for the same seed.",
    "stress": "Look for a small case that a contest program gets wrong.",
    "explain": "Say why a puzzle has no completion, or why none scores more.",
    "export": "Write a puzzle's model for another solver.",
}

ABOUT = """\
Target Sudoku: complete a Sudoku so that the sum of weight x digit is as large as possible.
A CP-SAT model solves it, and a depth-first search checks the answer."""

EXAMPLES = """\
examples:
  cpmodel solve data/puzzle.txt
  cpmodel solve --help
"""


class Parser(ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str) -> None:
        super().__init__(
            prog, None, description, epilog, formatter_class=RawDescriptionHelpFormatter
        )
        self.allow_abbrev = False  # or each new flag could break somebody's script

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may not fit the console
    # Told to stop, unwind as for Ctrl-C, so that no child process or half-written file is left.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(Exit.TERMINATED))
    try:
        return dispatch(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        warn("interrupted")
        return Exit.INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains as it exits
        return Exit.PIPE_CLOSED
    except CrossCheckError as error:
        tell(f"cpmodel: {error}")
        return Exit.CONTRADICTION
    except InputError as error:
        warn(str(error))
        return Exit.BAD_INPUT
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return Exit.BAD_INPUT


def dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        return without_command(arguments)
    name, *rest = arguments
    command = import_module(f"cpmodel.cli.{name}")  # only this one, for a quick start
    parser = Parser(f"cpmodel {name}", COMMANDS[name], command.EXAMPLES)
    command.add_options(parser)
    if "--" in rest:
        return int(command.run(parser.parse_args(rest)))
    # A puzzle may start with a dash for a blank. With a space first, it is not taken for a flag.
    rest = [re.sub(r"^(?=-[-0-9]{40})", " ", word) for word in rest]
    return int(command.run(parser.parse_intermixed_args(rest)))


def without_command(arguments: list[str]) -> int:
    commands = "".join(f"\n  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = Parser("cpmodel", f"{ABOUT}\n\ncommands:{commands}", EXAMPLES)
    parser.usage = "cpmodel COMMAND [OPTION...]"
    parser.add_argument("--version", action="store_true", help="show the versions, and exit")
    options, others = parser.parse_known_args(arguments)
    if options.version:
        from cpmodel.lab.machine import versions

        say(versions())
        return Exit.PROVED
    if others:
        parser.error(f"{others[0]!r} is not a command: choose from {', '.join(COMMANDS)}")
    tell(parser.format_help())
    return Exit.BAD_INPUT
