"""Target Sudoku as a constraint programming (CP) model, solved by OR-Tools' CP-SAT.

Read it in this order:

    model.py          the variables, the constraints and the objective
    parameters.py     how CP-SAT is told to search
    solver.py         one solve, and what each status means
    formulations.py   other ways to write the same problem
    relaxation.py     the linear program whose optimum is a bound
    infeasibility.py  why a puzzle has no completion, and how to repair it
    uniqueness.py     whether the best completion is the only one
    writers.py        the model as text, for other solvers

settings.py, threads.py and tracing.py are support code, and can be skipped.
"""

from cpmodel.system.importing import import_whole


def import_or_tools() -> None:
    """Import the two parts of OR-Tools that this package uses."""
    import ortools.sat.python.cp_model  # noqa: I001 (CP-SAT first)
    import ortools.linear_solver.pywraplp  # type: ignore[import-untyped]  # noqa: F401


# Every way into this package passes here, so nobody else has to think about loading OR-Tools.
# The imports below need it, which is why they are not at the top.
import_whole(import_or_tools)

from cpmodel.cp.model import build_model  # noqa: E402
from cpmodel.cp.parameters import TUNED, new_solver  # noqa: E402

__all__ = ["TUNED", "build_model", "new_solver"]
