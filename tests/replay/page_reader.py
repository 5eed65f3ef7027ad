"""Read a replay page as a student would: its words, and what is drawn in each cell.

It takes nothing from the tree that the page was made of, and needs no browser.
"""

import json
import re
from dataclasses import dataclass, field
from xml.etree import ElementTree

from cpmodel.output import palette
from cpmodel.replay.pictures.cell_picture import SIDE, highlight_square
from cpmodel.replay.telling.story import Highlight

HIGHLIGHT_OF = {highlight_square(highlight, SIDE): highlight for highlight in Highlight}


@dataclass
class SeenCell:
    digit: int = 0  # drawn large
    small: set = field(default_factory=set)
    struck: set = field(default_factory=set)
    boxed: set = field(default_factory=set)
    term: tuple | None = None  # weight and digit
    highlights: set = field(default_factory=set)

    @property
    def left(self):
        """The digits that the cell may still hold."""
        if self.digit:
            return {self.digit}
        return self.small


@dataclass
class SeenStep:
    heading: str
    sentence: str
    sum: str
    notes: list
    bound: int | None
    best: int | None
    board: list
    totals: list  # beside the rows, as text

    @property
    def words(self):
        return " ".join([self.heading + ".", self.sentence, *self.notes])

    def marked(self, highlight):
        return {cell for cell, seen in enumerate(self.board) if highlight in seen.highlights}


def read_steps(page):
    """A step for each node, and then the ending."""
    data = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page)[1])
    texts = [plain(words) for words in data["texts"]]
    cells = []
    for numbers in data["cells"]:
        cells.append(read_cell([data["pieces"][number] for number in numbers]))
    steps = []
    for step in data["steps"]:
        seen = SeenStep(
            heading=texts[step["heading"]],
            sentence=texts[step["sentence"]],
            sum=texts[step["sum"]],
            notes=[texts[note] for note in step["notes"]],
            bound=step["bound"],
            best=step["best"],
            board=[cells[cell] for cell in step["board"]],
            totals=[plain(data["totals"][total]) for total in step["totals"]],
        )
        steps.append(seen)
    return steps


def read_cell(pieces):
    cell = SeenCell()
    for piece in pieces:
        if piece in HIGHLIGHT_OF:
            cell.highlights.add(HIGHLIGHT_OF[piece])
            continue
        *lines, text = ElementTree.fromstring(f"<g>{piece}</g>")
        if "×" in text.text:
            cell.term = tuple(map(int, plain(text.text).split("×")))
        elif float(text.get("font-size")) > 20:
            cell.digit = int(text.text)
        elif not lines:
            cell.small.add(int(text.text))
        elif lines[0].get("stroke") == palette.PRUNED:
            cell.boxed.add(int(text.text))
        else:
            cell.struck.add(int(text.text))
    return cell


def plain(words):
    """With the space and the minus sign of a keyboard."""
    return words.replace("\N{NO-BREAK SPACE}", " ").replace("−", "-")
