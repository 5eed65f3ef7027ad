"""Target Sudoku: complete a Sudoku so that Σ weight × digit is as large as possible."""

from cpmodel.errors import CrossCheckError, InputError
from cpmodel.grid import Grid
from cpmodel.lab.generating import generate
from cpmodel.reading import Record, parse, read_puzzles, read_weights
from cpmodel.result import Result, Run, Status
from cpmodel.scoring import TARGET, score
from cpmodel.solving import solve

__version__ = "0.1.0"

__all__ = [
    "TARGET",
    "CrossCheckError",
    "Grid",
    "InputError",
    "Record",
    "Result",
    "Run",
    "Status",
    "generate",
    "parse",
    "read_puzzles",
    "read_weights",
    "score",
    "solve",
]
