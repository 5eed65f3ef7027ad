"""Target Sudoku: complete a Sudoku so that Σ weight × digit is as large as possible.

The names in __all__, and `cpmodel.cp.build_model`, are the public API: docs/python.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cpmodel.errors import CrossCheckError, InputError
from cpmodel.grid import UNITS, Grid
from cpmodel.lab.diagnosis import Diagnosis
from cpmodel.lab.exporting import export
from cpmodel.lab.generating import generate
from cpmodel.reading import Record, parse, read_puzzles, read_weights
from cpmodel.result import Result, Run, Status
from cpmodel.scoring import TARGET, score
from cpmodel.solving import load_cp, solve
from cpmodel.views.pictures import draw, draw_trace

__version__ = "0.1.0"

__all__ = [
    "TARGET",
    "UNITS",
    "CrossCheckError",
    "Diagnosis",
    "Explanation",
    "Grid",
    "InputError",
    "Record",
    "Result",
    "Run",
    "Status",
    "check_model",
    "draw",
    "draw_trace",
    "explain",
    "export",
    "generate",
    "parse",
    "read_puzzles",
    "read_weights",
    "score",
    "solve",
]

if TYPE_CHECKING:
    from cpmodel.lab.checking import check_model
    from cpmodel.lab.explaining import Explanation, explain
else:

    def __getattr__(name: str) -> object:
        """These need OR-Tools, which takes half a second to import, so they wait until used."""
        if name not in ("cp", "check_model", "explain", "Explanation"):
            raise AttributeError(f"module 'cpmodel' has no attribute {name!r}")
        load_cp()
        if name == "cp":
            return import_module("cpmodel.cp")
        module = "checking" if name == "check_model" else "explaining"
        return getattr(import_module(f"cpmodel.lab.{module}"), name)
