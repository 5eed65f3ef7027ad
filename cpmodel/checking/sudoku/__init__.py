"""Target Sudoku as the default problem: its reference, its puzzles and its messages."""
