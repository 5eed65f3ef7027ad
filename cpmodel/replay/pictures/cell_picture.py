"""One cell of a step's board: its highlights, its term of the sum, and its digit or candidates.

    ┌───────┐   ┌───────┐   ┌───────┐
    │ 1   3 │   │       │   │  2×8  │  the term, if the step has a sum and the cell a weight
    │   5   │   │   7   │   │ 1   3 │
    │   8   │   │  2 4  │   │   8   │  what a filled cell has just lost is small, and struck out
    └───────┘   └───────┘   └───────┘

Everything is drawn about the cell's middle, and lengths are in pixels.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from cpmodel.output import palette
from cpmodel.output.svg import KeyEntry, element, stroke, text, text_width
from cpmodel.replay.telling.story import Highlight, Story
from cpmodel.replay.telling.sums import Term

SIDE = 56
KEY_SIDE = 20  # of a highlight's sample in the key
CANDIDATE_SIZE = 14
CANDIDATE_SPACING = 16.5  # from side to side
LOST_SPACING = 13  # likewise, for those that a filled cell has lost,
LOST_IN_A_ROW = 4  # which stand below its digit, and then above
TERM_SIZE, TERM_Y = 12.5, -20
TERM_WIDTH = 52  # a longer one is set in smaller type

FAULT_OUTLINE = {"stroke": palette.CONTRADICTION, "stroke_width": 3}
HIGHLIGHT_STYLES: dict[Highlight, dict[str, object]] = {
    Highlight.UNIT: {"fill": palette.CONTRADICTION_PAPER},
    Highlight.DECIDED: {"fill": palette.SHADE},
    Highlight.CHOSEN: {"fill": palette.BEST_PAPER, "stroke": palette.BEST, "stroke_width": 3},
    Highlight.FAULTY: {"fill": palette.CONTRADICTION_PAPER, **FAULT_OUTLINE},
    Highlight.FORCED: {
        "fill": "none",
        **FAULT_OUTLINE,
        "stroke_width": 2,
        "stroke_dasharray": "4 3",
    },
}


class CellLayout(NamedTuple):
    """The heights at which a cell's digits stand."""

    middle: float
    candidate_step: float  # from one row of candidates to the next
    lost_step: float  # from the middle to a row of lost candidates
    digit_size: float
    digit_lift: float  # to make room for one row of them


WHOLE_CELL = CellLayout(middle=0, candidate_step=16.5, lost_step=18.5, digit_size=27, digit_lift=6)
UNDER_A_TERM = CellLayout(middle=7, candidate_step=13, lost_step=14, digit_size=23, digit_lift=5)


class Fate(Enum):
    """What a step did with a candidate."""

    KEPT = auto()
    COUNTED = auto()  # kept, and the one that is in the sum
    REMOVED = auto()  # by the decision or by propagation
    DROPPED = auto()  # by reduced-cost fixing


class CellContent(NamedTuple):
    """Everything that decides how a cell looks. The page draws each different one only once."""

    digit: int
    given: int
    candidates: frozenset[int]
    removed: frozenset[int]
    dropped: frozenset[int]
    highlights: tuple[Highlight, ...]
    term: Term | None


CellFields = tuple[Any, ...]
"""A CellContent as a bare tuple, which is far quicker to make. A long replay has a million."""


def cell_contents(story: Story) -> list[CellContent]:
    """Return the content of each cell of the story's board."""
    return [CellContent(*fields) for fields in cell_fields(story)]


def cell_fields(story: Story) -> Iterator[CellFields]:
    """Return a tuple for each cell, with the fields of CellContent in their order."""
    highlights: list[tuple[Highlight, ...]] = [()] * 81
    for highlight in Highlight:
        for cell in story.highlights.get(highlight, ()):
            highlights[cell] += (highlight,)
    terms = story.weighted_sum.terms if story.weighted_sum else [None] * 81
    return zip(
        story.grid, story.puzzle, story.candidates, story.removed, story.dropped, highlights, terms
    )


def cell_pieces(content: CellContent) -> Iterator[str]:
    """Yield the pieces of the cell's picture, from the back to the front."""
    for highlight in content.highlights:
        yield highlight_square(highlight, SIDE)
    layout = WHOLE_CELL
    if content.term:
        layout = UNDER_A_TERM
        yield term_text(content.term)
    if content.digit:
        yield from filled_cell(content, layout)
    else:
        yield from open_cell(content, layout)


def open_cell(content: CellContent, layout: CellLayout) -> Iterator[str]:
    """Draw an open cell. Each digit has its own place in a 3 by 3 square, as on a telephone."""
    for digit in sorted(content.candidates | content.removed):
        down, across = divmod(digit - 1, 3)
        x = CANDIDATE_SPACING * (across - 1)
        y = layout.middle + layout.candidate_step * (down - 1)
        yield small_digit(digit, x, y, fate_of(digit, content))


def filled_cell(content: CellContent, layout: CellLayout) -> Iterator[str]:
    """Draw a filled cell, with its digit large and in the middle.

    The candidates that it has just lost stand in a row below the digit, with any overflow above.
    """
    lost = sorted(content.removed | content.dropped)
    below = lost[-LOST_IN_A_ROW:]
    above = lost[:-LOST_IN_A_ROW]

    y = layout.middle
    if below and not above:
        y -= layout.digit_lift
    yield large_digit(content.digit, y, layout.digit_size, is_given=content.given != 0)

    for row, step in ((below, layout.lost_step), (above, -layout.lost_step)):
        for place, digit in enumerate(row):
            x = LOST_SPACING * (place - (len(row) - 1) / 2)  # the row is centred
            yield small_digit(digit, x, layout.middle + step, fate_of(digit, content))


def fate_of(digit: int, content: CellContent) -> Fate:
    """Return what the step did with one candidate of a cell."""
    if digit in content.removed:
        return Fate.REMOVED
    if digit in content.dropped:
        return Fate.DROPPED
    if content.term and digit == content.term.digit:
        return Fate.COUNTED
    return Fate.KEPT


# A long replay asks for the same few pieces many thousands of times, so they are cached.


@cache
def large_digit(digit: int, y: float, size: float, is_given: bool) -> str:
    """Draw the digit of a filled cell."""
    if is_given:
        return text(digit, 0, y, size, palette.INK, font_weight="bold")
    return text(digit, 0, y, size, palette.COMPLETION, font_weight="normal")


@cache
def small_digit(digit: int, x: float, y: float, fate: Fate) -> str:
    """Draw a candidate. One that is gone is struck out, and also boxed if the bound dropped it."""
    if fate == Fate.KEPT:
        return text(digit, x, y, CANDIDATE_SIZE)
    if fate == Fate.COUNTED:
        return text(digit, x, y, CANDIDATE_SIZE, palette.PRUNED, font_weight="bold")
    slash = f"M{x - 6} {y + 7}l12 -14"
    if fate == Fate.REMOVED:
        line = stroke(slash, palette.CONTRADICTION, 1.5)
    else:
        line = stroke(f"{slash}v14h-12v-14h12", palette.PRUNED, 1.5)
    return line + text(digit, x, y, CANDIDATE_SIZE, palette.SOFT_INK)


@cache
def highlight_square(highlight: Highlight, side: int) -> str:
    """Draw a highlight. One with an outline is a little smaller, so that it stays in its cell."""
    style = HIGHLIGHT_STYLES[highlight]
    if "stroke" in style:
        side -= 4
    return element("rect", x=-side / 2, y=-side / 2, width=side, height=side, **style)


def term_text(term: Term) -> str:
    """Draw a cell's term of the sum, in a size that fits the cell."""
    words = str(term)
    size = min(TERM_SIZE, TERM_WIDTH / text_width(words, 1))
    return text(words, 0, TERM_Y, size, palette.PRUNED, data_part="term")


def board_key(contents: Iterable[CellContent]) -> list[KeyEntry]:
    """Return the key of a board: the kinds of digit, and the marks that these cells show."""
    contents = set(contents)
    used: set[Highlight] = set()
    for content in contents:
        used.update(content.highlights)
    entries = [
        (large_digit(5, 0, KEY_SIDE, is_given=True), "given"),
        (large_digit(5, 0, KEY_SIDE, is_given=False), "filled in"),
        (small_digit(5, 0, 0, Fate.KEPT), "candidate"),
    ]
    if any(content.removed for content in contents):
        entries.append((small_digit(5, 0, 0, Fate.REMOVED), "just removed"))
    if any(content.dropped for content in contents):
        entries.append((small_digit(5, 0, 0, Fate.DROPPED), "dropped by the bound"))
    if any(content.term and not content.digit for content in contents):
        entries.append((small_digit(5, 0, 0, Fate.COUNTED), "counted in the bound"))
    if any(content.term for content in contents):
        sample = text("2×5", 0, 0, TERM_SIZE, palette.PRUNED)
        entries.append((sample, "weight × digit, totalled by row"))
    entries += [
        (highlight_square(kind, KEY_SIDE), kind.value) for kind in Highlight if kind in used
    ]
    return entries
