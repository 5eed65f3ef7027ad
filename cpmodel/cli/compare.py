"""cpmodel compare: measure, or load what was measured. compare_output.py then reports it."""

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cpmodel.cli import options as shared
from cpmodel.cli.compare_output import conclude, print_header, report_puzzle
from cpmodel.cli.exits import Exit, gravest
from cpmodel.cli.records import count_records, files_read, for_each, is_typed, read_inputs
from cpmodel.comparing.loading import read_measurements
from cpmodel.comparing.measuring import sweep
from cpmodel.comparing.measuring.experiment import Experiment
from cpmodel.comparing.results import CHARTS
from cpmodel.errors import InputError
from cpmodel.grid import Grid
from cpmodel.judging.programs import Program, find_program
from cpmodel.output.progress import Progress
from cpmodel.output.wording import listing
from cpmodel.reading import with_answers
from cpmodel.scoring import TARGET
from cpmodel.solving.own import OwnRunner
from cpmodel.solving.solvers import Runner, as_runners, closing_all, names_in
from cpmodel.system.files import refuse_to_replace, refuse_unwritable

EXAMPLES = """\
examples:
  cpmodel compare --givens 22,26,30 --count 3
  cpmodel compare data/collection.txt --solver cp:boolean --solver mine.py --save run.json
  cpmodel compare --load run.json --solver mine.py,cp:boolean --plot times.png --chart givens
  cpmodel compare data/puzzle.txt --program "mine=cpmodel solve --solver dfs"

With no INPUT on a terminal, it runs a sweep: it makes puzzles with more and
more givens, to show where CP wins and where a DFS does. The report compares
each solver with the first one that you name.

exit codes: 0 measured, even with time-outs; 1 your solver, your program or an
answer file was wrong; 2 bad input; 4 our solvers contradict each other
"""

# The options that say what to measure, and so cannot go with --load.
MEASURING = ["inputs", "givens", "count", "weights", "time_limit", "repeats"]
MEASURING += ["program", "io", "memory_limit"]
TIME_LIMIT = 10  # seconds, unless it is a sweep


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", metavar="INPUT", nargs="*", default=[], help=shared.INPUT_HELP)
    parser.add_argument(
        "--givens",
        metavar="N,...",
        type=shared.several(shared.whole_number(0, 81)),
        help="in place of INPUT, run a sweep: make puzzles with these numbers of givens "
        f"(default: {','.join(map(str, sweep.GIVENS))})",
    )
    parser.add_argument(
        "--count",
        metavar="N",
        type=shared.whole_number(1),
        help=f"puzzles for each number of givens in a sweep (default: {sweep.COUNT})",
    )
    shared.add_solver(parser, default=f"both; in a sweep, {sweep.SOLVERS}")
    shared.add_weights(parser)
    limits = f"{TIME_LIMIT}, or {sweep.TIME_LIMIT} in a sweep"
    shared.add_time_limit(parser, "each run", if_none=limits)
    parser.add_argument("--format", choices=["text", "json", "csv", "markdown"], default="text")
    parser.add_argument(
        "--program",
        metavar="LABEL=COMMAND",
        action="append",
        default=[],
        help="add a program that reads the contest format on standard input; may be repeated",
    )
    shared.add_program_options(parser)
    shared.add_number(
        parser, "--repeats", "runs on each puzzle; their median is used", default=3, least=1
    )
    parser.add_argument(
        "--plot",
        metavar="FILE",
        type=shared.checked(chart_file),
        help="draw the charts in this .png, .svg or .pdf file",
    )
    parser.add_argument("--chart", choices=CHARTS, help="which chart --plot draws (default: both)")
    parser.add_argument(
        "--save",
        metavar="FILE",
        type=shared.checked(output_file),
        help="save every measurement, as JSON",
    )
    parser.add_argument(
        "--load",
        metavar="FILE",
        help="report a saved comparison, and run nothing; --solver picks and orders its solvers",
    )
    parser.set_defaults(measuring_defaults={name: parser.get_default(name) for name in MEASURING})


def output_file(text: str) -> Path:
    """Return the path of an output, or refuse it before any solving if it cannot be written."""
    refuse_unwritable(text)
    return Path(text)


def chart_file(text: str) -> Path:
    """Return the path for --plot, having checked that the chart can be drawn and written."""
    if not text.lower().endswith((".png", ".svg", ".pdf")):
        raise InputError(f"{text}: a chart's name ends in .png, .svg or .pdf")
    try:
        import cpmodel.output.charts  # noqa: F401
    except ImportError as no_matplotlib:
        raise InputError(str(no_matplotlib)) from None
    return output_file(text)


def run(options: Namespace) -> Exit:
    if options.chart and not options.plot:
        raise InputError("--chart needs --plot FILE too")
    if options.load:
        return report_saved(options)

    fill_in_defaults(options)
    with closing_all(as_runners(options.solver, quiet=True)) as runners:
        programs = read_programs(options, [runner.name for runner in runners])
        if options.plot or options.save:
            check_outputs(options, files_used(options, runners, programs))
        experiment = Experiment(
            runners, programs, options.weights, options.time_limit, options.repeats
        )
        is_finished = False
        try:
            exit_code = measure_all(experiment, options)
            is_finished = True
        finally:  # after Ctrl-C too
            conclude(experiment.measurements(partial=not is_finished), options)
    return exit_code


def fill_in_defaults(options: Namespace) -> None:
    """Decide whether to run a sweep or to read puzzles, and set the defaults that depend on it."""
    asks_for_sweep = options.givens or options.count
    if asks_for_sweep and options.inputs:
        raise InputError("--givens and --count make the puzzles, so they cannot go with an INPUT")

    if asks_for_sweep or (not options.inputs and is_typed(["-"])):
        options.givens = options.givens or sweep.GIVENS
        options.count = options.count or sweep.COUNT
        options.solver = options.solver or sweep.SOLVERS
        time_limit = sweep.TIME_LIMIT
    else:
        options.inputs = options.inputs or ["-"]
        options.solver = options.solver or "both"
        time_limit = TIME_LIMIT
    if options.time_limit is None:
        options.time_limit = time_limit


def read_programs(options: Namespace, solver_names: list[str]) -> list[Program]:
    """Return the programs that --program names. Each needs a name that no solver has."""
    if options.program and options.weights is not TARGET:
        raise InputError(
            "--program cannot go with --weights: a contest program uses the target's weights"
        )
    if (options.io or options.memory_limit) and not options.program:
        raise InputError("--io and --memory-limit are for a --program, and there is none")

    taken = set(solver_names)
    programs = []
    for text in options.program:
        label, words = split_program(text)
        if label in taken:
            raise InputError(f"--program: the name {label!r} is taken")
        taken.add(label)
        programs.append(find_program(label, words, options.io, options.memory_limit))
    return programs


def split_program(text: str) -> tuple[str, list[str]]:
    """Split LABEL=COMMAND into the label and the command's words."""
    label, _, command = text.partition("=")
    if not label or not command.strip():
        raise InputError(f"--program takes LABEL=COMMAND, such as mine=./a.out, not {text!r}")
    if os.name == "nt":  # where a backslash is part of a path, and no escape
        command = command.replace("\\", "\\\\")
    try:
        return label, shlex.split(command)
    except ValueError as error:
        raise InputError(f"--program {text!r}: {error}") from None


def files_used(
    options: Namespace, runners: list[Runner], programs: list[Program]
) -> list[str | int]:
    """Return the files that the run reads: the puzzles, the weights and the solvers' code."""
    files = [*files_read(options.inputs), options.weights_file]
    for runner in runners:
        if isinstance(runner, OwnRunner) and runner.file:
            files.append(runner.file)
    for program in programs:
        files += program.command
    return files


def check_outputs(options: Namespace, inputs: list[str | int]) -> None:
    """Refuse an output that would replace an input, or the other output."""
    outputs = [path for path in (options.plot, options.save) if path]
    real_paths = {os.path.realpath(path) for path in outputs}
    if len(real_paths) < len(outputs):
        raise InputError("--plot and --save name the same file")
    for output in outputs:
        refuse_to_replace(output, inputs)


def measure_all(experiment: Experiment, options: Namespace) -> Exit:
    """Time the solvers on each puzzle of the sweep or of the inputs."""

    def measure_and_report(name: str, puzzle: Grid, filed_answer: str | None) -> Exit:
        rows = experiment.measure(name, puzzle)
        if options.weights != TARGET:  # which an answer file is for
            filed_answer = None
        return report_puzzle(experiment.setup.solvers, rows, filed_answer, options.format)

    print_header(options.format)
    if options.givens:
        records = with_answers(sweep.puzzles(options.givens, options.count))
        total: int | None = len(set(options.givens)) * options.count
    else:
        records = with_answers(read_inputs(options.inputs, options.weights))
        # Counted now: a thread that counted later would take time from the runs.
        total = count_records(options.inputs) if sys.stderr.isatty() else None
    progress = Progress("Comparing", lambda: total, not is_typed(options.inputs))
    return for_each(records, measure_and_report, options.format, progress)


def report_saved(options: Namespace) -> Exit:
    """Report the comparison that --load names, and run nothing."""
    for name, default in options.measuring_defaults.items():
        if getattr(options, name) != default:
            raise InputError(
                "--load runs nothing, so it goes only with "
                "--solver, --format, --plot, --chart and --save"
            )
    check_outputs(options, [options.load])
    measured = read_measurements(options.load)
    if options.solver:
        names = chosen_solvers(options.solver, measured.names, options.load)
        measured = measured.only(names)

    print_header(options.format)
    exits = set()
    for rows in measured.puzzles:
        exits.add(report_puzzle(measured.setup.solvers, rows, None, options.format))
    conclude(measured, options)
    return gravest(exits)


def chosen_solvers(lists: list[str], saved: list[str], path: str) -> list[str]:
    """Return the saved names that the --solver options list, each once.

    A name that has a comma in it needs a --solver of its own.
    """
    chosen: list[str] = []
    for text in lists:
        chosen += [text] if text in saved else names_in(text)
    for name in chosen:
        if name not in saved:
            raise InputError(f"{path} has no solver called {name!r}: it has {listing(saved)}")
    return list(dict.fromkeys(chosen))
