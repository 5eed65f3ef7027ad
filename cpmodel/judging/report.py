"""What `cpmodel stress` says: each failure as it is found, and then a table of the kinds.

A failure on a case that the contest could never set is a real fault, but would cost no marks. So
the report says which failures are of that sort.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.console import RenderableType

from cpmodel.errors import Verdict
from cpmodel.generating.contest import FEWEST_GIVENS
from cpmodel.grid import Grid, given_cells
from cpmodel.judging.attempts import IO_HINT, STREAMS_NOTE
from cpmodel.judging.stress import CONTEST_KINDS, MOST_IN_CONTEST, JudgedCase
from cpmodel.output.board import board, key
from cpmodel.output.console import printable
from cpmodel.output.tables import terminal_table
from cpmodel.output.terminal import paragraph
from cpmodel.output.wording import clash_sentence, counted, duration, listing
from cpmodel.result import Result


@dataclass(frozen=True)
class KindOutcome:
    """How a program did on one kind of case."""

    kind: str
    planned: int  # how many cases it was to get
    cases: list[JudgedCase]  # those that it got, which end at the first failure

    @property
    def verdict(self) -> Verdict:
        return self.cases[-1].verdict  # all before it were accepted


def failure_heading(outcome: KindOutcome) -> str:
    """Return which case failed. This is shown before the shrinking, which may take a while."""
    puzzle = outcome.cases[-1].result.puzzle
    givens = counted(len(given_cells(puzzle)), "given")
    case = f"{outcome.kind} case {len(outcome.cases)} of {outcome.planned}"
    heading = f"{outcome.verdict} on {case}, which has {givens}."
    if oddity := not_in_contest(outcome.kind, puzzle):
        return f"{heading}\nThe contest has no such case: none has {oddity}."
    return heading


def not_in_contest(kind: str, puzzle: Grid) -> str | None:
    """Return what this case has that the contest's cases never have, if anything."""
    if kind == "full":
        return "a full grid"
    if kind == "clashing":
        return "givens that clash"
    givens = len(given_cells(puzzle))
    if givens < FEWEST_GIVENS or (kind == "contest" and givens > MOST_IN_CONTEST):
        return f"{givens} givens"
    return None


def shrunk_sentence(failure: JudgedCase) -> str:
    """Return a sentence on how small the failing case has become."""
    blanks = counted(failure.result.puzzle.count(0), "blank")
    return f"Shrunk as far as it goes, the case has {blanks}."


def case_picture(result: Result) -> list[RenderableType]:
    """Return the board, with the right answer filled in or the clash marked, and a caption."""
    clash, clashing_cells = clash_sentence(result.puzzle)
    if clash:
        caption = clash
    elif result.solution:
        caption = "This is an optimal completion."
    else:
        caption = "It has no completion."
    picture = board(result.puzzle, result.solution, clashing_cells)
    return ["", picture, key(result.weights), caption, ""]


def failure_details(failure: JudgedCase, puzzle_file: Path, answer_file: Path) -> str:
    """Return what the program did, what it should have done, and where the case is saved."""
    answer = failure.result.score
    verdict, reason = failure.attempt.ruling(answer)
    cause = f"{verdict}: {reason}. The right answer is {answer}."
    if failure.attempt.note == IO_HINT:
        cause += f" {IO_HINT}"
    saved = f"Saved as {puzzle_file}, with the right answer in {answer_file.name}"
    return f"{printable(cause)}\n{printable(saved)}\n"


def kinds_table(outcomes: Sequence[KindOutcome]) -> list[RenderableType]:
    """Return a table of the kinds, and a note if the program did not use the files of --io."""
    rows = [["kind", "verdict", "passed", "slowest", "memory"]]
    for outcome in outcomes:
        accepted = [case for case in outcome.cases if case.verdict == Verdict.AC]
        passed = f"{len(accepted)} of {outcome.planned}"
        cases = outcome.cases
        rows.append([outcome.kind, outcome.verdict, passed, slowest(cases), most_memory(cases)])
    parts: list[RenderableType] = [*terminal_table(rows)]
    if any(case.attempt.note == STREAMS_NOTE for case in all_cases(outcomes)):
        parts.append(paragraph(STREAMS_NOTE))
    return parts


def conclusion(outcomes: Sequence[KindOutcome], min_givens: int) -> str:
    """Return the last line of the report, which must stand alone."""
    failed = [outcome.kind for outcome in outcomes if outcome.verdict != Verdict.AC]
    if not failed:
        cases = all_cases(outcomes)
        return f"AC on {counted(len(cases), 'case')}. The slowest took {slowest(cases)}."

    sentence = f"Failed on {listing(failed)} cases."
    passed = {outcome.kind for outcome in outcomes if outcome.verdict == Verdict.AC}
    was_spared_the_hardest = min_givens > FEWEST_GIVENS
    if passed.issuperset(CONTEST_KINDS) and not was_spared_the_hardest:
        return f"{sentence} It passed every kind that the contest has."
    return sentence


def all_cases(outcomes: Sequence[KindOutcome]) -> list[JudgedCase]:
    return [case for outcome in outcomes for case in outcome.cases]


def slowest(cases: Sequence[JudgedCase]) -> str:
    """Return the longest time that any of the cases took."""
    return duration(max(case.attempt.usage.judged_seconds for case in cases))


def most_memory(cases: Sequence[JudgedCase]) -> str:
    """Return the most memory that any of the cases used."""
    megabytes = max(case.attempt.usage.memory_mb or 0 for case in cases)
    if not megabytes:  # it was not measured
        return "-"
    return f"{megabytes:,.0f} MB"
