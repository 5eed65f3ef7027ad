"""Step 2 keeps only the lines that may hold puzzles.

Two things span many lines, and are dealt with before any line is judged. A `/* … */` comment in
a program often holds its sample input, so its marks go and its text stays. A file from SadMan
Sudoku goes on, after the puzzle, to the player's progress, which looks like a puzzle too.

Comments of one line are left for `kinds`, since a `#` may also start a field. The later lines of
a list never come through here: `joining` takes them straight from the text. So a comment inside
an array keeps its marks, and notation/groups.py drops it whole.
"""

from collections.abc import Iterator

from cpmodel.reading.found import Fault
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.text import Lines, NumberedLine

SADMAN_SECTIONS = ("[Puzzle]", "[State]", "[PencilMarks]", "[Colours]")

# The marks in `/** Sample`, ` * 0 9 0 8` and `0 0 0 */`
COMMENT_MARKS = pattern(r"""
      ^\s*+ (?: /\*+                         # the opening
              | \* (?: [ ](?!.*\*[^/]) | $ ) # a star in the margin, unless stars are the blanks
            )
    | (?<!\*) \*++ / \s*$                    # the closing
""")


def uncommented(lines: Lines) -> Iterator[NumberedLine]:
    """Yield the lines without the marks of /* … */, and without SadMan's sections of progress.

    Raises Fault at a table in the modelling language AMPL that is marked (tr), for transposed.
    """
    in_comment = False
    in_saved_play = False
    for number, line in lines:
        if "/*" in line and line.lstrip().startswith("/*"):
            in_comment = True
        if in_comment:
            in_comment = "*/" not in line
            line = COMMENT_MARKS.sub("", line)

        if "[" in line and line.strip() in SADMAN_SECTIONS:
            in_saved_play = line.strip() != "[Puzzle]"

        # Later steps drop the words before an AMPL header, and would read columns as rows.
        if "(" in line and line.startswith("param") and "(tr)" in line:
            raise Fault("a transposed AMPL table is not read: write it without (tr)", number)
        if not in_saved_play:
            yield number, line
