# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Candidates, and propagation: the reasoning that removes them without guessing.

Lesson 5 works out a cell's candidates afresh whenever it needs them. A Board keeps them, as one
mask for each cell (see tables.py), and only ever removes some. It has no grid of digits besides:
a cell is filled when it has one candidate left, and open while it has more.

It makes three kinds of deduction. The first two are those of lesson 5.

    naked single    A cell's only candidate leaves its peers.            `keep`
    hidden single   A digit with one place left in a unit goes there.    `hidden_singles`
    box and line    A digit that a triad must hold leaves the rest of    `box_line`
                    its box and of its line. And a triad that must
                    hold three digits holds no other.

To add a kind, write a method that removes candidates only through `keep`, call it from
`propagate`, and declare it in board.pxd.

A name in the singular, such as `digit`, is a number from 1 to 9. `digits` is a mask.
"""

from __future__ import annotations

from cpmodel import grid
from cpmodel.dfs import tables

UNITS = grid.UNITS
UNITS_OF = grid.UNITS_OF
PEERS = grid.PEERS
ALL_DIGITS = tables.ALL_DIGITS
MASK_OF = tables.MASK_OF
SIZE = tables.SIZE
LARGEST = tables.LARGEST
TRIADS = tables.TRIADS
REST_OF_LINE = tables.REST_OF_LINE
REST_OF_BOX = tables.REST_OF_BOX


class Board:
    """The candidates of each cell.

    Every method that removes some returns False if it meets a contradiction. The board is then
    of no further use. Nothing is ever put back: a search makes each guess on a copy.
    """

    def __init__(self) -> None:
        self.candidates = [ALL_DIGITS] * 81
        self.changed = False  # whether `propagate` has anything new to look at

    def copy(self) -> Board:
        """Return a board with the same candidates, which can change without changing this one."""
        twin = Board.__new__(Board)  # skips __init__, whose work would be written over
        twin.candidates = self.candidates[:]
        twin.changed = self.changed
        return twin

    def to_grid(self) -> grid.Grid:
        """Return the digits of a full board."""
        return tuple([self.digit(cell) for cell in range(81)])

    def size(self, cell: int) -> int:
        """Return how many candidates the cell has."""
        return SIZE[self.candidates[cell]]

    def digit(self, cell: int) -> int:
        """Return the cell's largest candidate, which is its digit once it is filled."""
        return LARGEST[self.candidates[cell]]

    def allows(self, cell: int, digit: int) -> bool:
        """Return whether the digit is one of the cell's candidates."""
        return (self.candidates[cell] & MASK_OF[digit]) != 0

    def is_full(self) -> bool:
        """Return whether every cell is filled."""
        for cell in range(81):  # noqa: SIM110 (a generator would not compile)
            if self.size(cell) > 1:
                return False
        return True

    def place_givens(self, puzzle: grid.Grid) -> bool:
        """Place the givens on a new board.

        Working unit by unit is quicker than calling `place` for each given.
        """
        taken = [0] * 27  # for each unit, the mask of its givens
        for cell, given in enumerate(puzzle):
            if given:
                self.candidates[cell] = MASK_OF[given]
                self.changed = True
                for unit in UNITS_OF[cell][:3]:
                    if taken[unit] & MASK_OF[given]:
                        return False  # two givens clash
                    taken[unit] |= MASK_OF[given]

        for cell, given in enumerate(puzzle):
            if not given:
                in_row = taken[UNITS_OF[cell][0]]
                in_column = taken[UNITS_OF[cell][1]]
                in_box = taken[UNITS_OF[cell][2]]
                if not self.keep(cell, ~(in_row | in_column | in_box)):
                    return False
        return True

    def place(self, cell: int, digit: int) -> bool:
        """Remove all the cell's candidates except this digit."""
        return self.keep(cell, MASK_OF[digit])

    def drop(self, cell: int, digit: int) -> bool:
        """Remove this digit from the cell's candidates."""
        return self.keep(cell, ~MASK_OF[digit])

    def keep(self, cell: int, digits: int) -> bool:
        """Remove all but these digits from the cell. So `keep(cell, ~digits)` removes these.

        Every deduction ends here, so this is where a naked single is noticed. Its digit is removed
        from the cell's peers at once, which may make naked singles of them in turn.
        """
        remaining = self.candidates[cell] & digits
        if remaining == self.candidates[cell]:
            return True
        self.candidates[cell] = remaining
        self.changed = True
        if SIZE[remaining] == 1:
            for peer in PEERS[cell][:20]:
                if not self.candidates[peer] & remaining:
                    continue
                if not self.keep(peer, ~remaining):
                    return False
        return remaining != 0

    def propagate(self) -> bool:
        """Make every deduction, until none removes anything more."""
        while self.changed:
            self.changed = False
            if not self.hidden_singles():
                return False
            if self.changed:
                continue  # box_line costs more, so it waits until the singles have run out
            if not self.box_line():
                return False
        return True

    def hidden_singles(self) -> bool:
        """Place each digit that has only one place left in some unit.

        Three masks count the places of all nine digits together, in one pass over the unit.
        """
        for unit in range(27):
            once = 0  # the digits seen in at least one of its cells
            twice = 0  # in at least two
            placed = 0  # in a filled cell
            for cell in UNITS[unit][:9]:
                digits = self.candidates[cell]
                twice |= once & digits  # seen before, and now again
                once |= digits
                if SIZE[digits] == 1:
                    placed |= digits
            if once != ALL_DIGITS:
                return False  # some digit has no place
            hidden = once & ~twice & ~placed
            if hidden and not self.place_hidden(unit, hidden):
                return False
        return True

    def place_hidden(self, unit: int, hidden: int) -> bool:
        """Put each of these digits in the only cell of the unit that allows it."""
        for cell in UNITS[unit][:9]:
            digits = self.candidates[cell] & hidden
            if SIZE[digits] > 1:
                return False  # two digits need the same cell
            if digits and not self.keep(cell, digits):
                return False
        return True

    def box_line(self) -> bool:
        """Make the deductions that follow from the digits that each triad must hold.

        A triad must hold each digit that its line, or its box, has no other place for.
        """
        allowed = [0] * 54  # for each triad, the digits that any of its cells allows
        for triad in range(54):
            for cell in TRIADS[triad][:3]:
                allowed[triad] |= self.candidates[cell]

        # `allowed` is not kept up to date as candidates go. That can only put off a deduction
        # until `propagate` calls again.
        for triad in range(54):
            in_rest_of_line = allowed[REST_OF_LINE[triad][0]] | allowed[REST_OF_LINE[triad][1]]
            in_rest_of_box = allowed[REST_OF_BOX[triad][0]] | allowed[REST_OF_BOX[triad][1]]
            # The triad can do without a digit only if both the line and the box can put it
            # somewhere else.
            can_do_without = in_rest_of_line & in_rest_of_box
            needed = ALL_DIGITS & ~can_do_without

            # It has three cells. So four digits are too many, and three leave room for no other.
            if SIZE[needed] > 3:
                return False
            must_narrow = SIZE[needed] == 3 and allowed[triad] != needed
            if must_narrow and not self.keep_in_triad(triad, needed):
                return False

            needed_but_elsewhere = needed & (in_rest_of_line | in_rest_of_box)
            if needed_but_elsewhere and not self.confine_to_triad(triad, needed):
                return False
        return True

    def confine_to_triad(self, triad: int, digits: int) -> bool:
        """Remove these digits from the rest of the triad's line, and from the rest of its box."""
        for other in range(2):
            if not self.keep_in_triad(REST_OF_LINE[triad][other], ~digits):
                return False
            if not self.keep_in_triad(REST_OF_BOX[triad][other], ~digits):
                return False
        return True

    def keep_in_triad(self, triad: int, digits: int) -> bool:
        """Remove all but these digits from the triad's three cells."""
        return (
            self.keep(TRIADS[triad][0], digits)
            and self.keep(TRIADS[triad][1], digits)
            and self.keep(TRIADS[triad][2], digits)
        )
