"""The decisions that `build` returns, in any shape, put into one flat list.

Lists, tuples and arrays are read in row order, however they are nested. So [[a, b], [c, d]]
matches [a, b, c, d]. A dict has no order that two people would agree on, so it matches only a
dict with the same keys, unless those are 0, 1, 2 and so on. The reference's decisions set the
order, which a `Shape` remembers.
"""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import Any

import numpy
import pandas  # type: ignore[import-untyped]
from ortools.sat.python.cp_model import LinearExpr
from ortools.sat.python.cp_model_helper import BoundedLinearExpression

IntegerExpr = LinearExpr | int

MOST_ITEMS = 100_000  # in one list, so that an endless generator is refused


class Labelled(dict[Any, Any]):
    """A pandas Series, which has both labels and an order.

    It is matched by its labels if the other side has the same ones, and otherwise by its order.
    """


class WrongShape(Exception):
    """A fault in the shape of the decisions, worded as a clause: "decisions has 80 items"."""


@dataclass(frozen=True)
class Shape:
    """The reference's decisions, with each one replaced by its position in the flat list."""

    positions: Any  # nested lists, arrays and dicts of numbers
    labels: tuple[str, ...]  # for each position, how Python would index it: "decisions[1][2]"

    def filled_with(self, flat: list[Any]) -> Any:
        """Return the flat list, nested as the reference's decisions are."""
        return with_leaves(self.positions, lambda position, _: flat[position])


def read_nested(returned: Any, label: str) -> Any:
    """Return a copy made of plain lists, arrays and dicts, with integer expressions as leaves.

    A generator is somebody's code that has yet to run. This runs it, once.
    """
    if isinstance(returned, Mapping):
        return {key: read_nested(item, f"{label}[{key!r}]") for key, item in returned.items()}
    if isinstance(returned, Set):
        raise WrongShape(f"{label} is a set, which has no order")
    if isinstance(returned, pandas.Series) and returned.index.is_unique:
        return Labelled(read_nested(dict(returned.items()), label))
    if isinstance(returned, pandas.DataFrame):  # or it would give the names of its columns
        returned = returned.to_numpy()
    if isinstance(returned, str | bytes) or not isinstance(returned, Iterable):
        return read_leaf(returned, label)

    items = list(islice(returned, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise WrongShape(f"{label} has over {MOST_ITEMS:,} items")
    copies = [read_nested(item, f"{label}[{index}]") for index, item in enumerate(items)]
    if isinstance(returned, numpy.ndarray):
        return numpy.array(copies, dtype=object)
    return copies


def read_leaf(returned: object, label: str) -> IntegerExpr:
    """Return one decision. It may be a plain number, as for a cell that is given."""
    if isinstance(returned, Integral | numpy.bool_):
        return int(returned)
    if isinstance(returned, BoundedLinearExpression):
        raise WrongShape(f"{label} is a comparison. Return a boolean that is tied to it")
    if not isinstance(returned, LinearExpr):
        kind = type(returned).__name__
        raise WrongShape(f"{label} is of the type {kind}, which is not an integer expression")
    if not returned.is_integer():
        raise WrongShape(f"{label} has a decimal in it, so it is not an integer expression")
    return returned


def shape_of(nested: Any) -> Shape:
    """Return the shape of decisions from `read_nested`."""
    labels: list[str] = []

    def next_position(_: IntegerExpr, label: str) -> int:
        labels.append(label)
        return len(labels) - 1

    positions = with_leaves(nested, next_position)
    return Shape(positions, tuple(labels))


def with_leaves(part: Any, new: Callable[[Any, str], Any], label: str = "decisions") -> Any:
    """Return a copy of nested lists, arrays and dicts, with `new(leaf, label)` for each leaf."""
    if isinstance(part, dict):
        keys = sorted(part) if is_numbered(part) else list(part)
        return type(part)({key: with_leaves(part[key], new, f"{label}[{key!r}]") for key in keys})
    if isinstance(part, list):
        return [with_leaves(item, new, f"{label}[{index}]") for index, item in enumerate(part)]
    if isinstance(part, numpy.ndarray):
        return numpy.array(with_leaves(part.tolist(), new, label), dtype=object)
    return new(part, label)


def flatten(nested: Any, shape: Shape) -> list[IntegerExpr]:
    """Return the decisions in the reference's order, or raise WrongShape if they do not match."""
    return list(matched(nested, shape.positions, "decisions"))


def matched(actual: Any, expected: Any, label: str) -> Iterator[IntegerExpr]:
    """Yield the decisions, taking each dict's items in the order of the expected keys."""
    by_label = keys_in(actual) == keys_in(expected)
    actual_items = list(in_row_order(actual, by_label))
    expected_items = list(in_row_order(expected, by_label))
    for item, wanted in zip(actual_items, expected_items):
        if isinstance(wanted, dict):
            check_keys(item, wanted, label)
            for key in wanted:
                yield from matched(item[key], wanted[key], f"{label}[{key!r}]")
        elif isinstance(item, dict):
            raise WrongShape(f"{label} is a dict, or holds one, where a list is wanted")
        else:
            yield item
    if len(actual_items) != len(expected_items):
        raise WrongShape(f"{label} has {len(actual_items)} items, not {len(expected_items)}")


def check_keys(actual: object, expected: dict[Any, Any], label: str) -> None:
    """Raise WrongShape unless `actual` is a dict with the same keys as `expected`."""
    if not isinstance(actual, dict):
        raise WrongShape(f"{label} needs a dict with the keys {reprlib.repr(list(expected))}")
    for key in expected:
        if key not in actual:
            raise WrongShape(f"{label} lacks the key {key!r}")
    for key in actual:
        if key not in expected:
            raise WrongShape(f"{label} has the key {key!r}, which is not wanted")


def in_row_order(part: Any, by_label: bool) -> Iterator[Any]:
    """Yield the leaves of nested lists. A dict is one leaf, unless it stands for a list."""
    if isinstance(part, dict) and is_numbered(part):
        part = [part[index] for index in range(len(part))]
    elif isinstance(part, Labelled) and not by_label:
        part = list(part.values())
    if isinstance(part, list | numpy.ndarray):
        for item in part:
            yield from in_row_order(item, by_label)
    else:
        yield part


def keys_in(part: Any) -> list[set[Any]]:
    """Return the keys of each dict among the leaves."""
    return [set(leaf) for leaf in in_row_order(part, by_label=True) if isinstance(leaf, dict)]


def is_numbered(items: dict[Any, Any]) -> bool:
    """Return whether the keys are 0, 1, 2 and so on, which leaves no doubt about the order."""
    return items.keys() == set(range(len(items)))
