"""The recording of a search: its notes (see dfs/notes.py) become a Tree of plain data.

Read it in this order:

    recorder.py  listens to the notes, and finds each node's parent
    drafts.py    a node while the search is still working on it
"""
