"""The reader of puzzles and weights, from files as people have them and from Python values.

There is no format flag, so the reader must tell what a text holds. Nobody would notice a
misread, so whatever is ambiguous is refused. A text becomes *records*, one for each puzzle that
it was meant to hold: a damaged puzzle keeps its place, as an error.

A text goes one way through seven steps, and no step calls a later one. `reader.py` runs them.
Follow this file, `two.txt`, through them:

    1   Grid 01
    2   . 9 . | 8 . . | . . 3           and eight more rows, to line 10
    11
    12  {"cells": [0, 9, 0, …],
    13   "box": [1, 1, 1, …]}

1. text.py       Bytes → numbered lines: (1, "Grid 01"), (2, ". 9 . | 8 . . | . . 3"), …
2. comments.py   Takes out the marks of /* … */. Here there are none.
3. kinds.py      Judges each line alone. Line 1 is a TITLE, lines 2 to 10 are each a CellRow,
                 line 11 is a GAP, and line 12 opens BRACKETS.
4. blocks.py     Judges each again beside its neighbours, and makes a Block of all but the rows.
   joining.py    Joins line 13 to line 12, whose brace is still open.
   data_sets.py  Finds the rows of a table of puzzles that have lost their puzzle. Here, none.
5. row_runs.py   Holds the rows until the gap ends their run, and makes one Block of the nine.
6. formats/      Reads each Block. `grid_rows` finds one grid. `nested` finds two, and as neither
                 is named as the puzzle, it marks both as guesses.
7. guesses.py    Refuses "box", which repeats too many digits to be a puzzle. This step also
                 leaves out a solution that follows its puzzle.

Each of the three results is a `Found` (found.py). `sources.py`, which opened the file, makes
each a `Record`: a puzzle named "two.txt:2", one named "two.txt:12", and an error.

A *data set* is a table with a whole puzzle in each row. Its header, such as `id,puzzle,solution`,
is a TITLE to step 3. Step 4 notes what each column holds, and hands that on with every ONE_LINE
below it, so that `one_line`, in step 6, can take the puzzle and leave the solution.

Beside the steps:

    notation/      How cells, fields, names and lists are written. Any step may ask it
    shortcuts.py   Quick ways through the steps for the plainest lines. It holds no rule,
                   so skip any call to it on a first reading
    values.py      Puzzles and weights that come as Python values, and not as text
    weights.py     A file of weights
    answers.py     The answers that a contest's judge keeps beside its puzzles

Where a change goes:

    A way to write a blank            BLANKS and CELL, in notation/cells.py; VALUE, in
                                      notation/brackets.py, if a list may start with it. See that
                                      GAP and RULED, in kinds.py, do not take its lines
    A delimiter                       FEWEST_DELIMITERS, in notation/fields.py, for a grid's rows;
                                      DELIMITERS, in the same file, for a data set
    A name for a puzzle's column      PUZZLE_NAME, in notation/roles.py
    How unlikely a guess may be       `is_unlikely`, in guesses.py
    A mark that starts a comment      GAP, in kinds.py
    Another language's arrays         OPENING, in notation/brackets.py; TOKEN, in notation/groups.py
    Which member is the puzzle        `records_in`, in formats/nested.py
    A wholly new form                 A Kind, a module in formats/, and a case in
                                      `read_block`, in reader.py
"""

from cpmodel.reading.answers import with_answers
from cpmodel.reading.reader import parse
from cpmodel.reading.sources import Record, natural_order, puzzle_files, read_input, read_puzzles
from cpmodel.reading.values import PuzzleLike, WeightsLike, as_puzzle, as_weights
from cpmodel.reading.weights import read_weights

__all__ = [
    "PuzzleLike",
    "Record",
    "WeightsLike",
    "as_puzzle",
    "as_weights",
    "natural_order",
    "parse",
    "puzzle_files",
    "read_input",
    "read_puzzles",
    "read_weights",
    "with_answers",
]
