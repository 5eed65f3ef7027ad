"""cpmodel stress: try a program on each kind of case, and show each failure as it is found."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from cpmodel.cli import options as shared
from cpmodel.cli.exits import Exit
from cpmodel.errors import Verdict
from cpmodel.generating.contest import FEWEST_GIVENS
from cpmodel.judging import report, stress
from cpmodel.judging.cases import save_case
from cpmodel.judging.programs import Program, find_program
from cpmodel.judging.report import KindOutcome
from cpmodel.judging.stress import FULL_GRID, SHARES
from cpmodel.output.console import say
from cpmodel.output.progress import Progress
from cpmodel.output.terminal import show

EXAMPLES = """\
examples:
  cpmodel stress --cases 10 -- cpmodel solve --solver dfs
  cpmodel stress --kinds contest,infeasible --memory-limit 128 -- ./a.out
  cpmodel stress --io sudoku.in,sudoku.out -- ./a.out

kinds: contest is solvable, infeasible is not, full has no blank, clashing has givens that clash
verdicts: AC accepted, WA wrong answer, RE runtime error, TLE or MLE time or memory limit exceeded
exit codes: 0 all accepted, 1 a case failed, 2 bad usage
"""


def add_options(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION...] -- COMMAND..."
    parser.add_argument(
        "command",
        metavar="COMMAND",
        nargs="+",
        help="the program and its arguments; no shell runs it",
    )
    shared.add_number(parser, "--cases", "how many cases to try", default=100, least=1)
    parser.add_argument(
        "--kinds",
        metavar="KIND,...",
        type=shared.several(kind_of_case),
        default=list(SHARES),
        help=f"which kinds of case to try (default: {','.join(SHARES)})",
    )
    shared.add_seed(parser)
    shared.add_number(
        parser,
        "--min-givens",
        "the fewest givens that a case may have",
        default=FEWEST_GIVENS,
        least=0,
        most=FULL_GRID,
    )
    shared.add_time_limit(parser, "each case, in CPU time", default=2)
    shared.add_program_options(parser)
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=shared.checked(shared.folder),
        default="stress-failures",
        help="where to save a failing case (default: %(default)s)",
    )


def kind_of_case(text: str) -> str:
    """Return the text if it names a kind of case, and refuse it otherwise."""
    if text not in SHARES:
        raise ArgumentTypeError(
            f"no kind of case is called {text!r}: choose from {', '.join(SHARES)}"
        )
    return text


def run(options: Namespace) -> Exit:
    """Try each kind of case. A failure ends only its own kind, so a run can show several faults."""
    program = find_program("program", options.command, options.io, options.memory_limit)
    kinds = stress.possible_kinds(options.kinds, options.min_givens)
    outcomes = []
    with Progress("Testing", lambda: options.cases) as progress:
        for kind, count in stress.share_out(options.cases, kinds).items():
            outcome = try_kind(program, kind, count, options, progress)
            outcomes.append(outcome)
            if outcome.verdict != Verdict.AC:
                progress.label = "Shrinking"
                show_failure(program, outcome, options)
                progress.label = "Testing"
            progress.done += count - len(outcome.cases)  # those that a failure made needless

    show(*report.kinds_table(outcomes))
    say(report.conclusion(outcomes, options.min_givens))
    if all(outcome.verdict == Verdict.AC for outcome in outcomes):
        return Exit.PROVED
    return Exit.WRONG_ANSWER


def try_kind(
    program: Program, kind: str, count: int, options: Namespace, progress: Progress
) -> KindOutcome:
    """Run the program on the cases of one kind, up to the first that fails."""
    cases = []
    for puzzle in stress.make_cases(kind, count, options.seed, options.min_givens):
        case = stress.judge_case(program, puzzle, options.time_limit)
        cases.append(case)
        progress.done += 1
        if case.verdict != Verdict.AC:
            break
    return KindOutcome(kind, count, cases)


def show_failure(program: Program, outcome: KindOutcome, options: Namespace) -> None:
    """Shrink the case that failed, save it, and show it."""
    say(report.failure_heading(outcome))
    failure = outcome.cases[-1]
    try:
        if stress.can_shrink(failure):
            failure = stress.shrink(program, failure, options.time_limit)
            say(report.shrunk_sentence(failure))
    finally:  # even after Ctrl-C, the case is worth having
        name = f"{outcome.verdict}-seed{options.seed}-{outcome.kind}{len(outcome.cases)}"
        result = failure.result
        puzzle_file, answer_file = save_case(options.out, name, result.puzzle, result.score)
        show(*report.case_picture(result))
        say(report.failure_details(failure, puzzle_file, answer_file))
