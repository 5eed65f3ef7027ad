"""The model as text, for other solvers."""

import textwrap

from cpmodel.cp.model import build_model
from cpmodel.cp.relaxation import linear_program
from cpmodel.grid import ROWS, Grid, to_line
from cpmodel.scoring import Weights

MINIZINC = """\
% Target Sudoku: complete the grid so that the sum of weight * digit is as large as possible.
include "alldifferent.mzn";

% 0 is a blank.
array[1..9, 1..9] of int: given = {givens};

array[1..9, 1..9] of int: weight = {weights};

array[1..9, 1..9] of var 1..9: digit;

constraint forall (r, c in 1..9 where given[r, c] > 0) (digit[r, c] = given[r, c]);
constraint forall (r in 1..9) (alldifferent(digit[r, ..]));
constraint forall (c in 1..9) (alldifferent(digit[.., c]));
constraint forall (top, left in {{0, 3, 6}}) (
  alldifferent([digit[top + r, left + c] | r, c in 1..3])
);

var int: score = sum (r, c in 1..9) (weight[r, c] * digit[r, c]);
solve maximize score;

output [show2d(digit), "\\nscore = \\(score)\\n"];
"""


def to_lp(puzzle: Grid, weights: Weights) -> str:
    """CPLEX LP. It comes from pywraplp, since CP-SAT's own export is always a binary proto."""
    lp, _, _ = linear_program(puzzle, weights, integer=True)
    lines = lp.ExportModelAsLpFormat(False).splitlines()
    if not any(weights):  # GLPK refuses an objective with no terms
        lines = [" Obj: 0 x_r1c1_d1" if line.strip() == "Obj:" else line for line in lines]
    # The objective comes as one line, too long for some readers.
    wrapped = (textwrap.fill(line, 160, subsequent_indent="   ") for line in lines)
    return "\n".join([f"\\ Target Sudoku {to_line(puzzle)}", *wrapped, ""])


def to_minizinc(puzzle: Grid, weights: Weights) -> str:
    def array(values: tuple[int, ...]) -> str:
        width = len(str(max(values)))
        rows = (", ".join(f"{values[cell]:{width}}" for cell in row) for row in ROWS)
        return "[|\n  " + " |\n  ".join(rows) + "\n|]"

    return MINIZINC.format(givens=array(puzzle), weights=array(weights))


def to_cpsat(puzzle: Grid, weights: Weights) -> str:
    model, _ = build_model(puzzle, weights)
    return f"# Target Sudoku {to_line(puzzle)}, as a CpModelProto in text format\n{model.proto}\n"


WRITERS = {"lp": to_lp, "minizinc": to_minizinc, "cpsat": to_cpsat}
