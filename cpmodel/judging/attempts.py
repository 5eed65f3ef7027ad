"""Run somebody's contest program on a puzzle, and judge it as the contest would.

What the program did is kept apart from the verdict on it, since the right answer may be known only
later. Its streams are files, not pipes, so that neither a flood nor a stray child can block us.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from cpmodel.errors import InputError, Verdict
from cpmodel.grid import Grid, to_rows
from cpmodel.judging.programs import Program
from cpmodel.system.limits import MOST_OUTPUT, Limits, Usage, run_limited
from cpmodel.system.processes import describe_exit

IO_HINT = (
    "It seems not to read standard input. If it opens files by name, say which, as in "
    "--io sudoku.in,sudoku.out"
)
STREAMS_NOTE = (
    "It used standard input or output, and not the files of --io, so it is judged on those."
)

# As in "2863\n" or " -1". Python's int() takes more than a judge does, such as 2_863.
WHOLE_NUMBER = re.compile(r"\s*[-+]?\d{1,18}\s*", re.ASCII)

# How many characters of a program's own words a reason quotes.
QUOTED_OUTPUT = 80
QUOTED_ERROR = 200


@dataclass(frozen=True)
class ProgramAttempt:
    """What a program did with one puzzle."""

    usage: Usage
    output: str
    errors: str
    note: str | None  # on how it takes its input or gives its answer

    @property
    def answer(self) -> int | None:
        """Return the number that the program wrote, or None unless it wrote one whole number."""
        if WHOLE_NUMBER.fullmatch(self.output):
            return int(self.output)
        return None

    def fault(self) -> tuple[Verdict, str] | None:
        """Return the verdict and its reason, if the program failed whatever the right answer is.

        Limits come first, since a program that we stopped also has a bad exit code.
        """
        usage = self.usage
        if usage.over_memory:
            return Verdict.MLE, f"it used {usage.memory_mb:,.0f} MB of memory"
        if usage.over_time and usage.cpu_seconds is None:
            return Verdict.TLE, f"it was still running after {usage.seconds:.2f} s on the clock"
        if usage.over_time:
            return Verdict.TLE, f"it used {usage.cpu_seconds:.2f} s of CPU time"
        if usage.flooded or usage.exit_code:
            return Verdict.RE, self.describe_failure()
        if self.answer is None:
            return Verdict.WA, self.describe_output()
        return None

    def ruling(self, right_answer: int | None) -> tuple[Verdict, str]:
        """Return the verdict and its reason."""
        verdict = Verdict.AC if self.answer == right_answer else Verdict.WA
        return self.fault() or (verdict, f"it answered {self.answer}")

    def describe_failure(self) -> str:
        """Return how it failed, with its last line of standard error, which often says why."""
        cause = describe_exit(self.usage.exit_code)
        if self.usage.flooded:
            cause = "it flooded its output"
        last_line = self.errors.strip().rpartition("\n")[2]
        if last_line:
            return f"{cause}, saying {last_line[:QUOTED_ERROR]!r}"
        return cause

    def describe_output(self) -> str:
        """Return what it wrote in place of a number."""
        output = self.output.strip(" \t\n")  # an odder space may be the very fault, so it stays
        if output:
            return f"it wrote {output[:QUOTED_OUTPUT]!r}, which is not one whole number"
        return "it wrote no answer"


def attempt(program: Program, puzzle: Grid, time_limit: float) -> ProgramAttempt:
    """Run the program once on a puzzle, and return what it did.

    The puzzle is always on standard input, even for a program that is said to open files. So one
    command can judge a class in which some do and some do not.
    """
    with TemporaryDirectory(prefix="cpmodel-", ignore_cleanup_errors=True) as scratch:
        stdin = Path(scratch, "in")
        stdout = Path(scratch, "out")
        stderr = Path(scratch, "err")
        stdin.write_text(to_rows(puzzle))

        folder = None
        outputs = [stdout, stderr]
        answer_file = None
        if program.files:
            folder = Path(scratch, "cwd")
            folder.mkdir()
            (folder / program.files[0]).write_text(to_rows(puzzle))
            if len(program.files) > 1:
                answer_file = folder / program.files[1]
                outputs.append(answer_file)

        with stdin.open("rb", 0) as given, stdout.open("wb") as out, stderr.open("wb") as err:
            limits = Limits(time_limit, program.memory_limit, outputs)
            try:
                usage = run_limited(program.command, (given, out, err), folder, limits)
            except OSError as error:
                raise InputError(f"{program.command[0]} cannot be run: {error.strerror}") from None
            has_read_stdin = given.tell() > 0  # it shares our place in the file

        printed = text_of(stdout)
        if answer_file and (answer_file.exists() or not printed):
            return ProgramAttempt(usage, text_of(answer_file), text_of(stderr), note=None)
        note = note_on_streams(program, has_read_stdin)
        return ProgramAttempt(usage, printed, text_of(stderr), note)


def note_on_streams(program: Program, has_read_stdin: bool) -> str | None:
    """Return a note if --io seems not to match a program that is judged on what it printed."""
    if not program.files and not has_read_stdin:
        return IO_HINT
    was_to_write_a_file = len(program.files) > 1
    if program.files and (has_read_stdin or was_to_write_a_file):
        return STREAMS_NOTE
    return None


def text_of(path: Path) -> str:
    """Return the text of a file, or nothing if the program wrote no ordinary file there."""
    if not path.is_file():
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(MOST_OUTPUT)
