"""Target Sudoku as a CP-SAT model. Importing this package imports OR-Tools."""

from cpmodel.cp.model import build_model

__all__ = ["build_model"]
