"""Step 5 gathers loose rows into blocks. It passes on all the other blocks except gaps.

A *run* of rows is one grid, or several with nothing between them. Its rows are held until it
ends, and are not let go nine at a time: one lost row would shift all the grids after it, and
each would still look like a puzzle. A title ends a run. A gap ends it only after nine rows,
since it may just part two *bands* of one grid: the three rows that share their boxes.
"""

from collections.abc import Iterable, Iterator

from cpmodel.reading.blocks import Block
from cpmodel.reading.found import Found
from cpmodel.reading.kinds import Kind, is_stray
from cpmodel.reading.notation.cells import CellRow
from cpmodel.reading.notation.labels import are_labels, starts_with_header

PART_SIZE = 50 * 9  # rows. A longer run is let go in parts, so that memory stays constant
TALLEST_TABLE = 12  # rows: nine, with a header and margins


def gather_rows(
    pieces: Iterable[Block | CellRow | Found], is_typed: bool
) -> Iterator[Block | Found]:
    """Yield the pieces in their order, with one block in place of each run of rows."""
    held = HeldRows(is_typed)
    for piece in pieces:
        if isinstance(piece, Found):  # a one-line puzzle that a short-cut has read
            if held.rows:
                yield from held.ended_by(Kind.ONE_LINE)
            held.since_gap = 0
            held.among_lines = True
            yield piece
        elif isinstance(piece, CellRow):
            if finished := held.add(piece):
                yield finished
        else:
            yield from held.meet(piece)
    if held.rows:
        yield held.let_go(len(held.rows))


class HeldRows:
    """The run that has not ended yet, and what is needed to tell where it does."""

    def __init__(self, is_typed: bool) -> None:
        self.is_typed = is_typed
        self.rows: list[CellRow] = []
        self.since_gap = 0  # how many rows have come with nothing between them
        self.among_lines = False  # whether the last record was a line or a list, and not a grid
        self.last_label = 0  # the last number that stood over a record

    def meet(self, block: Block) -> list[Block]:
        """Return what to pass on when a block comes: any run that it ends, and then the block."""
        if block.kind is Kind.NUMBER and not self.take_label(block):
            # It is what is left of a row, or of a one-line puzzle.
            finished = self.add(CellRow(block.line, list(block.text)))
            return [finished] if finished else []

        blocks = self.ended_by(block.kind)
        self.since_gap = 0
        if block.kind is not Kind.GAP:
            self.among_lines = block.kind in (Kind.ONE_LINE, Kind.BRACKETS)
            blocks.append(block)
        return blocks

    def take_label(self, number: Block) -> bool:
        """Take the number as a label, if one can stand here. Returns whether it can.

        Between grids, any number can. Among one-line puzzles, `12345` may be one that was cut
        short, so a label must count on from the last.
        """
        value = int(number.text)
        if self.among_lines:
            is_label = value == self.last_label + 1
        else:  # after whole grids, or after one with its header
            is_label = len(self.rows) % 9 == 0 or len(self.rows) == 10
        if is_label:
            self.last_label = value
        return is_label

    def add(self, row: CellRow) -> Block | None:
        """Hold one more row. Returns a block if this shows that some of them are finished."""
        self.rows.append(row)
        self.since_gap += 1
        if self.among_lines:
            if is_stray(row):  # a one-line puzzle that was cut short, and so a record by itself
                return self.let_go(len(self.rows))
            self.among_lines = False
        if len(self.rows) < 9:
            return None
        if len(self.rows) > PART_SIZE + 1:
            return self.let_go_of_part()
        if count := self.count_finished():
            return self.let_go(count)
        return None

    def count_finished(self) -> int:
        """Return how many of the first rows are now known to be a whole run. This is often 0."""
        rows = self.rows
        if len(rows) > TALLEST_TABLE and self.since_gap > 9:
            return 0  # grids with nothing between them
        if len(rows) == 9 and not self.is_typed:
            return 0  # a tenth row may follow

        header_rows = 1 if are_labels(rows[0].cells) else 0
        is_header_again = header_rows and rows[-1].cells == rows[0].cells
        if is_header_again and 9 < len(rows) <= TALLEST_TABLE:
            return len(rows) - 1
        # Eight or nine rows together are no band, so a run ended at the gap before them.
        if self.since_gap in (8, 9) and len(rows) - header_rows > 9:
            return len(rows) - self.since_gap
        # Somebody who has typed a grid is waiting for its answer.
        if self.is_typed and len(rows) - header_rows == 9:
            return len(rows)
        return 0

    def ended_by(self, kind: Kind) -> list[Block]:
        """Return the blocks that the held rows make, if a block of this kind ends their run."""
        if not self.rows or (kind is Kind.GAP and self.since_gap < 9):
            return []
        is_lone_header = len(self.rows) == 1 and are_labels(self.rows[0].cells)
        if is_lone_header and kind is Kind.TITLE:
            self.rows = []  # pandas prints the name of an index between the header and the rows
            return []
        if kind is Kind.ONE_LINE and self.are_cut_lines():
            return [self.let_go(1) for _ in range(len(self.rows))]
        return [self.let_go(len(self.rows))]

    def are_cut_lines(self) -> bool:
        """Return whether the rows are too few or too odd to be a grid, so that each is an error."""
        return len(self.rows) < 4 or all(map(is_stray, self.rows))

    def let_go_of_part(self) -> Block:
        """Return fifty grids, with any header above them, so that the rest starts at a grid."""
        header_rows = 1 if starts_with_header(self.rows) else 0
        return self.let_go(header_rows + PART_SIZE, Kind.PART)

    def let_go(self, count: int, kind: Kind = Kind.ROWS) -> Block:
        rows = self.rows[:count]
        del self.rows[:count]
        return Block(kind, rows[0].line, rows=rows)
