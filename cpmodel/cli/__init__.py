"""The command line: from words to a command, and from errors to messages and exit codes.

Each command is a module here. It reads its options, calls the library, and prints what comes back.
Three more modules serve them all: options.py has the flags that they share, records.py works
through their puzzles, and exits.py has the exit codes.
"""

import os
import re
import signal
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from functools import partial
from importlib import import_module
from typing import NoReturn, Protocol

from cpmodel.cli.exits import Exit
from cpmodel.errors import CrossCheckError, InputError
from cpmodel.output.console import prepare_streams, say, tell, warn

COMMANDS = {
    "solve": "Find the highest score, with a proof, or -1.",
    "compare": "Time solvers, and programs of your own, on the same puzzles.",
    "generate": "Make random puzzles.",
    "stress": "Look for a small case that a contest program gets wrong.",
    "explain": "Say why a puzzle has no completion, or why none scores more.",
    "export": "Write a puzzle's model for another solver.",
    "replay": "Show the search's tree, as a page to step through or as a picture.",
    "check": "Check CP-SAT models against a reference, and mark a folder of them.",
}

ABOUT = """\
Target Sudoku: complete a Sudoku so that the sum of weight x digit is as large as possible.
A CP-SAT model solves it, and a depth-first search checks the answer."""

EXAMPLES = """\
examples:
  cpmodel solve data/puzzle.txt
  cpmodel solve --help
"""

# Chosen by name, since Windows has only the first.
STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
SIGNAL_EXIT = 128  # by custom, a process that a signal stops exits with this plus its number

# "-9-8----3--3-5--1-5-----...": a puzzle with dashes for its blanks, the first cell among them
DASHED_PUZZLE = r"-[-0-9]{40}"
# "puzzle.txt", "cases/1", "003020600..." or "-"
LIKE_AN_INPUT = r"[.0/\\]|^-$"
MOST_WILDCARDS = 19  # a word with more is a puzzle that has them for its blanks


class Command(Protocol):
    """What the module of each command has."""

    EXAMPLES: str

    def add_options(self, parser: ArgumentParser) -> None: ...

    def run(self, options: Namespace) -> Exit: ...


class Parser(ArgumentParser):
    """A parser that raises and prints as the rest of the package does, and never exits."""

    def __init__(self, prog: str, description: str, epilog: str) -> None:
        # With no width given, argparse imports shutil to ask for one, on every start.
        formatter = partial(RawDescriptionHelpFormatter, width=78)
        super().__init__(prog, description=description, epilog=epilog, formatter_class=formatter)
        self.allow_abbrev = False  # or each new flag could break somebody's script

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def print_help(self, file: object = None) -> None:
        say(self.format_help().rstrip())  # argparse would hide a failure to write


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit code. No error that we know of leaves as a traceback."""
    if arguments is None:
        arguments = sys.argv[1:]
    prepare_streams()
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, unwind)

    try:
        if arguments and arguments[0] in COMMANDS:
            return run_command(arguments[0], arguments[1:])
        return without_command(arguments)
    except KeyboardInterrupt:
        warn("interrupted")
        return Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.PIPE_CLOSED
    except CrossCheckError as error:
        tell(f"cpmodel: {error}")
        return Exit.CONTRADICTION
    except InputError as error:
        warn(str(error))
        return Exit.BAD_INPUT
    except OSError as error:
        if error.filename:
            warn(f"{error.filename}: {error.strerror}")
        else:
            warn(str(error))
        return Exit.BAD_INPUT


def unwind(received: int, frame: object) -> None:
    """Leave by an exception, as for Ctrl-C, so that no child or half-written file stays behind."""
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: None)  # a closing terminal may send its signal twice
    sys.exit(SIGNAL_EXIT + received)


def run_command(name: str, words: list[str]) -> int:
    command: Command = import_module(f"cpmodel.cli.{name}")  # only this one, for a quick start
    parser = Parser(f"cpmodel {name}", COMMANDS[name], command.EXAMPLES)
    command.add_options(parser)

    if os.name == "nt" and name != "stress":  # the words of stress are another program's
        words = expand_wildcards(words)
    if "--" in words:
        options = parser.parse_args(words)
    else:
        options = parser.parse_intermixed_args([not_as_a_flag(word) for word in words])
    return int(command.run(options))


def not_as_a_flag(word: str) -> str:
    """Put a space before a puzzle that starts with a dash, or argparse would take it for a flag."""
    if re.match(DASHED_PUZZLE, word):
        return " " + word
    return word


def expand_wildcards(words: list[str]) -> list[str]:
    """Replace each pattern by the paths that it matches, since Windows' shells do not."""
    import glob  # seldom wanted

    expanded = []
    for word in words:
        paths = []
        wildcards = word.count("*") + word.count("?")
        if 0 < wildcards <= MOST_WILDCARDS:
            pattern = word.replace("[", "[[]")  # on Windows, a bracket is only a bracket
            paths = sorted(glob.glob(pattern))
        expanded += paths or [word]
    return expanded


def without_command(arguments: list[str]) -> int:
    """Answer --help and --version, or else say what the user may have meant."""
    summaries = "".join(f"\n  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = Parser("cpmodel", f"{ABOUT}\n\ncommands:{summaries}", EXAMPLES)
    parser.usage = "cpmodel COMMAND [OPTION...]"
    parser.add_argument("--version", action="store_true", help="show the versions, and exit")
    options, other_words = parser.parse_known_args(arguments)

    if options.version:
        from cpmodel.comparing.versions import versions

        say(versions())
        return Exit.PROVED
    if not other_words:
        tell(parser.format_help())
        return Exit.BAD_INPUT

    word = other_words[0]
    if os.path.exists(word) or re.search(LIKE_AN_INPUT, word):
        raise InputError(f"{word!r} is not a command. To solve it: cpmodel solve {word}")
    choices = ", ".join(COMMANDS)
    raise InputError(f"{word!r} is not a command: choose from {choices} (see cpmodel --help)")
