"""Reading and checking the file that saving.py wrote.

The file may have been cut short or edited. So each value is checked against the type that it must
have, here, where the message can name it, and not left to break a report later.
"""

import json
import math
import os
from pathlib import Path
from typing import Any

from cpmodel.comparing.measurements import Measurements, Row, Setup, SolverInfo, group_by_puzzle
from cpmodel.comparing.results import Comparison, as_comparison
from cpmodel.comparing.saving import FORMAT, FORMAT_VERSION
from cpmodel.errors import InputError, Verdict
from cpmodel.reading import as_weights
from cpmodel.result import Status

Types = dict[str, Any]  # for each key of a JSON object, what `isinstance` must accept

Number = int | float
MOST_SECONDS = 1e50  # so that no sum or ratio of times overflows

SETUP_TYPES: Types = {
    "entrants": list,
    "weights": list,
    "time_limit": Number | None,
    "repeats": int,
    "imports": dict,
    "compiled": bool,
    "versions": str,
    "machine": str,
    "partial": bool,
}
SOLVER_TYPES: Types = {
    "name": str,
    "kind": str,
    "parameters": dict | None,
    "notes": list,
    "start_seconds": Number | None,
    "start_cpu_seconds": Number | None,
    "built_in": str | None,
}
ROW_TYPES: Types = {
    "name": str,
    "solver": str,
    "status": str,
    "score": int | None,
    "bound": int | None,
    "nodes": int | None,
    "build_seconds": Number,
    "search_seconds": Number,
    "seconds": Number,
    "verdict": str | None,
    "spread_seconds": Number,
    "answer": int | None,
    "reason": str | None,
    "cpu_seconds": Number | None,
    "memory_mb": Number | None,
    "puzzle": str,
    "givens": int,
    "repeat": int,
}
# Keys that older files lack, each with the value that it then has.
DEFAULTS = {"partial": False, "start_seconds": None, "start_cpu_seconds": None, "built_in": None}
# Any other word would be taken for a time-out.
WORDS: dict[str, list[str]] = {"status": list(Status), "verdict": list(Verdict)}


def read_comparison(path: str | os.PathLike[str]) -> Comparison:
    """Read a comparison that `Comparison.save` or `compare --save` wrote, in any release so far.

    Raises:
        InputError: If the file cannot be read, is damaged, or is from a later release.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"read_comparison takes a path, not {type(path).__name__}")
    return as_comparison(read_measurements(path))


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
    checked_values(values["imports"], dict.fromkeys(values["imports"], Number), "imports")

    values["solvers"] = [
        SolverInfo(**checked_values(solver, SOLVER_TYPES, "a solver"))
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
        values = checked_values(saved_row, ROW_TYPES, f"row {number}")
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
    if not isinstance(value, allowed):
        return False
    if key in WORDS and value is not None:
        return value in WORDS[key]
    if isinstance(value, Number) and key.endswith(("seconds", "limit")):
        return 0 <= value < MOST_SECONDS  # which NaN is not
    return True
