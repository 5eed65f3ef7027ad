"""The lessons' pictures: a schedule as a Gantt chart, and routes on their map."""

import math
from collections.abc import Iterable, Sequence
from itertools import cycle, pairwise

from cpmodel.drawing import Picture
from cpmodel.output import palette, svg

Bar = tuple[str, int, int, str]  # its row, start, length and label
Location = tuple[float, float]  # x to the east, and y to the north

COLOURS = ("#0b62c4", "#c43d00", "#007a5a", "#8250df", "#9a6700", "#bf3989", "#57606a")
SIZE = 560  # of the chart or the map, in pixels
MARGIN = 24
ROW_HEIGHT = 34
TEXT_SIZE = 12


def draw_schedule(bars: Iterable[Bar]) -> Picture:
    """Draw a Gantt chart. Each bar is `(row, start, length, label)`, and its label sets its colour.

    >>> draw_schedule([("oven", 0, 2, "bread"), ("oven", 3, 1, "buns")]).svg[:4]
    '<svg'
    """
    bars = list(bars)
    rows = list(dict.fromkeys(row for row, _, _, _ in bars))
    labels = dict.fromkeys(label for _, _, _, label in bars)
    colour_of = dict(zip(labels, cycle(COLOURS)))
    end = max([1] + [start + length for _, start, length, _ in bars])
    scale = SIZE / end
    left = MARGIN + max([0] + [svg.text_width(str(row), TEXT_SIZE) for row in rows])
    bottom = ROW_HEIGHT * len(rows) + MARGIN / 2

    parts = []
    tick = 10 ** (len(str(end // 3)) - 1)  # a power of 10 that gives at most 30 lines
    for time in range(0, end + 1, tick):
        x = left + scale * time
        parts.append(svg.stroke(f"M{x:.0f} {MARGIN / 2}V{bottom}", palette.SHADE, 1))
        parts.append(svg.text(time, x, bottom + TEXT_SIZE, TEXT_SIZE, palette.SOFT_INK))
    middle_of = {row: MARGIN / 2 + ROW_HEIGHT * (index + 0.5) for index, row in enumerate(rows)}
    for row, y in middle_of.items():
        parts.append(svg.text(row, left / 2, y, TEXT_SIZE))
    for row, start, length, label in bars:
        bar = labelled_bar(label, scale * length, colour_of[label])
        parts.append(svg.moved(bar, left + scale * start, middle_of[row]))
    return Picture(svg.card(parts, left + SIZE + MARGIN, bottom + MARGIN))


def labelled_bar(label: str, width: float, colour: str) -> str:
    """Return the markup of a bar that starts at (0, 0). It shows its label if there is room."""
    bar = svg.element("rect", y=-13, width=width, height=26, fill=colour, stroke=palette.PAPER)
    if svg.text_width(str(label), TEXT_SIZE) > width:
        return bar
    return bar + svg.text(label, width / 2, 0, TEXT_SIZE, palette.PAPER)


def draw_routes(places: Sequence[Location], routes: Iterable[Sequence[int]]) -> Picture:
    """Draw a map of the places, each an `(x, y)`, with each route as a list of places' numbers.

    >>> draw_routes([(0, 0), (2, 1), (1, 3)], [[0, 1, 2, 0]]).svg[:4]
    '<svg'
    """
    xs, ys = zip(*places)
    across = max(xs) - min(xs)
    up = max(ys) - min(ys)
    scale = SIZE / max(across, up, 1e-9)  # all the places may be in one spot
    spots = [(MARGIN + scale * (x - min(xs)), MARGIN + scale * (max(ys) - y)) for x, y in places]

    parts = []
    for route, colour in zip(routes, cycle(COLOURS)):
        for a, b in pairwise(route):
            parts.append(arrow(spots[a], spots[b], colour))
    for number, (x, y) in enumerate(spots):
        fill = palette.BEST if number == 0 else palette.PAPER  # the depot stands out
        parts.append(svg.element("circle", cx=x, cy=y, r=10, fill=fill, stroke=palette.INK))
        parts.append(svg.text(number, x, y, TEXT_SIZE - 1))
    return Picture(svg.card(parts, scale * across + 2 * MARGIN, scale * up + 2 * MARGIN))


def arrow(start: Location, end: Location, colour: str) -> str:
    """Return the markup of a line, with an arrow's head a little past its middle."""
    length = math.dist(start, end)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    path = f"M0 0H{length:.0f}M{0.6 * length:.0f} 0m-6 -4l6 4l-6 4"  # drawn eastwards, then turned
    line = svg.stroke(path, colour, 2, transform=f"rotate({angle:.1f})")
    return svg.moved(line, *start)
