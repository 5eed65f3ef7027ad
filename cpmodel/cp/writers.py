"""The model as text, for other solvers.

LP and CP-SAT files list every variable and constraint, so OR-Tools writes them from our models.
MiniZinc is a language for people, with loops and all-different, so that one is written by hand.
"""

import textwrap

from cpmodel.cp.model import build_model
from cpmodel.cp.relaxation import linear_program
from cpmodel.grid import ROWS, Grid, to_line
from cpmodel.scoring import Weights

LONGEST_LP_LINE = 160  # the objective comes as one line, too long for some readers

# For str.format, so a brace that is to stay is written twice.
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
    """Return the model in the CPLEX LP format.

    It comes from pywraplp, since CP-SAT's own export is always a binary proto.
    """
    program = linear_program(puzzle, weights, integer=True)
    exported = program.solver.ExportModelAsLpFormat(obfuscate=False)
    lines = [f"\\ Target Sudoku {to_line(puzzle)}"]  # a backslash starts a comment
    for line in exported.splitlines():
        if line.strip() == "Obj:":  # all the weights are 0, and GLPK refuses an empty objective
            line = " Obj: 0 x_r1c1_d1"
        lines.append(textwrap.fill(line, LONGEST_LP_LINE, subsequent_indent="   "))
    return "\n".join(lines) + "\n"


def to_minizinc(puzzle: Grid, weights: Weights) -> str:
    """Return the model and its data as one MiniZinc file."""
    return MINIZINC.format(givens=minizinc_array(puzzle), weights=minizinc_array(weights))


def minizinc_array(values: tuple[int, ...]) -> str:
    """Return 81 numbers as nine aligned rows, in the form [| 1, 2 | 3, 4 |]."""
    width = len(str(max(values)))
    rows = []
    for row in ROWS:
        numbers = [f"{values[cell]:{width}}" for cell in row]
        rows.append("  " + ", ".join(numbers))
    body = " |\n".join(rows)
    return f"[|\n{body}\n|]"


def to_cpsat(puzzle: Grid, weights: Weights) -> str:
    """Return the model's `proto` as text, which CP-SAT can read back."""
    model, _ = build_model(puzzle, weights)
    return f"# Target Sudoku {to_line(puzzle)}, as a CpModelProto in text format\n{model.proto}\n"


# By the name that the user gives: those of exporting.FORMATS.
WRITERS = {"lp": to_lp, "minizinc": to_minizinc, "cpsat": to_cpsat}
