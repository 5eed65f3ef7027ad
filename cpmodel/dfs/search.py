# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The base of every strategy, which keeps the nodes, the clock, the best score and the bound.

Reduced weights
---------------
The digits of a unit always add up to 45. So taking 6 off each weight in a row takes 6 × 45 off
the score of every completion, and the best completion is still the best:

    weights    6 7 7 7 7 7 7 7 6
    less 6     0 1 1 1 1 1 1 1 0     every score falls by 270
    less 1    -1 0 0 0 0 0 0 0 -1    and by 45 more

scoring.reduce_weights does that to unit after unit, to leave many zeros, and then divides by any
common factor. What is left are the reduced weights. For every completion,

    its true score = offset + scale × its score under the reduced weights.

A cell whose weight is 0 cannot change the score. So a bound has fewer cells to be too hopeful
about, and a search has fewer that are worth a guess.

Inside a search, all weights, scores and bounds are reduced ones, and may be negative. They are
turned back into true scores only on the way out, in `progress` and `note_bound`.
"""

from time import perf_counter

from cpmodel.dfs import clock
from cpmodel.dfs.board import Board
from cpmodel.dfs.notes import BoundSource, Event, Listener
from cpmodel.grid import Grid
from cpmodel.result import TracePoint
from cpmodel.scoring import Weights, reduce_weights, whole_bound

# Beyond every score and count, yet a whole number that C can hold.
INFINITY = 1 << 50

# Looking at the clock costs more than a plain node does.
NODES_PER_CLOCK_CHECK = 256

# Which way of reducing the weights a search starts with. Only a restart, in bound.py, changes it.
FIRST_SEED = 0


class Search:
    """One search of one puzzle. A strategy is a subclass that supplies `run`."""

    def __init__(self, weights: Weights, time_limit: float) -> None:
        self.true_weights = weights
        self.deadline = perf_counter() + time_limit
        self.nodes = 0
        self.next_clock_check = 0  # the count of nodes at which to look at the clock again

        self.solution: Grid | None = None  # the best completion so far
        self.best = -INFINITY  # its score. Not -1 for "none", since a reduced score can be -1
        self.bound = INFINITY  # no completion still unseen scores more
        self.trace: list[TracePoint] = []  # a point for each change of `best` or `bound`

        # Propagate.explore stops when a count reaches its limit. Only Pricing.dive sets them.
        self.completions = 0
        self.completion_limit = INFINITY
        self.node_limit = INFINITY

        self.listener: Listener | None = None
        self.use_reduced_weights(FIRST_SEED)
        self.started = perf_counter()

    def run(self, puzzle: Grid) -> None:
        """Search the puzzle, and leave a best completion in `solution`, or None if it has none.

        Raises TimeoutError at the deadline, and `solution` is then the best that was found.
        """
        raise NotImplementedError

    def use_reduced_weights(self, seed: int) -> None:
        """Work from now on in the reduced weights that this seed gives."""
        reduced = reduce_weights(self.true_weights, seed)
        # A search that is under way must restate what it knows in the new weights.
        if self.best > -INFINITY:
            self.best = reduced.from_true_score(self.true_score(self.best))
        if self.bound < INFINITY:
            self.bound = reduced.from_true_score(self.true_score(self.bound))
        self.reduced = reduced  # for the listener: the search is quicker with C copies of its parts
        self.weights: tuple[int, ...] = reduced.weights
        self.scale: int = reduced.scale
        self.offset: int = reduced.offset

    def true_score(self, score: int) -> int:
        """Convert a score in the reduced weights to a true score."""
        return self.offset + self.scale * score

    def count_node(self) -> None:
        """Count a node, and look at the clock now and then."""
        if self.nodes == self.next_clock_check:
            self.check_clock()
            self.next_clock_check += NODES_PER_CLOCK_CHECK
        self.nodes += 1

    def check_clock(self) -> None:
        clock.check(self.deadline)

    def visit(self, board: Board) -> bool:
        """Start a node: count it, and propagate. Return False on a contradiction."""
        self.note("entered", board)
        self.count_node()
        if not board.propagate():
            self.note("contradiction", board)
            return False
        self.note("propagated", board)
        return True

    def improve(self, score: int, solution: Grid) -> None:
        """Keep a completion that beats the best so far."""
        self.best = score
        self.solution = solution
        self.trace.append(self.progress())

    def tighten(self, bound: int) -> None:
        """Keep a bound on every completion still unseen, if it is the lowest so far.

        It prunes nothing. It is what the search can report if its time runs out.
        """
        if bound < self.bound:
            self.bound = bound
            self.trace.append(self.progress())

    def progress(self) -> TracePoint:
        """Return the time, the best score and the bound so far, in true scores."""
        score = None
        if self.best > -INFINITY:
            score = self.true_score(self.best)
        bound = None
        if self.bound < INFINITY:
            # The optimum is either still unseen, or it is the best so far.
            bound = self.true_score(max(self.bound, self.best))
        return TracePoint(perf_counter() - self.started, score, bound)

    # These change nothing in the search. notes.py says what each tells the listener.

    def note(self, event: Event, board: Board) -> None:
        if self.listener is not None:
            self.listener.note(event, board.candidates)

    def note_bound(self, bound: float, source: BoundSource) -> None:
        if self.listener is not None:
            self.listener.note_bound(self.true_score(whole_bound(bound)), source, self.reduced)

    def note_branch(self, board: Board, cell: int, digit: int) -> None:
        if self.listener is not None:
            self.listener.note_branch(board.candidates, cell, digit)
