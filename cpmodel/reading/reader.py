"""The loop that runs the steps, from a text's lines to its records.

Each step is a generator that draws on the one before, so a record is passed on as soon as it is
known. Whatever spans several blocks is decided here: a leading count, a solution that follows
its puzzle, weights that stand beside a puzzle, and a run of rows that is too long to hold.
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from cpmodel.errors import InputError
from cpmodel.grid import Grid
from cpmodel.reading.blocks import ANSWER, Block, blocks_and_rows, wrapped_rows
from cpmodel.reading.formats.grid_rows import read_rows, read_wrapped
from cpmodel.reading.formats.nested import read_brackets
from cpmodel.reading.formats.one_line import LONE_SOLUTION, read_line
from cpmodel.reading.found import PUZZLE_TITLE, Fault, Found, record_of
from cpmodel.reading.guesses import UNLIKELY, is_solution_of, is_unlikely
from cpmodel.reading.kinds import Kind
from cpmodel.reading.notation import roles
from cpmodel.reading.row_runs import gather_rows
from cpmodel.reading.text import Lines
from cpmodel.scoring import TARGET, Weights

OWN_WEIGHTS = "the input has weights of its own: move them to a file, and give it with --weights"


@dataclass
class Reading:
    """The state that all the texts of one command share."""

    weights: Weights = TARGET  # with which the puzzles will be scored
    solutions: int = 0  # how many full grids were taken for solutions, and so left out


@dataclass
class Notes:
    """The facts that one text's blocks have shown so far, and that matter to its other blocks."""

    weights: Weights  # the ones in use
    has_other_weights: bool = False
    count: Block | None = None  # the number at the top, while it seems to be a count
    has_title: bool = False  # whether a grid or a list has had one, so that weights may follow
    passed_over_grid: bool = False  # a solution was left out, or a puzzle declared empty


def parse(text: str) -> Grid:
    """Return the puzzle in a text that holds exactly one, in any form that a file could have."""
    if not isinstance(text, str):
        raise InputError(f"parse takes text, not {type(text).__name__}")
    lines = Lines(io.StringIO(text, newline=None))
    try:
        return single_puzzle(read_text(lines, Reading()))
    except Fault as fault:
        place = f"line {fault.line}: " if fault.line else ""
        raise InputError(f"{place}{fault}") from None


def single_puzzle(records: Iterator[Found]) -> Grid:
    """Return the one record's puzzle, or raise a Fault.

    A fault in the second record is told first: it says more than that there is a second.
    """
    puzzles: list[Grid] = []
    for found in records:
        if isinstance(found.outcome, Fault):
            raise Fault(str(found.outcome), found.outcome.line or found.line)
        if puzzles:
            raise Fault("a second puzzle, where only one is expected", found.line)
        puzzles.append(found.outcome)
    return puzzles[0]


def read_text(lines: Lines, reading: Reading) -> Iterator[Found]:
    """Yield every record in the text, in order. Raise a Fault if there is none.

    This is the way in for every text. `find_blocks` is steps 2 to 5, `read_blocks` is step 6,
    and the rest is step 7.
    """
    notes = Notes(reading.weights)
    records = read_blocks(find_blocks(lines), notes)
    if not lines.is_typed:  # somebody who types a grid is waiting for its score
        records = without_solutions(records, reading)

    total = 0
    for found in with_first_settled(records, notes, lines.is_typed):
        total += 1
        if notes.has_other_weights or found.weights not in ((), notes.weights):
            found.outcome = Fault(OWN_WEIGHTS)
        elif is_unlikely(found):
            found.outcome = Fault(UNLIKELY)
        yield found
    if notes.count:
        yield from check_count(notes.count, total)


def with_first_settled(records: Iterator[Found], notes: Notes, is_typed: bool) -> Iterator[Found]:
    """Return the same records, after reading on if the first one depends on what follows it.

    Only the rest of the text can show that it is alone, or that it has weights below it.
    """
    first = next(records, None)
    if first is None:
        raise Fault("no puzzle found: give nine rows of nine cells, 81 on a line, or a list")
    second: list[Found] = []
    if not is_typed and (notes.has_title or is_unlikely(first)):
        second += islice(records, 1)
    if not second and not notes.passed_over_grid:
        first.title = PUZZLE_TITLE
    return chain([first], second, records)


def find_blocks(lines: Lines) -> Iterator[Block | Found]:
    """Run steps 2 to 5."""
    rows = [] if lines.is_typed else wrapped_rows(lines)  # to look ahead keeps a typist waiting
    if rows:
        return iter([record_of(rows[0].line, read_wrapped, rows)])
    return gather_rows(blocks_and_rows(lines), lines.is_typed)


def read_blocks(blocks: Iterator[Block | Found], notes: Notes) -> Iterator[Found]:
    """Yield the records of all the blocks, and take note of the blocks that hold none."""
    after_puzzle = False  # whether a solution here could belong to the block before it
    heading = ""  # the title just above
    for place, block in enumerate(blocks):
        title = block.title or heading
        heading = ""
        if isinstance(block, Found):  # a short-cut has read it
            block.title = title
            yield block
        elif block.kind is Kind.TITLE:
            heading = block.text
            notes.passed_over_grid |= roles.declares_lost_puzzle(heading)
            continue
        elif block.kind is Kind.NUMBER:
            note_number(block, place, notes)
        elif block.kind is Kind.PART:
            yield from read_long_run(block, blocks)
        elif roles.names_weights(title):
            yield from refuse_other_weights(block, notes)
        elif (block.title or "=" in title) and roles.names_a_result(title):
            yield from read_declared_solutions(block, after_puzzle, notes)
            after_puzzle = False
            continue
        else:
            notes.has_title |= bool(title) and block.kind is not Kind.ONE_LINE
            yield from read_block(block, title)
        after_puzzle = True


def read_block(block: Block, title: str) -> list[Found]:
    """Hand the block to its format. A fault in the block as a whole makes it one record."""
    try:
        if block.kind is Kind.ONE_LINE:
            records = [read_line(block.text, block.line, block.header)]
        elif block.kind is Kind.BRACKETS:
            records = read_brackets(block.text, block.line)
        else:
            records = read_rows(block.rows)
    except Fault as fault:
        return [Found(block.line, fault)]
    for found in records:
        found.title = found.title or title
    return records


def read_declared_solutions(block: Block, after_puzzle: bool, notes: Notes) -> Iterator[Found]:
    """Yield the records of a block that starts with a name such as `solution =` or `Output:`."""
    for found in read_block(block, block.title):
        if not isinstance(found.outcome, Fault) and 0 in found.outcome:
            yield found  # it has blanks, so it is a puzzle after all
        elif after_puzzle:
            notes.passed_over_grid = True
        else:
            yield Found(block.line, Fault(LONE_SOLUTION))


def without_solutions(records: Iterator[Found], reading: Reading) -> Iterator[Found]:
    """Leave out, and count, each full grid that is the solution of the record before it."""
    previous = None
    for found in records:
        if isinstance(found.outcome, Fault) or 0 in found.outcome or previous is None:
            yield found
        elif is_solution_of(found, previous):
            reading.solutions += 1
        elif roles.names_a_result(found.title):
            yield Found(found.line, Fault("a solution, but not of the puzzle before it"))
        else:
            yield found
        previous = found


def refuse_other_weights(block: Block, notes: Notes) -> Iterator[Found]:
    """Yield an error for a block that is named as weights, unless they are the ones in use."""
    cells = [cell for row in block.rows for cell in row.cells]
    if roles.numbers_in(block.text or " ".join(cells)) != notes.weights:
        notes.has_other_weights = True
        yield Found(block.line, Fault(OWN_WEIGHTS))


def note_number(number: Block, place: int, notes: Notes) -> None:
    """Take a number at the top for a count, until later numbers show it to be the first label."""
    if place == 0:
        notes.count = number
    elif not ANSWER.fullmatch(number.text):
        notes.count = None


def check_count(count: Block, total: int) -> Iterator[Found]:
    """Yield one more record, an error, if the text does not hold as many as its count says."""
    is_a_size = count.text == "9" and total == 1  # a 9 over one grid says that it is 9×9
    if int(count.text) != total and not is_a_size:
        cause = f"the count says {count.text} puzzles, but the input holds {total}"
        yield Found(count.line, Fault(f"{cause} (if it is a title, put # before it)"))


def read_long_run(first: Block, later: Iterator[Block | Found]) -> Iterator[Found]:
    """Yield the records of a run of rows that comes in parts, the rest of them from `later`.

    Only the run's end shows whether a row was lost. Until then, its grids wait on disk.
    """
    import pickle  # these two are slow to import, and seldom needed
    import tempfile

    parts = 0
    is_whole = True
    with tempfile.TemporaryFile() as waiting:
        for block in chain([first], later):
            assert isinstance(block, Block)  # a PART is always followed by the rest of its run
            parts += 1
            last_line = block.rows[-1].line
            try:
                # Plain tuples are several times quicker to store than objects are.
                pairs = [(found.line, found.outcome) for found in read_rows(block.rows)]
                pickle.dump(pairs, waiting)
            except Fault:
                is_whole = False
            if block.kind is not Kind.PART:
                break

        if not is_whole:
            cause = f"the rows from here to line {last_line} are not whole grids"
            yield Found(first.line, Fault(cause))
            return
        waiting.seek(0)
        for _ in range(parts):
            for line, outcome in pickle.load(waiting):
                yield Found(line, outcome, is_guess=True)
