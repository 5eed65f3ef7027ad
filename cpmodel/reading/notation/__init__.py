"""The steps' shared vocabulary: how cells, fields, names and lists are written.

Telling what a line is and reading it need the same knowledge, so it lives here, below both.
Everything here is a pure function of its arguments, and calls no step. Look things up as needed:

    patterns   how the regular expressions are written
    cells      which characters are cells; 81 cells → a grid, or the cause of its refusal
    labels     the headers, index columns and margins around a table
    fields     one line → its fields or its words. The separators are here
    roles      what a name says: `quiz` is a puzzle, and `answer` is a solution
    spotting   the things in a line that could be grids
    brackets   whether a line opens a list, and how many brackets it leaves open
    groups     the text of a list → nested Python lists
"""
