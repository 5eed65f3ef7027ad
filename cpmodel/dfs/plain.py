# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The plain strategies of lesson 5, which visit every completion and keep the best.

Each has the same shape. `run` sets up the givens. `explore` is one node: it asks `choose_cell`
where to guess, and calls itself for each candidate there. Where no cell is left to choose, it has
a completion to score.

They differ in how they backtrack. Classic and Fewest write on one grid, and erase each guess
again. Propagate has too many deductions to erase, so it makes each guess on a copy of its Board.
"""

from cpmodel import grid
from cpmodel.dfs import notes, tables
from cpmodel.dfs.board import Board
from cpmodel.dfs.search import Search
from cpmodel.grid import Grid

UNITS_OF = grid.UNITS_OF
MASK_OF = tables.MASK_OF
SIZE = tables.SIZE
SMALLEST = tables.SMALLEST
EVERY_CANDIDATE = notes.EVERY_CANDIDATE

NO_CELL = -1  # what `choose_cell` returns when the grid is full
MORE_THAN_ANY = 10  # more blanks than a unit can have, and more candidates than a cell


class Classic(Search):
    """The published search, which branches in the fullest unit. docs/search.md has its origin."""

    def run(self, puzzle: Grid) -> None:
        """Write in the givens, and search if they do not clash."""
        self.grid = [0] * 81
        self.missing = [tables.ALL_DIGITS] * 27  # for each unit, the mask of the digits it lacks
        for cell, given in enumerate(puzzle):
            if given:
                if not self.candidates(cell) & MASK_OF[given]:
                    return  # it clashes with an earlier given
                self.write(cell, given)
        self.explore()

    def explore(self) -> None:
        """Score each completion of the grid, and leave the grid as it was."""
        cell = self.choose_cell()
        if self.listener is not None:
            self.listener.note_grid(self.grid, cell)
        self.count_node()
        if cell == NO_CELL:
            self.score_completion()
            return
        candidates = self.candidates(cell)
        while candidates:  # take them out of the mask one by one, in rising order
            digit = SMALLEST[candidates]
            candidates &= ~MASK_OF[digit]
            self.write(cell, digit)
            self.explore()
            self.erase(cell, digit)

    def choose_cell(self) -> int:
        """Return the first blank in a unit with the fewest blanks, or NO_CELL if there is none."""
        chosen = NO_CELL
        fewest = MORE_THAN_ANY
        for cell in range(81):
            if self.grid[cell] == 0:
                for unit in UNITS_OF[cell][:3]:
                    # A unit has as many blanks as it has digits missing.
                    if SIZE[self.missing[unit]] < fewest:
                        chosen = cell
                        fewest = SIZE[self.missing[unit]]
        return chosen

    def write(self, cell: int, digit: int) -> None:
        """Put a digit in a blank cell."""
        self.grid[cell] = digit
        mask = MASK_OF[digit]
        for unit in UNITS_OF[cell][:3]:
            self.missing[unit] &= ~mask

    def erase(self, cell: int, digit: int) -> None:
        """Undo `write`."""
        self.grid[cell] = 0
        mask = MASK_OF[digit]
        for unit in UNITS_OF[cell][:3]:
            self.missing[unit] |= mask

    def candidates(self, cell: int) -> int:
        """Return the mask of the digits that the cell's row, column and box all lack."""
        return (
            self.missing[UNITS_OF[cell][0]]
            & self.missing[UNITS_OF[cell][1]]
            & self.missing[UNITS_OF[cell][2]]
        )

    def score_completion(self) -> None:
        """Score the full grid, and keep it if it is the best so far."""
        score = 0
        for cell in range(81):
            score += self.weights[cell] * self.grid[cell]
        if score > self.best:
            self.improve(score, tuple(self.grid))


class Fewest(Classic):
    """The strategy that fails first: it branches on the cell with the fewest candidates."""

    def choose_cell(self) -> int:
        """Return the first blank with the fewest candidates.

        A blank with one candidate does not end the scan, since a later one may have none.
        """
        chosen = NO_CELL
        fewest = MORE_THAN_ANY
        # With the units worked out like this, C is far quicker than with self.candidates(cell).
        for row in range(9):
            for column in range(9):
                cell = 9 * row + column
                if self.grid[cell] != 0:
                    continue
                box = 3 * (row // 3) + column // 3
                count = SIZE[self.missing[row] & self.missing[9 + column] & self.missing[18 + box]]
                if count == 0:
                    return cell  # a dead end
                if count < fewest:
                    chosen = cell
                    fewest = count
        return chosen


class Propagate(Search):
    """The strategy that propagates at each node, before it branches."""

    def run(self, puzzle: Grid) -> None:
        """Place the givens, and search if that meets no contradiction."""
        board = Board()
        if board.place_givens(puzzle):
            self.explore(board)

    def explore(self, board: Board) -> bool:
        """Score each completion of the board, and return whether that was finished.

        It is unfinished only if a limit stops the search, which happens only in a dive (see
        node.py).
        """
        if self.completions >= self.completion_limit:
            self.note("completion limit", board)
            return False
        if self.nodes >= self.node_limit:
            self.note("node limit", board)
            return False
        if not self.visit(board):
            return True
        cell = self.choose_cell(board)
        if cell == NO_CELL:
            self.score_completion(board)
            return True
        if self.prunes(board):
            self.note("pruned", board)
            return True

        self.note_branch(board, cell, EVERY_CANDIDATE)
        for digit in range(1, 10):
            if not board.allows(cell, digit):
                continue
            child = board.copy()
            if not child.place(cell, digit):
                continue  # the guess failed at once, so it needs no node
            if not self.explore(child):
                return False
        return True

    def prunes(self, board: Board) -> bool:
        """Return whether to skip the board's completions. Only Ceiling ever does."""
        return False

    def choose_cell(self, board: Board) -> int:
        """Return the first open cell with the fewest candidates, or NO_CELL if there is none."""
        chosen = NO_CELL
        fewest = MORE_THAN_ANY
        for cell in range(81):
            count = board.size(cell)
            if count == 2:
                return cell  # no open cell has fewer
            if 1 < count < fewest:
                chosen = cell
                fewest = count
        return chosen

    def score_completion(self, board: Board) -> None:
        """Score a full board, and keep it if it is the best so far."""
        self.completions += 1
        score = self.score_of(board)
        if score > self.best:
            self.improve(score, board.to_grid())
        self.note("completion", board)

    def score_of(self, board: Board) -> int:
        """Return the score of the board's completions, once every weighted cell is filled."""
        score = 0
        for cell in range(81):
            score += self.weights[cell] * board.digit(cell)
        return score
