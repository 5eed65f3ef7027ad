"""Target Sudoku: complete a Sudoku so that Σ weight × digit is as large as possible.

The names in __all__, here and in `cpmodel.cp`, are the public API: docs/python.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cpmodel.errors import CrossCheckError, InputError, SolverError
from cpmodel.grid import UNITS, Grid
from cpmodel.reading import Record, parse, read_puzzles, read_weights
from cpmodel.result import Result, Run, Status
from cpmodel.scoring import TARGET
from cpmodel.solving.solve import score, solve
from cpmodel.solving.solvers import Solver

__version__ = "0.2.0"

__all__ = [
    "TARGET",
    "UNITS",
    "Comparison",
    "CrossCheckError",
    "Diagnosis",
    "Explanation",
    "Grid",
    "InputError",
    "Record",
    "Result",
    "Run",
    "Solver",
    "SolverError",
    "Status",
    "check_model",
    "compare",
    "draw",
    "draw_trace",
    "explain",
    "export",
    "generate",
    "parse",
    "read_comparison",
    "read_puzzles",
    "read_weights",
    "score",
    "search_tree",
    "solve",
]

# The other names are imported when first used, so that a plain `solve` starts quickly. Editors and
# mypy read the first branch, and Python runs the second.
if TYPE_CHECKING:
    from cpmodel.checking.checker import check_model
    from cpmodel.checking.model.diagnosis import Diagnosis
    from cpmodel.comparing.compare import compare
    from cpmodel.comparing.loading import read_comparison
    from cpmodel.comparing.results import Comparison
    from cpmodel.drawing import draw, draw_trace
    from cpmodel.explaining.explanation import Explanation, explain
    from cpmodel.exporting import export
    from cpmodel.generating.puzzles import generate
    from cpmodel.replay.recording import search_tree
else:
    MODULE_OF = {
        "check_model": "checking.checker",
        "Diagnosis": "checking.model.diagnosis",
        "compare": "comparing.compare",
        "read_comparison": "comparing.loading",
        "Comparison": "comparing.results",
        "draw": "drawing",
        "draw_trace": "drawing",
        "explain": "explaining.explanation",
        "Explanation": "explaining.explanation",
        "export": "exporting",
        "generate": "generating.puzzles",
        "search_tree": "replay.recording",
    }

    def __getattr__(name: str) -> object:
        """Import a public name when it is first used. Python calls this for a missing name."""
        if name == "cp":
            return import_module("cpmodel.cp")
        if name not in MODULE_OF:
            raise AttributeError(f"module 'cpmodel' has no attribute {name!r}")
        return getattr(import_module(f"cpmodel.{MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
