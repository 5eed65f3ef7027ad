"""Target Sudoku: complete a Sudoku so that Σ weight × digit is as large as possible.

The names in __all__, here and in `cpmodel.cp`, are the public API: docs/python.md.
"""

from typing import TYPE_CHECKING

from cpmodel.errors import CrossCheckError, InputError, SolverError
from cpmodel.grid import UNITS, Grid
from cpmodel.reading import Record, parse, read_puzzles, read_weights
from cpmodel.result import Result, Run, Status
from cpmodel.scoring import TARGET
from cpmodel.solving.solve import score, solve
from cpmodel.solving.solvers import Solver

__version__ = "0.1.0"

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

    def __getattr__(name: str) -> object:
        """Python calls this for a name that the module does not have."""
        match name:
            case "check_model":
                from cpmodel.checking.checker import check_model as value
            case "Diagnosis":
                from cpmodel.checking.model.diagnosis import Diagnosis as value
            case "compare":
                from cpmodel.comparing.compare import compare as value
            case "Comparison":
                from cpmodel.comparing.results import Comparison as value
            case "read_comparison":
                from cpmodel.comparing.loading import read_comparison as value
            case "draw":
                from cpmodel.drawing import draw as value
            case "draw_trace":
                from cpmodel.drawing import draw_trace as value
            case "explain":
                from cpmodel.explaining.explanation import explain as value
            case "Explanation":
                from cpmodel.explaining.explanation import Explanation as value
            case "export":
                from cpmodel.exporting import export as value
            case "generate":
                from cpmodel.generating.puzzles import generate as value
            case "search_tree":
                from cpmodel.replay.recording import search_tree as value
            case "cp":
                import cpmodel.cp as value
            case _:
                raise AttributeError(f"module 'cpmodel' has no attribute {name!r}")
        return value

    def __dir__() -> list[str]:
        return __all__
