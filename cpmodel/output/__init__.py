"""The tools that all features share to show their results. None knows any one feature.

    console.py        plain lines, on standard output and standard error
    progress.py       the progress bar
    terminal.py       styled text, by way of rich
    wording.py        numbers, lists and answers in words
    tables.py         a table for a terminal, Markdown or a spreadsheet
    board.py          a board in the terminal
    board_picture.py  a board as a picture
    grid_picture.py   the grid under every picture of a board
    svg.py            the elements of a picture
    charts.py         what all charts have in common
    palette.py        the colours

The first three print, and the rest return text. A feature returns its report, and cli/ prints it.
"""
