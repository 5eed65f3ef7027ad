"""A grid saved from a spreadsheet: empty cells are blanks, and there may be more around it."""

from collections.abc import Sequence

from cpmodel.reading.cells import DIGIT_OF, whole
from cpmodel.reading.text import Fault

COUNTING = (list("012345678"), list("123456789"))


def split_fields(line: str) -> list[str] | None:
    """The fields of a row of a sheet, or None if the line has too few delimiters to be one."""
    for delimiter, fewest in (("\t", 8), (";", 5), (",", 5)):
        if line.count(delimiter) >= fewest:
            # No cell holds a delimiter, so quotes are only wrapping.
            fields = [field.strip() for field in line.split(delimiter, 300) if field != "|"]
            return [whole(field.strip("\"' |")) for field in fields]
    return None


def even_up(rows: list[list[str]]) -> list[list[str]]:
    """If rows differ in length, an empty last field is a trailing delimiter, not a blank."""
    widths = set(map(len, rows))
    if len(widths) > 1 and max(widths) > 9:
        for row in rows:
            while len(row) > 1 and not row[-1]:
                row.pop()
    return rows


def grid_part(strips: Sequence[Sequence[str]], kind: str, line: int) -> Sequence[int]:
    """Which of a sheet's rows, or columns, are not a heading, an index or an empty margin."""
    places: Sequence[int] = range(len(strips))
    used = [place for place in places if any(strips[place])]
    written_out = all(sum(map(bool, strips[place])) >= 9 for place in used)
    if len(places) == 9 and written_out and any("0" in strip for strip in strips):
        return places[used[0] : used[-1] + 1]  # an empty row at the edge stands in for a lost one
    if len(places) <= 9 or not used:
        return places[:9]
    if len(used) >= 9 and written_out:
        places = used  # whatever is empty is only spacing
    after_first = [place for place in places if place > used[0]]
    if len(after_first) >= 9 and len(places) % 9 and is_heading(strips[used[0]]):
        places, used = after_first, used[1:]
    if len(places) == len(used) or not used:
        return places
    windows = [places[start : start + 9] for start in range(len(places) - 8)]
    fitting = [window for window in windows if window[0] <= used[0] and used[-1] <= window[-1]]
    if len(fitting) != 1:
        advice = "write 0 for each blank, and remove whatever is around the grid"
        raise Fault(f"cannot tell which 9 of {len(places)} {kind} are the grid: {advice}", line)
    return fitting[0]


def is_heading(strip: Sequence[str]) -> bool:
    """Nine labels, or the numbers in order."""
    labels = [field for field in strip if field][-9:]
    return labels in COUNTING or (
        len(labels) == 9 and not any(label in DIGIT_OF for label in labels)
    )
