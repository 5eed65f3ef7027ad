"""The public class `Comparison`, which has plain dicts for its rows.

Dicts suit pandas, and typed rows suit our own code. So the two are converted here, and
nothing else in this folder knows of the dicts.
"""

import os
from dataclasses import dataclass, field, fields
from typing import Any

from cpmodel.comparing.measurements import Measurements, Row, Setup, group_by_puzzle
from cpmodel.comparing.saving import save_measurements

CHARTS = ("both", "cactus", "givens")  # named here, since report/charts.py needs matplotlib


@dataclass(frozen=True, repr=False)
class Comparison(Setup):
    """What `compare` measured. It prints as its report, and `draw` gives its charts.

    `rows` has a dict for each puzzle, solver and repeat, ready for `pandas.DataFrame`.
    """

    rows: list[dict[str, Any]] = field(default_factory=list)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the comparison as JSON, whole or not at all, for `read_comparison`."""
        save_measurements(measurements_of(self), path)

    def __repr__(self) -> str:
        from cpmodel.comparing.report.forms import text_report  # rich is slow to import

        return text_report(measurements_of(self))


def as_comparison(measured: Measurements) -> Comparison:
    """Convert typed measurements to a comparison, whose rows are dicts."""
    rows = [row._asdict() for row in measured.all_rows()]
    return Comparison(**vars(measured.setup), rows=rows)


def measurements_of(comparison: Comparison) -> Measurements:
    """Convert a comparison back to typed measurements. Keys that the user added are ignored."""
    setup = Setup(*(getattr(comparison, part.name) for part in fields(Setup)))
    rows = [Row._make(row[key] for key in Row._fields) for row in comparison.rows]
    return Measurements(setup, group_by_puzzle(rows))
