"""The words of a replay, with the marks on the board that let a reader check them.

Read it in this order:

    story.py           what one step says and shows
    narration.py       the story of a node, which uses the next three files
    sums.py            the sum that gives a score or a simple bound
    contradictions.py  what is wrong with a board that has no completion
    forcing.py         the forced digits that lead to a dead end
    ending.py          the story of the last step: what the search proved
"""
