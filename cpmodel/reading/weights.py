"""Weights, from a file or from Python values."""

import os
import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from cpmodel.errors import InputError
from cpmodel.grid import cell_name
from cpmodel.reading.cells import is_clean, whole
from cpmodel.reading.layout import RULED
from cpmodel.reading.sheets import split_fields
from cpmodel.reading.text import Fault, open_lines
from cpmodel.scoring import MAX_WEIGHT, Weights

WeightsLike = Iterable[Any]

WORD = re.compile(r"""[^\s,;|"'\[\]]+""")


def read_weights(path: str | os.PathLike[str]) -> Weights:
    """81 numbers, between spaces, commas, semicolons or tabs, under any title."""
    weights: list[int] = []
    with open_lines(path, os.fspath(path)) as lines:
        for number, line in lines:
            line = line.partition("#")[0]
            words = split_fields(line) if ";" in line else None  # where 6,0 may mean 6.0
            words = [w for w in words or (w[0] for w in islice(WORD.finditer(line), 100)) if w]
            is_title = not weights and sum(word[0].isdigit() for word in words) < len(words) / 1.5
            if is_title or RULED.fullmatch(line):
                continue
            for word in words:
                if len(weights) == 81:
                    raise Fault(
                        "more than 81 weights: remove any header row or index column", number
                    )
                weights.append(to_weight(word, len(weights), number))
        if len(weights) < 81:
            raise Fault(f"{len(weights)} weights, but there must be 81", lines.number)
    return tuple(weights)


def as_weights(weights: WeightsLike) -> Weights:
    """Weights from 81 numbers, or from nine rows of nine."""
    if is_clean(weights, MAX_WEIGHT):
        return weights
    try:
        values = list(islice(weights, 1000))
        if len(values) == 9 and all(len(row) == 9 for row in values):
            values = [value for row in values for value in row]
    except TypeError:
        values = []
    if len(values) != 81 or isinstance(weights, str | bytes | dict | set):
        raise InputError("weights are 81 numbers, or nine rows of nine")
    return tuple(to_weight(str(value), cell) for cell, value in enumerate(values))


def to_weight(text: str, cell: int, line: int | None = None) -> int:
    try:
        weight = float(whole(text))
    except ValueError:
        weight = -1
    if not 0 <= weight <= MAX_WEIGHT or weight % 1 or "_" in text:
        rule = f"a whole number from 0 to {MAX_WEIGHT}"
        raise Fault(f"the weight of {cell_name(cell)} is {text[:20]!r}, not {rule}", line)
    return int(weight)
