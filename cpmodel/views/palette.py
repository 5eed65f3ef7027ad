"""The colours of a board, in a terminal and in a picture.

Each cell sets both its ink and its paper, so the theme around it does not matter. All are among
the 256 terminal colours, so none is rounded into its neighbour.
"""

RING_COLOURS = ("#ffaf00", "#ffd75f", "#ffd7af", "#ffffaf", "#eeeeee")  # from the centre out
GIVEN_INK = "#000000"
FOUND_INK = "#005fd7"
FRAME_INK = "#585858"
MARK_PAPER = "#af0000"
MARK_INK = "#ffffff"
