"""The start and the end of a list, in JSON, Python, NumPy, C, C++, Java, C# or MiniZinc.

Brackets also occur in titles and in code, as in `[Puzzle]` and `solve(board)`. They hold data
if they start a line or follow a declaration, and what is inside them starts as data would:

    int board[9][9] = {{0, 9, 0, …
    └───── title ────┘└┘└ DATA
                   BRACKETS

OPENING is the pattern for all this. The strings above it are its parts, each under an example.
"""

import re
from itertools import accumulate

from cpmodel.reading.notation.patterns import pattern

OPENERS = "[({"
CLOSERS = "])}"
LONGEST_START = 1000  # characters of a line in which its list must open

# "a \"b\"" or 'a', perhaps cut short by the end of the line
STRING = r"""  " (?: [^"\\\n]++ | \\. )*+ "?  |  ' [^'\n]*+ '?  """

# `# Python's`, `% MiniZinc's`, `// C's` or `/* C's */`, which may be cut short too
COMMENT = r"  \#.*  |  %.*  |  //.*  |  /\* (?s:.*?) (?: \*/ | \Z )  "

# `new int[9, 9]`, `new int[][]` or `new List<int[]>()`, in Java and C#
NEW = r"""
    new\b [ ]? [\w.<>]*+ [ ]?   # the type
    (?: \[ [\d, ]*+ \] )*+      # its sizes
    >? (?:\(\))?
"""

# `int board[9][9] = `, `Input: ` or `"puzzle": `
ASSIGNMENT = r"""  (?: [^"']{0,200}? | ["']\w+["'] )  [=:] \s*+  """

# `new int[,] `, `np.array`, or MiniZinc's `array2d(1..9, 1..9, `
CONSTRUCTOR = rf"  {NEW} \s*  |  [\w.]*array (?: \dd\( [^\[]* | (?=\() )  "

# `int board[9][9]` or `std::vector<Row> board`: C++ needs no = before its braces.
CPP_DECLARATION = r"""
    [a-z] [\w:<>, ]{0,200}?          # the type
    [ ] [A-Za-z]\w* (?:\[\w*\])*     # the name, and its sizes
    [ ]? (?= \{ \s*+ (?:[{"]|$) )    # before a brace that holds rows, or that ends the line
"""

# `[[`, `([`, `[|` or `{ new int[] {`
BRACKETS = rf"""
    [\[({{]
    (?! \d+,\s*\d+ [\])] )   # but (3, 4) is a place, and [9, 9] is a size
    (?: [\s\[({{|] | {NEW} | (?:np\.|numpy\.)\w+ | array )*+
"""

# 5, -1, 5.0e+00, or a blank as programs write it
VALUE = r"(?: -?\d++ \.? \d*+ (?:e[-+]\d+)? | [_.] | null | None | nan | NaN )"

# What follows the brackets, if they hold data: `0, 9`, `0 9`, `".9.8`, `puzzle:`, or nothing yet
DATA = rf"""
      $ | {COMMENT}                            # the data starts on the next line
    | ["',\]}}]                                # a string, an empty cell or an empty list
    | \w+:                                     # a key without quotes
    | {VALUE} (?: \)?\s*, | \s+{VALUE} | $ )   # a value, and a sign that more will follow
    | (?<=[\[{{]) [nN][\w.]*$                  # `[[nu`: cut short in null, None, nan or np.
"""

# `board = np.array([[0, 9`, whose title is `board = np.array`
OPENING = pattern(rf"""
    (?P<title> (?:{ASSIGNMENT})? (?: {CONSTRUCTOR} | (?P<cpp>{CPP_DECLARATION}) )? )
    {BRACKETS}
    (?:{DATA})
""")

# The ] in `"a ]"` or in `# a ]` closes nothing.
STRING_OR_COMMENT = pattern(f"{STRING} | {COMMENT}")
ANY_BRACKET = pattern(r"[\[\](){}]")


def opening(line: str) -> re.Match[str] | None:
    """Return the match of OPENING if the line, which has no indent, opens a list or an object."""
    if "[" in line or "(" in line or "{" in line:
        return OPENING.match(line[:LONGEST_START])
    return None


def depths(text: str, depth: int) -> list[int]:
    """Return how many brackets are open: `depth` at the start, and then after each bracket."""
    code = STRING_OR_COMMENT.sub("", text)
    brackets = ANY_BRACKET.findall(code)
    changes = [1 if bracket in OPENERS else -1 for bracket in brackets]
    return list(accumulate(changes, initial=depth))
