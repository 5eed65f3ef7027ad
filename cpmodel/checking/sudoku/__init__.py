"""Target Sudoku as the default problem, and its variants, which need no instances.

Read it in this order:

    target_sudoku.py     the default reference
    sudoku_puzzles.py    the default instances, for that reference or for a variant's
    sudoku_messages.py   mistakes in terms of cells, units and givens
"""
