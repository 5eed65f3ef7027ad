"""The conversion of Python values, such as lists, NumPy arrays and pandas tables, to plain ints.

A public function passes its arguments through here, so the code below it takes plain tuples.
Using them as they come would go wrong in silence: iterating over a DataFrame or a dict gives
its labels, and NumPy's small integers overflow.

NumPy and pandas are known by their methods alone, so that neither is imported.
"""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from cpmodel.errors import InputError
from cpmodel.grid import Grid, cell_name
from cpmodel.reading import shortcuts
from cpmodel.reading.formats.nested import read_grid_list
from cpmodel.reading.found import Fault
from cpmodel.reading.notation.cells import without_decimals
from cpmodel.reading.reader import parse
from cpmodel.scoring import MAX_WEIGHT, Weights

PuzzleLike = str | Iterable[Any]
WeightsLike = Iterable[Any]

# How many items are taken from a list, from a list in that, and from one in that. An iterator
# may be endless, and this many are enough to show that it is no grid.
MOST_ITEMS_AT_DEPTH = (1000, 1000, 10)


def as_puzzle(puzzle: PuzzleLike) -> Grid:
    """Return a Grid from text, 81 cells or nine rows. None, NaN and pandas' NA are blanks."""
    if isinstance(puzzle, str):
        return parse(puzzle)
    if shortcuts.is_plain_tuple(puzzle, highest=9):
        return puzzle
    items = plain_list(puzzle, "a puzzle is text, 81 cells or nine rows")
    # As text, the cells are read by the same rules as those of a list in a file.
    rows_or_cells = [item if isinstance(item, list) else str(item) for item in items]
    try:
        return read_grid_list(rows_or_cells)
    except Fault as fault:
        raise InputError(f"not a puzzle: {fault}") from None


def as_weights(weights: WeightsLike, limited: bool = True) -> Weights:
    """Return Weights from 81 whole numbers, or from nine rows of nine.

    If `limited`, each must be from 0 to MAX_WEIGHT.
    """
    if shortcuts.is_plain_tuple(weights, highest=MAX_WEIGHT):
        return weights
    rule = "weights are 81 numbers, or nine rows of nine"
    items = plain_list(weights, rule)
    if len(items) == 9 and are_lists_of(9, items):
        items = list(chain(*items))
    if len(items) != 81:
        raise InputError(rule)
    return tuple(to_weight(item, cell, limited=limited) for cell, item in enumerate(items))


def to_weight(value: Any, cell: int, line: int = 0, limited: bool = True) -> int:
    """Return one cell's weight, from a number or its text. Raise a Fault that names the cell."""
    with suppress(ValueError):  # from `float`, or the InputError of `as_whole_number`
        number = value
        if isinstance(value, str) and "_" not in value:  # `float` would read 1_0 as 10
            number = float(without_decimals(value))
        weight = as_whole_number(number, "a weight")
        is_in_range = 0 <= weight <= MAX_WEIGHT and not isinstance(value, bool)
        if is_in_range or not limited:
            return weight

    rule = "a whole number"
    if limited:
        rule += f" from 0 to {MAX_WEIGHT}"
    raise Fault(f"the weight of {cell_name(cell)} is {str(value)[:20]!r}, not {rule}", line)


def as_whole_number(value: Any, what: str) -> int:
    """Return any kind of whole number as an int.

    5.0 is accepted, because one NaN turns a whole pandas column into floats.
    """
    with suppress(TypeError, ValueError, OverflowError):
        is_array = getattr(value, "ndim", 0)  # `int` would accept an array of one number
        if not is_array and int(value) == value:
            return int(value)
    raise InputError(f"{what} must be a whole number, not {value!r:.40}")


def as_whole_numbers(values: Iterable[Any], what: str) -> list[int]:
    """Return the whole numbers in any collection, as a list of ints.

    A mask of booleans is refused, because it would be taken for zeros and ones.
    """
    if isinstance(values, Set):
        values = list(values)  # here, unlike in a grid, their order does not matter
    items = plain_list(values, f"{what} are numbers")
    if any(isinstance(item, bool) for item in items):
        raise InputError(f"{what} are numbers, not True or False")
    return [as_whole_number(item, f"each of {what}") for item in items]


def plain_list(values: Any, rule: str, depth: int = 0) -> list[Any]:
    """Return the values as plain lists of plain values. `rule` tells an error what was wanted."""
    if hasattr(values, "to_numpy"):  # from pandas
        values = values.to_numpy()
    items = without_numpy(values)
    if not is_ordered_collection(items, depth) or depth >= len(MOST_ITEMS_AT_DEPTH):
        kind = type(values).__name__
        if depth > 0:
            raise InputError(f"{rule}, not {kind} inside a list")
        raise InputError(f"{rule}, not {kind}")

    plain_items = []
    for item in islice(items, MOST_ITEMS_AT_DEPTH[depth]):
        item = without_numpy(item)
        if isinstance(item, Iterable) and not isinstance(item, str):
            item = plain_list(item, rule, depth + 1)
        plain_items.append(item)
    return without_spare_dimension(plain_items)


def without_numpy(value: Any) -> Any:
    """Return a NumPy array as a list, a NumPy number as Python's, and anything else as it is."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return value


def is_ordered_collection(items: Any, depth: int) -> bool:
    """Return whether iterating over `items` gives its values, in an order that the user chose."""
    if isinstance(items, bytes):
        return depth > 0  # it may be a row, but as the whole it is more likely undecoded text
    return isinstance(items, Iterable) and not isinstance(items, Mapping | Set | str)


def without_spare_dimension(items: list[Any]) -> list[Any]:
    """Return a table of one column, or of one row, as a flat list. Leave any other as it is."""
    if len(items) > 1 and are_lists_of(1, items):
        return list(chain(*items))
    if len(items) == 1 and isinstance(items[0], list) and len(items[0]) >= 9:
        return items[0]
    return items


def are_lists_of(length: int, items: list[Any]) -> bool:
    return all(isinstance(item, list) and len(item) == length for item in items)
