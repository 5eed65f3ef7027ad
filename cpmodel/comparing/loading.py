"""Reading and checking the file that saving.py wrote.

The file may have been cut short or edited. So each value is checked against the type that it must
have, here, where the message can name it, and not left to break a report later.
"""

import json
import math
import os
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from cpmodel.comparing.measurements import Measurements, Row, Setup, SolverInfo, group_by_puzzle
from cpmodel.comparing.results import Comparison, as_comparison
from cpmodel.comparing.saving import FORMAT, FORMAT_VERSION
from cpmodel.errors import InputError, Verdict
from cpmodel.reading import as_weights
from cpmodel.reading.text import path_name
from cpmodel.result import Status

Types = dict[str, Any]  # for each key of a JSON object, a type annotation

MOST_SECONDS = 1e50  # so that no sum or ratio of times overflows

# A file has the fields of Setup, but saving.py changes the name or the type of these.
SETUP_TYPES: Types = {**Setup.__annotations__, "weights": list, "time_limit": float | None}
SETUP_TYPES["entrants"] = SETUP_TYPES.pop("solvers")
# Keys that older files lack, each with the value that it then has.
DEFAULTS = {"partial": False, **SolverInfo._field_defaults}
# Any other word would be taken for a time-out.
WORDS: dict[str, list[str]] = {"status": list(Status), "verdict": list(Verdict)}


def read_comparison(path: str | os.PathLike[str]) -> Comparison:
    """Read a comparison that `Comparison.save` or `compare --save` wrote, in any release so far.

    Raises:
        InputError: If the file cannot be read, is damaged, or is from a later release.
    """
    return as_comparison(read_measurements(path_name(path)))


def read_measurements(path: str | os.PathLike[str]) -> Measurements:
    """Read a saved comparison as typed measurements, or raise InputError."""
    try:
        data = json.loads(Path(path).read_bytes())
        return measurements_in(data)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: not a saved comparison: {error.msg}") from None
    except (ValueError, RecursionError) as error:  # our own InputError is a ValueError
        raise InputError(f"{path}: {error}") from None


def measurements_in(data: object) -> Measurements:
    """Return the measurements in parsed JSON. A later version is refused, not called damaged."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("not a saved comparison: make one with compare --save")
    version = data.get("format_version")
    if version not in range(1, FORMAT_VERSION + 1):
        raise InputError(
            f"its format version is {version!r:.20}, and this cpmodel reads 1 to {FORMAT_VERSION}"
        )

    measured = Measurements(setup_in(data), group_by_puzzle(rows_in(data)))
    solvers = sorted(measured.names)
    if not solvers or any(sorted(puzzle.repeats) != solvers for puzzle in measured.puzzles):
        raise InputError("damaged: each puzzle must have rows for every solver")
    return measured


def setup_in(data: dict[str, Any]) -> Setup:
    """Return the checked settings and solvers of a saved comparison."""
    values = checked_values(data, SETUP_TYPES, "the file")
    values["solvers"] = [
        SolverInfo(**checked_values(solver, SolverInfo.__annotations__, "a solver"))
        for solver in values.pop("entrants")
    ]
    values["weights"] = as_weights(values["weights"])
    if values["time_limit"] is None:
        values["time_limit"] = math.inf
    return Setup(**values)


def rows_in(data: dict[str, Any]) -> list[Row]:
    """Return the checked rows of a saved comparison."""
    saved_rows = checked_values(data, {"rows": list}, "the file")["rows"]
    rows = []
    for number, saved_row in enumerate(saved_rows, 1):
        values = checked_values(saved_row, Row.__annotations__, f"row {number}")
        rows.append(Row(**values))
    return rows


def checked_values(data: object, types: Types, place: str) -> dict[str, Any]:
    """Return just these keys of a JSON object, checked. `place` names the object in a message."""
    if not isinstance(data, dict):
        raise InputError(f"damaged: {place} is not a JSON object")
    data = DEFAULTS | data
    for key, allowed in types.items():
        if key not in data:
            raise InputError(f"damaged: {key!r} is missing from {place}")
        if not is_sound(key, data[key], allowed):
            raise InputError(f"damaged: {key!r} in {place} cannot be {data[key]!r:.40}")
    return {key: data[key] for key in types}


def is_sound(key: str, value: object, allowed: Any) -> bool:
    """Return whether the value has its type and, for a time or a status, a possible value."""
    if not has_type(value, allowed):
        return False
    if key in WORDS and value is not None:
        return value in WORDS[key]
    if isinstance(value, int | float) and key.endswith(("seconds", "limit")):
        return 0 <= value < MOST_SECONDS  # which NaN is not
    return True


def has_type(value: object, annotation: Any) -> bool:
    """Return whether a value fits an annotation such as `float | None`, leaving its items aside."""
    if isinstance(annotation, UnionType):
        return any(has_type(value, choice) for choice in get_args(annotation))
    if annotation is float:  # 10.0 may be written as 10
        return isinstance(value, int | float)
    return isinstance(value, get_origin(annotation) or annotation)
