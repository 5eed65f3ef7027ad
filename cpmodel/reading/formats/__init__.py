"""Step 6 reads the records in a block, with one module for each way to write a puzzle.

    grid_rows   a line for each row: ROWS and PART, or a whole text of 81 numbers
    one_line    a line for each puzzle: ONE_LINE
    nested      lists and objects: BRACKETS

All are pure: the same block gives the same records, wherever it stands.
"""
